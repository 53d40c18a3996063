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

// A piece stands on its step, unless it would hide another. Then it queues behind that one, but never off the lane.
function placeRunners(course) {
  const runners = [...course.querySelectorAll(".runner")].sort((one, other) => other.dataset.step - one.dataset.step);
  const waiting = runners.filter((runner) => runner.dataset.step === "0").length;
  let limit = "100%";
  runners.forEach((runner, ahead) => {
    const behind = runners.length - 1 - ahead;
    const place = `min(${limit}, var(--pen) + var(--way) * ${runner.dataset.step} / var(--steps))`;
    const onTheTrack = `max(${place}, var(--slot) * ${waiting} + var(--gap) * ${behind - waiting})`;
    runner.style.setProperty("--place", behind < waiting ? `calc(var(--slot) * ${behind})` : onTheTrack);
    runner.style.setProperty("--rank", behind);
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
