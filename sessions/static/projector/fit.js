// Nobody scrolls a projector. What is too long is set smaller, but never below what fit.css calls legible.
// Then it takes room from what is beside it. If that is not enough, it is shown in pages that turn by themselves.
const SCALES = [1, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5];
const MS_FOR_A_PAGE = 4000;
const MS_FOR_A_LETTER = 35;

const panel = document.querySelector("[data-fit]");
const sheet = panel.querySelector("[data-pages]");
const turner = panel.querySelector(".page-turner");
let subject, timer;
let page = 0;
let pages = 1;

function fit() {
  panel.dataset.fit = "";
  if (!shrinkToFit()) {
    panel.dataset.fit = "wide";
    if (!shrinkToFit()) panel.dataset.fit = "wide paged";
  }
  const before = [subject, pages];
  subject = [...sheet.querySelectorAll("h2")].map((heading) => heading.textContent).join();
  pages = panel.dataset.fit.includes("paged") ? Math.round((sheet.scrollWidth + gap()) / stride()) : 1;
  // A bet or a vote that comes in must not send the room back to the first page.
  if (subject === before[0] && pages === before[1]) show();
  else turnTo(0);
}

function shrinkToFit() {
  return SCALES.some((scale) => {
    panel.style.setProperty("--fit", scale);
    return panel.scrollHeight <= panel.clientHeight;
  });
}

const gap = () => parseFloat(getComputedStyle(sheet).columnGap);
const stride = () => sheet.getBoundingClientRect().width + gap();

function show() {
  turner.hidden = pages === 1;
  turner.querySelector("span").textContent = `${page + 1} / ${pages}`;
  sheet.scrollLeft = page && page * stride() * (document.dir === "rtl" ? -1 : 1);
}

function turnTo(number) {
  page = number % pages;
  show();
  clearTimeout(timer);
  if (pages === 1) return;
  const letters = sheet.textContent.replace(/\s+/g, " ").length / pages;
  const isHeld = () => panel.querySelector(":is(a, button):focus-visible");
  timer = setTimeout(() => turnTo(isHeld() ? page : page + 1), MS_FOR_A_PAGE + MS_FOR_A_LETTER * letters);
}

turner.addEventListener("click", () => turnTo(page + 1));
// The keyboard can reach a link on another page.
sheet.addEventListener("focusin", ({ target }) => {
  if (pages === 1 || target === sheet) return;
  const fromEdge = target.getBoundingClientRect().left + 1 - sheet.getBoundingClientRect().left + sheet.scrollLeft;
  turnTo(Math.abs(Math.floor(fromEdge / stride())));
});
new MutationObserver((changes) => {
  const isOurOwn = ({ target }) => turner.contains(target) || target.matches?.("time");
  if (!changes.every(isOurOwn)) fit();
}).observe(panel, { childList: true, characterData: true, subtree: true });
addEventListener("resize", fit);
fit();
