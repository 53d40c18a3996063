// Says so when a preview fails, since htmx would leave the old one standing.
const notSent = document.getElementById("not-sent");

document.addEventListener("htmx:sendError", () => (notSent.hidden = false));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const wentToSignIn = new URL(detail.xhr.responseURL).pathname !== location.pathname;
  if (wentToSignIn) detail.shouldSwap = false;
  notSent.hidden = detail.shouldSwap;
});

// Saving a large file is slow, the more so while it gives way to play. Back must not show it as still going on.
function showSaving(isSaving) {
  const saving = document.getElementById("saving");
  if (saving) saving.hidden = !isSaving;
}

document.addEventListener("submit", ({ target: form }) => showSaving(form.contains(notSent)));
addEventListener("pageshow", () => showSaving(false));
