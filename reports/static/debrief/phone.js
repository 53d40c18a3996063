// The debrief on a player's phone.
const DOUBLE_TAP_MS = 500;

const main = document.querySelector("main");

function clear(form) {
  form.reset();
  if (form.elements.card) form.elements.card.value = "null"; // a reset leaves hidden fields as they are
}

document.addEventListener("noteSaved", ({ target }) => clear(target));
document.addEventListener("evaluationSaved", ({ target }) => {
  clear(target);
  target.closest("details").hidden = true;
});
document.addEventListener("forget-drafts", () => [...document.forms].forEach(clear));

// After a vote, something else lies under the thumb.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.verb !== "post" || detail.target.id !== "polled") return;
  main.classList.add("settling");
  setTimeout(() => main.classList.remove("settling"), DOUBLE_TAP_MS);
});
