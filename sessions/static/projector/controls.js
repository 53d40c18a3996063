// The buttons that every projector page has: sound and full screen.
import { onCue } from "./cues.js";
import { play } from "./sounds.js";

const sound = document.getElementById("sound");
const fullScreen = document.getElementById("full-screen");
let speakers = null;

const isAudible = () => speakers !== null && speakers.state === "running";

// A browser keeps sound suspended until a click, so the button shows what the browser does, and not what was asked for.
function openSpeakers() {
  speakers = new AudioContext();
  speakers.onstatechange = () => sound.setAttribute("aria-pressed", isAudible());
}

sound.addEventListener("click", async () => {
  const turnsOn = sound.getAttribute("aria-pressed") === "false";
  sessionStorage.setItem("sound", turnsOn ? "on" : "off"); // for this tab's next page, such as the debrief
  if (!speakers) openSpeakers();
  await (turnsOn ? speakers.resume() : speakers.suspend());
  if (turnsOn) play(speakers, "join"); // to set the volume by
});
if (sessionStorage.getItem("sound") === "on") openSpeakers();
onCue((kind) => isAudible() && play(speakers, kind));

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => fullScreen.setAttribute("aria-pressed", document.fullscreenElement !== null));
