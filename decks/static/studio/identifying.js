// The buttons of decks/identifying/warnings.html. They change the page's fields as typing would.
const SENTENCE_START = /(^|[.!?؟:\n•|]|\d\))[\s"“«'‘(¿¡*-]*$/;

function replaceIn(field, words, replacement) {
  const literal = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, "gu");
  const opening = replacement[0].toUpperCase() + replacement.slice(1);
  const value = field.value.replace(whole, (_, at, text) => (SENTENCE_START.test(text.slice(0, at)) ? opening : replacement));
  if (value === field.value) return false;
  field.value = value;
  return true;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-identifying], [data-tick]");
  if (!button) return;
  const { identifying, replacement, tick } = button.dataset;
  const fields = document.querySelectorAll(tick ? `main input[name="${tick}"]` : "main :is(textarea, input[type=text]):not([readonly])");
  const changed = [...fields].filter((field) => (tick ? (field.checked = true) : replaceIn(field, identifying, replacement)));
  for (const field of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
  changed[0]?.focus({ preventScroll: !tick }); // the button is about to go
  if (changed.length) (button.closest("li") ?? button.parentElement).remove();
});
