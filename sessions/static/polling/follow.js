// Keeps the part with data-ticket up to date. The server says when the ticket is stale: on a socket, or to a poll while
// there is none. The part then loads its own hx-get, whose answer brings the next ticket.
const ANSWER_MS = 8000;
const AGAIN_MS = 1500;
const ASK_MS = { socket: 4000, poll: 400 };
const ASK_MS_IN_A_CROWD = { socket: 15000, poll: 4000 };
const LONGEST_RETRY_MS = 8000;
const LONGEST_LEAVING_MS = 30000;

const part = () => document.querySelector("[data-ticket]");
const pace = () => (part() && "crowd" in part().dataset ? ASK_MS_IN_A_CROWD : ASK_MS);
const showLink = (isOnline) => document.dispatchEvent(new CustomEvent("link", { detail: isOnline }));

let ticket = part() && part().dataset.ticket;
let socket, nextAsk, watchdog, nextTry;
let isLive = false;
let retryMs = 500;
let leavingUntil = 0;

function askIn(milliseconds) {
  clearTimeout(nextAsk);
  nextAsk = setTimeout(ask, milliseconds);
}

function ask() {
  if (!part()) return;
  if (!ticket) return look();
  if (!isLive) return poll();
  socket.send(ticket);
  expectAnswer();
}

async function poll() {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), ANSWER_MS);
  try {
    const answer = await fetch("/follow/", { headers: { Ticket: ticket }, signal: request.signal });
    hear(await answer.json());
  } catch (error) {
    if (!isLive) showLink(false);
    askIn(AGAIN_MS);
  } finally {
    clearTimeout(timeout);
  }
}

function hear({ stale }) {
  if (!part()) return;
  if (stale) return look();
  showLink(true);
  askIn(isLive ? pace().socket : pace().poll);
}

function look() {
  askIn(ANSWER_MS); // in case nothing comes of it
  if (window.htmx) htmx.trigger(part(), "stale");
  else lookWithoutHtmx();
}

// htmx needs Chrome 80 or Safari 13.4. An older phone sends plain forms, and loads the page again when it has changed.
async function lookWithoutHtmx() {
  const answer = await fetch(part().getAttribute("hx-get"), { headers: { "HX-Request": "true" } }).catch(() => null);
  const isBusy = document.activeElement.matches("textarea") || isLeaving();
  if (answer && answer.status === 200 && !isBusy) location.reload();
  else take(answer && answer.status === 204 && answer.headers.get("Ticket"));
}

// A reload would cut off a form on its way, or call the reader back from the page that they are going to.
const isLeaving = () => Date.now() < leavingUntil;

function startLeaving({ defaultPrevented }) {
  if (!defaultPrevented) leavingUntil = Date.now() + LONGEST_LEAVING_MS;
}

addEventListener("submit", startLeaving);
addEventListener("beforeunload", startLeaving);
addEventListener("pageshow", () => (leavingUntil = 0));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, elt } = event.detail;
  const navigates = xhr.getResponseHeader("HX-Refresh") || xhr.getResponseHeader("HX-Redirect");
  if (navigates && isLeaving() && elt.matches("[data-ticket]")) event.preventDefault();
});

// With no new ticket, the page is still out of date: its request failed, or someone is typing in it.
function take(next) {
  ticket = next || ticket;
  askIn(!next ? AGAIN_MS : isLive ? 0 : pace().poll);
  if (next && !socket && !nextTry) connect();
}

document.addEventListener("htmx:configRequest", ({ detail: { elt, headers } }) => {
  if (elt.matches("[data-ticket]")) headers.Ticket = ticket;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, requestConfig } }) => {
  const next = successful && xhr.getResponseHeader("Ticket");
  if (next || requestConfig.elt.matches("[data-ticket]")) take(next);
});

function connect() {
  drop();
  if (!part()) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/follow/`);
  expectAnswer();
  socket.onopen = () => socket.send(ticket);
  socket.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    isLive = true;
    retryMs = 500;
    hear(JSON.parse(data));
  };
  socket.onclose = retry;
}

function expectAnswer() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (isLive) showLink(false); // a laptop that has left the network closes nothing
    retry();
  }, ANSWER_MS);
}

function drop() {
  clearTimeout(watchdog);
  clearTimeout(nextTry);
  if (isLive) askIn(ASK_MS.poll);
  isLive = false;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function retry() {
  drop();
  nextTry = setTimeout(connect, retryMs * (0.5 + Math.random())); // so that a whole room does not come back at once
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
}

// A woken phone holds a dead socket that looks open, and another tab may have voted meanwhile.
function wake() {
  if (document.hidden || !part() || !ticket) return;
  connect();
  look();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
if (ticket) {
  connect();
  askIn(AGAIN_MS);
}
