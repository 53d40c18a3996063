// One click takes a starter card's options. An option that the author has typed or changed is never replaced.
const form = document.getElementById("retelling");
const starters = [...document.querySelectorAll(".starter")];
const borrowed = new Set([...document.querySelectorAll(".starter data")].map(({ value }) => value));
const contacts = new Set(starters.map(({ dataset }) => dataset.contact));

function borrow(starter) {
  const fields = [...form.querySelectorAll(".option-row textarea")];
  const offered = [...starter.querySelectorAll("data")];
  const changed = fields.filter(({ value }) => !value.trim() || borrowed.has(value));
  for (const field of changed) {
    const place = fields.indexOf(field);
    field.value = offered[place]?.value ?? "";
    form.elements.policy_options[place].checked = Boolean(offered[place]?.hasAttribute("data-policy"));
  }
  const contact = form.elements.contact_role;
  if (starter.dataset.contact && (!contact.value || contacts.has(contact.value))) contact.value = starter.dataset.contact;
  for (const other of starters) other.setAttribute("aria-current", other === starter);
  contact.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const starter of starters) starter.addEventListener("click", () => borrow(starter));
