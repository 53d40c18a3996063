// Moving on saves the titles that were typed and not yet proposed. Ending also saves conclusions that were left behind.
import { valuesOf } from "../forms/draft_store.js";

document.addEventListener("formdata", ({ target, formData }) => {
  if (target.id !== "lead") return;
  const unsaved = formData.get("action") === "end" ? valuesOf(`conclusion ${location.pathname} `) : [];
  for (const form of document.querySelectorAll("form.candidate")) {
    const [item, title, was] = ["item", "title", "was"].map((name) => form.elements.namedItem(name));
    if (title.value !== title.defaultValue && title.value.trim()) unsaved.push({ item: item.value, title: title.value, was: was.value });
  }
  for (const values of unsaved) formData.append("typed", new URLSearchParams(values));
}, true);

// Whatever is in a title or in the new change is proposed by the end. If all are empty, the question says so first.
let usualQuestion;
addEventListener("click", ({ target }) => {
  const end = target.closest("#end");
  if (!end) return;
  usualQuestion = usualQuestion || end.dataset.confirm;
  const hasChange = [...document.querySelectorAll("#change, .candidate textarea")].some((field) => (field.value + field.defaultValue).trim());
  end.dataset.confirm = hasChange ? usualQuestion : `${end.dataset.ifNone}\n\n${usualQuestion}`;
}, true);
