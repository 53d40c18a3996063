// Countdowns run on the server's time, since a phone's own clock is often wrong.
const LAST_SECONDS = 30;
const TICKING_SECONDS = 10;

let serverAhead = null;

export function setServerTime(milliseconds) {
  serverAhead = milliseconds - Date.now();
  showClocks();
}

export function showClocks() {
  if (serverAhead === null) return;
  for (const clock of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.max(0, Math.round((Date.parse(clock.dateTime) - Date.now() - serverAhead) / 1000));
    const text = clock.dataset.countdown.replace("{minutes}", Math.ceil(seconds / 60))
      .replace("{exact}", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    if (clock.textContent !== text) clock.textContent = text; // or the page is drawn again four times a second
    clock.classList.toggle("nearly-out", seconds <= LAST_SECONDS);
    if (clock.matches('[role="timer"]') && seconds <= TICKING_SECONDS) clock.dataset.cue = seconds ? `tick/${seconds}` : "gong";
  }
}

setInterval(showClocks, 250);
