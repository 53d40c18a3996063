// The room's screen: lays out the race, runs its clocks, and shows each new winner to all.
import { setServerTime } from "../live/clocks.js";
import { onCue } from "./cues.js";

const FANFARE_MS = 7000;
const room = document.getElementById("room");

// The content policy forbids style attributes, so data-layout="step:3 line:1" carries the numbers that the styles need.
function layOut() {
  for (const element of room.querySelectorAll("[data-layout]")) {
    for (const [name, value] of element.dataset.layout.split(" ").map((pair) => pair.split(":"))) {
      element.style.setProperty(`--${name}`, value);
    }
  }
  setServerTime(Date.parse(room.dataset.now));
}

onCue((kind, element) => {
  if (kind !== "win") return;
  for (const fanfare of room.querySelectorAll(".fanfare")) fanfare.style.display = fanfare.contains(element) ? "grid" : "";
  setTimeout(() => { element.parentElement.style.display = ""; }, FANFARE_MS);
});

document.addEventListener("htmx:afterSwap", layOut);
layOut();
