const form = document.getElementById("import");

// A title may be typed while a preview is on its way, and would be swapped out with the old one.
let typedTitle = "";
form.addEventListener("input", ({ target }) => {
  if (target.name === "title") typedTitle = target.value;
});
form.addEventListener("htmx:afterSwap", () => {
  if (typedTitle) form.elements.title.value = typedTitle;
  // The browser is to keep no copy of an incident log.
  const isLog = Boolean(form.querySelector("#looks-like-a-log"));
  form.elements.pasted.dataset.draft = isLog ? "off" : "";
  form.elements.pasted.autocomplete = isLog ? "off" : "on";
  form.elements.deck.dispatchEvent(new Event("input", { bubbles: true })); // a preview saves nothing: keep the draft
});

// The offer to update the deck that a file came from. That deck may be newer than this page's list.
form.addEventListener("click", ({ target }) => {
  const { deck, title } = target.dataset;
  if (!deck) return;
  const list = form.elements.deck;
  if (![...list.options].some(({ value }) => value === deck)) list.add(new Option(title, deck));
  list.value = deck;
  list.dispatchEvent(new Event("change", { bubbles: true }));
  list.focus({ preventScroll: true }); // the button is about to go
});

// A preview that started now would cancel the wait for a save's answer, though not the save.
let isSaving = false;
form.addEventListener("htmx:confirm", (event) => isSaving && event.preventDefault());
form.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  isSaving = elt.name === "save";
  if (isSaving) xhr.addEventListener("loadend", () => (isSaving = false));
});

// Choosing the same file again, after mending it, would not count as a change.
const file = form.elements.file;
file.addEventListener("click", () => (file.value = ""));
file.addEventListener("cancel", () => file.dispatchEvent(new Event("change", { bubbles: true })));
