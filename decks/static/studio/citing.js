// The buttons of decks/studio/likeliest.html. One click cites a suggested clause.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-clause]");
  if (!button) return;
  const list = button.form.elements.clause;
  list.value = button.dataset.clause;
  list.focus(); // the button may be about to go
  list.dispatchEvent(new Event("input", { bubbles: true }));
});
