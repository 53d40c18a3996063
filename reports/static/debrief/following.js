// Pages that htmx refreshes: nothing half made is lost.
const isWriting = (place) => [...place.querySelectorAll("textarea")].some((field) => field.value !== field.defaultValue);

document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, xhr } = event.detail;
  // A signed-out page is sent the sign-in form, which must not be put inside it.
  if (new URL(xhr.responseURL).pathname !== new URL(requestConfig.path, location.href).pathname) {
    event.preventDefault();
    location.reload();
  }
});

// The page catches up, even with the end of the workshop, once the words are saved.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { status } = event.detail.xhr;
  if (event.target.id === "polled" && status !== 204 && isWriting(event.target)) event.preventDefault();
});
