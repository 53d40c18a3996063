// One click takes a starter card's options. What the author has typed or changed is never replaced.
const form = document.getElementById("retelling");
const starters = [...document.querySelectorAll(".starter")];
const borrowed = new Set([...document.querySelectorAll(".starter data")].map(({ value }) => value));

function borrow(starter) {
  const fields = [...form.querySelectorAll(".option-row textarea")];
  const offered = [...starter.querySelectorAll("data")];
  const changed = fields.filter(({ value }) => !value.trim() || borrowed.has(value));
  for (const field of changed) {
    const place = fields.indexOf(field);
    field.value = offered[place]?.value ?? "";
    form.elements.policy_options[place].checked = Boolean(offered[place]?.hasAttribute("data-policy"));
  }
  for (const field of [form.elements.contact_role, form.elements.theme]) {
    const isOwn = field.value && !starters.some(({ dataset }) => dataset[field.name] === field.value);
    if (!isOwn) field.value = starter.dataset[field.name] || field.value;
  }
  for (const other of starters) other.setAttribute("aria-current", other === starter);
  fields[0].dispatchEvent(new Event("input", { bubbles: true }));
}

for (const starter of starters) starter.addEventListener("click", () => borrow(starter));
