// Says when a page that htmx refreshes has lost its server.
const POLL_TIMEOUT_MS = 10000; // a laptop that has left the network refuses nothing, and never answers

function showLink(isOnline) {
  document.getElementById("no-connection").hidden = isOnline;
  document.body.classList.toggle("is-offline", !isOnline);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") detail.timeout = POLL_TIMEOUT_MS;
});
document.addEventListener("link", ({ detail }) => showLink(detail));
document.addEventListener("htmx:sendError", () => showLink(false));
document.addEventListener("htmx:timeout", () => showLink(false));
// A proxy answers for a server that has stopped.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => showLink(detail.xhr.status < 500));
