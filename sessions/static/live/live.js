// A phone or projector page: shows the regions that the server renders, and sends the moves made in its forms.
import { glide, glideWhenSeen, piecePlaces } from "./board.js";
import { showClocks, setServerTime } from "./clocks.js";
import { Connection } from "./connection.js";
import { forgetDraft, keepDrafts, moveOf, restoreDraft, showReadiness, showSending } from "./forms.js";
import { announceNews, forgetNews, noteNews } from "./news.js";
import { fold, placeIn, returnTo } from "./place.js";

const DOUBLE_TAP_MS = 500;
const NOTICE_MS = 6000;

const page = document.getElementById("live");
const main = page.querySelector('[data-region="main"]');
const refusal = document.getElementById("refusal");
const confirmation = document.getElementById("confirmation");
const shown = new Map([...page.querySelectorAll("[data-region]")].map((region) => [region.dataset.region, null]));
const settling = new Map(); // timers, by region
const sending = new Map(); // forms, by the ID of what they sent
let noticeTimer;

const connection = new Connection(page.dataset, {
  onTime: setServerTime,
  onFrame: showFrame,
  onAnswer: showAnswer,
  onLink: (online) => { document.getElementById("offline").hidden = online; },
});

function showFrame(frame) {
  if (frame.page !== page.dataset.page) {
    page.hidden = frame.holder !== page.dataset.holder; // loading may take a while
    return location.reload();
  }
  if (frame.version < Number(page.dataset.version)) return;
  if (frame.holder !== page.dataset.holder) changeHands(frame.holder);
  if (frame.holder !== page.dataset.covering) delete page.dataset.covering;
  page.classList.toggle("ended", frame.ended);
  const isCurrent = frame.version === Number(page.dataset.version);
  const isNewStep = frame.step !== page.dataset.step;
  const isNextPhase = frame.phase !== page.dataset.phase && String(frame.card) === page.dataset.card;
  Object.assign(page.dataset, { version: frame.version, step: frame.step, phase: frame.phase, card: frame.card });
  for (const [name, html] of Object.entries(frame.regions)) {
    const region = page.querySelector(`[data-region="${name}"]`);
    // The first frame mostly repeats what the page came with, and a form there may be half filled in by now.
    const cameWithPage = shown.get(name) === null && isCurrent && region === main && sameMove(html);
    if (html !== shown.get(name) && !cameWithPage) {
      // A reveal is played out once, for those who were watching. Anyone else sees how it ended.
      if (region === main) main.classList.toggle("just-now", isNextPhase);
      swap(region, html, isNewStep);
    }
    shown.set(name, html);
  }
  glideWhenSeen(page.querySelector(".board"));
  showClocks();
  announceNews(page);
}

// What only this page keeps. The new mark makes holder.js empty the forms.
function changeHands(holder) {
  page.dataset.holder = holder;
  forgetDraft();
  forgetNews();
  if (shown.get("main") === null) shown.set("main", ""); // what came with the page was the last player's
  for (const notice of [refusal, confirmation]) say(notice, "");
  for (const thanks of page.querySelectorAll("[data-thanks]")) thanks.hidden = true;
}

// The phone is handed on at the press, however long the server takes.
function coverAtOnce() {
  page.dataset.covering = page.dataset.holder;
  changeHands("covering");
}

function sameMove(html) {
  const [, next] = html.match(/data-move="(\w+)"/) || [];
  const form = main.querySelector("[data-move]");
  return form ? next === form.dataset.move : !next;
}

function swap(region, html, isNewStep) {
  const places = piecePlaces(region);
  const isNewQuestion = region === main && (isNewStep || !sameMove(html));
  const place = placeIn(region);
  region.innerHTML = html;
  glide(region, places);
  if (region.classList.contains("asks")) settle(region);
  if (region === main) restoreDraft(main, page.dataset.step);
  returnTo(place, region, main);
  if (!isNewQuestion) return;
  settle(main);
  if (!document.activeElement.closest(".tools form")) scrollTo(0, 0); // never away from what is being written
}

// The next button appears where the last one was, so a double tap must not reach it.
function settle(region) {
  region.classList.add("settling");
  clearTimeout(settling.get(region));
  settling.set(region, setTimeout(() => region.classList.remove("settling"), DOUBLE_TAP_MS));
}

function showAnswer(answer) {
  const form = sending.get(answer.ack);
  sending.delete(answer.ack);
  showSending(form, false);
  settle(page); // whatever was under the button may be laid bare now
  setBusy();
  clearTimeout(noticeTimer);
  say(refusal, answer.detail);
  say(confirmation, !answer.detail && form.dataset.confirmation); // for a move that leaves the screen as it was
  noticeTimer = setTimeout(() => { refusal.hidden = confirmation.hidden = true; }, NOTICE_MS);
  if (answer.detail && form.dataset.ask === "cover") delete page.dataset.covering;
  if (answer.detail) return;
  if (form.dataset.move) fold(main.querySelector("details[open]"));
  if (form.dataset.draft) form.reset();
  const thanks = form.querySelector("[data-thanks]");
  if (thanks) thanks.hidden = false;
}

function say(notice, words) {
  notice.hidden = !words;
  notice.textContent = words || "";
}

function isMoveOnItsWay() {
  return [...sending.values()].some((form) => form.dataset.move);
}

function setBusy() {
  main.setAttribute("aria-busy", isMoveOnItsWay());
}

page.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.move && !form.dataset.ask) return;
  event.preventDefault();
  if (form.dataset.move ? isMoveOnItsWay() : [...sending.values()].includes(form)) return;
  sending.set(connection.send({ ...moveOf(form), step: page.dataset.step }), form);
  showSending(form, true);
  if (form.dataset.ask === "cover") coverAtOnce();
  settle(page);
  setBusy();
});
// A key that is held down must not answer the next question too.
main.addEventListener("keydown", (event) => { if (event.repeat && event.key === "Enter") event.preventDefault(); });
// An open menu lies over the game.
for (const menu of page.querySelectorAll(".language-menu, .how-to-play")) {
  for (const type of ["focusin", "click"]) page.addEventListener(type, ({ target }) => menu.contains(target) || fold(menu));
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && fold(menu));
}
document.addEventListener("forget-drafts", () => showReadiness(main));
noteNews(page);
keepDrafts(main, () => page.dataset.step);
showReadiness(main);
page.classList.remove("unready");
