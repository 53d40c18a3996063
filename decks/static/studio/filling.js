// Buttons that fill in a card's form: with a suggested clause or contact, or with the marker for "whom it may concern".
let lastField = null;
function noteFocus() {
  if (/^(text|option_\d+)$/.test(document.activeElement.name)) lastField = document.activeElement;
}
document.addEventListener("focusin", noteFocus);
noteFocus();

function showAsTyped(field) {
  field.focus(); // the button may be about to go
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.fills) {
    const field = button.form.elements[button.dataset.fills];
    field.value = button.value;
    showAsTyped(field);
  } else if (button?.id === "insert-whom") {
    const field = lastField ?? button.form.elements.option_1;
    const gap = /\S$/.test(field.value.slice(0, field.selectionStart)) ? " " : "";
    field.setRangeText(`${gap}{whom}`, field.selectionStart, field.selectionEnd, "end");
    showAsTyped(field);
  }
});
