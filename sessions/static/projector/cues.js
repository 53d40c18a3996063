// A template marks a moment with data-cue="kind/anything". It happens when that value appears on an open page.
const listeners = [];
const cuesOnPage = () => new Map([...document.querySelectorAll("[data-cue]")].map((element) => [element.dataset.cue, element]));
let known = cuesOnPage();

export function onCue(listener) {
  listeners.push(listener);
}

new MutationObserver(() => {
  const before = known;
  known = cuesOnPage();
  for (const [cue, element] of known) {
    if (!before.has(cue)) listeners.forEach((listener) => listener(cue.split("/")[0], element));
  }
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-cue"] });
