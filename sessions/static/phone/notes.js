// A note gets its own ID and its card when its writing begins. Both stay with its draft, so it is stored once.
document.addEventListener("beforeinput", ({ target }) => {
  if (target.value || !target.matches("[data-draft^='note/'] textarea")) return;
  const { elements } = target.form;
  const live = document.getElementById("live");
  elements.draft.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
  elements.card.value = live ? live.dataset.card : "null";
  for (const thanks of target.form.querySelectorAll("[data-thanks]")) thanks.hidden = true;
  for (const answer of target.form.querySelectorAll("[data-answer]")) answer.textContent = "";
});
