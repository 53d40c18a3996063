// Every link to a .pdf, and every form with data-pdf, is fetched here: a browser shows nothing while a download is made.
const SECONDS_BETWEEN_ASKS = 2;
const place = document.getElementById("making");
const words = place.dataset;
const [stage, clock] = [element("strong"), element("span")];
const asked = new Set();
let queue = Promise.resolve();

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.origin !== location.origin || !link.pathname.endsWith(".pdf")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (event.detail < 2) ask(link.href, {}, () => location.assign(link.href));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-pdf]")) return;
  event.preventDefault();
  ask(form.action, { method: "POST", body: new FormData(form) }, () => form.submit());
});

function ask(address, options, showPage) {
  if (asked.has(address)) return;
  asked.add(address);
  queue = queue.then(async () => {
    const hideProgress = showProgress();
    try {
      await take(await whenItsTurnComes(address, options), showPage);
    } catch {
      fail(words.lost);
    }
    hideProgress();
    asked.delete(address);
  });
}

async function whenItsTurnComes(address, options) {
  say("making");
  for (;;) {
    // A refusal comes at once, so a request that lasts is one whose PDF is being made.
    const started = setTimeout(say, 1000, "making");
    const response = await fetch(address, { ...options, headers: { "X-PDF": "unless-busy" } }).finally(() => clearTimeout(started));
    if (response.headers.get("X-PDF") !== "busy") return response;
    say("waiting");
    await new Promise((resume) => setTimeout(resume, SECONDS_BETWEEN_ASKS * 1000));
  }
}

async function take(response, showPage) {
  if (response.headers.get("Content-Type") === "application/pdf") {
    say("downloading");
    return save(await response.blob(), response.headers.get("Content-Disposition"));
  }
  if (response.status < 500) return showPage(); // a warning, or the page to sign in
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [cause, advice] = page.querySelectorAll("main h1, main h1 + p");
  fail(advice ? `${cause.textContent.trim()}. ${advice.textContent}` : words.lost);
}

function save(pdf, disposition) {
  const download = decodeURIComponent(disposition.match(/filename(?:="|\*=utf-8'')([^"]+)/)[1]);
  const href = URL.createObjectURL(pdf);
  Object.assign(document.createElement("a"), { href, download }).click();
}

function showProgress() {
  const began = Date.now();
  const tick = () => {
    const seconds = Math.round((Date.now() - began) / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  const ticking = setInterval(tick, 1000);
  const bar = element("div", "progress", element("progress"), clock);
  bar.setAttribute("aria-hidden", "true"); // or every second would be read out
  const panel = element("div", "panel stack tight", stage, bar, element("p", "hint", words.hint));
  tick();
  show(panel);
  return () => {
    clearInterval(ticking);
    panel.remove();
  };
}

function say(name) {
  if (stage.textContent !== words[name]) stage.textContent = words[name];
}

function fail(sentence) {
  const close = element("button", "button quiet", words.close);
  close.addEventListener("click", () => show());
  show(element("div", "notice error inline", element("p", "grow", sentence), close));
}

function show(...contents) {
  place.textContent = ""; // older Safari has no replaceChildren
  place.append(...contents);
}

function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
