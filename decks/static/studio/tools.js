// The card studio: goes to a flagged field, inserts the marker and reorders by dragging.
const form = document.getElementById("card-form");

function focusFlaggedField() {
  if (location.hash) document.getElementById(location.hash.slice(1))?.focus();
}
addEventListener("hashchange", focusFlaggedField);
focusFlaggedField();

let lastField = form.elements.option_1;
function noteFocus() {
  if (/^(text|option_\d+)$/.test(document.activeElement.name)) lastField = document.activeElement;
}
form.addEventListener("focusin", noteFocus);
noteFocus();
form.addEventListener("click", ({ target }) => {
  if (target.id !== "insert-whom") return;
  const gap = /\S$/.test(lastField.value.slice(0, lastField.selectionStart)) ? " " : "";
  lastField.setRangeText(`${gap}{whom}`, lastField.selectionStart, lastField.selectionEnd, "end");
  lastField.focus();
  lastField.dispatchEvent(new Event("input", { bubbles: true }));
});

const list = document.querySelector(".card-list ol");
let dragged = null;
list.scrollTop = document.getElementById("this-card").offsetTop - list.clientHeight / 2;
list.addEventListener("dragstart", (event) => { dragged = event.target.closest("a"); });
list.addEventListener("dragover", (event) => dragged && event.preventDefault());
list.addEventListener("drop", (event) => {
  event.preventDefault();
  const place = [...list.children].indexOf(event.target.closest("li")) + 1;
  if (!place) return;
  const reorder = document.getElementById("reorder");
  reorder.action = `${dragged.href}arrange/`;
  reorder.elements.place.value = place;
  reorder.requestSubmit();
});
