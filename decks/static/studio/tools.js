// The card studio: goes to a flagged field and reorders by dragging.
function focusFlaggedField() {
  if (location.hash) document.getElementById(location.hash.slice(1))?.focus();
}
addEventListener("hashchange", focusFlaggedField);
focusFlaggedField();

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
