// The room's screen: lays out the race, runs its clocks, and shows each new winner to all.
import { setServerTime } from "../live/clocks.js";
import { onCue } from "./cues.js";

const FANFARE_MS = 7000;
const room = document.getElementById("room");

// The content policy forbids style attributes, so data-layout="rows:7 steps:20" carries the numbers that the styles need.
function layOut() {
  for (const element of room.querySelectorAll("[data-layout]")) {
    for (const [name, value] of element.dataset.layout.split(" ").map((pair) => pair.split(":"))) {
      element.style.setProperty(`--${name}`, value);
    }
  }
  room.querySelectorAll(".course").forEach(placeRunners);
  setServerTime(Date.parse(room.dataset.now));
}

// A piece stands on its step, unless it would hide another. Then it queues behind that one, but never behind the start.
function placeRunners(course) {
  const runners = [...course.querySelectorAll(".runner")].sort((one, other) => other.dataset.step - one.dataset.step);
  let limit = "var(--way)";
  runners.forEach((runner, ahead) => {
    const place = `min(${limit}, var(--way) * ${runner.dataset.step} / var(--steps))`;
    runner.style.setProperty("--place", `max(${place}, var(--gap) * ${runners.length - 1 - ahead})`);
    limit = `${place} - var(--gap)`;
  });
}

onCue((kind, element) => {
  if (kind !== "win") return;
  for (const fanfare of room.querySelectorAll(".fanfare")) fanfare.style.display = fanfare.contains(element) ? "grid" : "";
  setTimeout(() => { element.parentElement.style.display = ""; }, FANFARE_MS);
});

document.addEventListener("htmx:afterSwap", layOut);
layOut();
