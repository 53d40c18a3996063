// One click takes a starter card's options. What the author has typed or changed is never replaced.
// Its policy and its contact are not taken: they are the answers to another situation.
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
    form.elements.policy_options[place].checked = false;
  }
  const { theme } = form.elements;
  const isOwn = theme.value && !starters.some(({ dataset }) => dataset.theme === theme.value);
  if (!isOwn) theme.value = starter.dataset.theme;
  for (const other of starters) other.setAttribute("aria-current", other === starter);
  fields[0].dispatchEvent(new Event("input", { bubbles: true }));
}

for (const starter of starters) starter.addEventListener("click", () => borrow(starter));
