// hx-swap="morph" changes only what differs, so the focus and a screen reader's place stay where they were,
// and a live region speaks only when its words change.
//
// The work is done by idiomorph 0.8.0 (Zero-Clause BSD licence). The file beside this one is its dist/idiomorph.min.js,
// unchanged. Its own htmx extension takes options through eval, which the content policy forbids.
const SET_IN_THE_BROWSER = ["open", "checked", "style"];
const options = { callbacks: { beforeAttributeUpdated: (name) => !SET_IN_THE_BROWSER.includes(name) } };

// A phone older than Chrome 80 or Safari 13.4 cannot run htmx either.
if (window.htmx) htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector(`#${target.id}`); // another page, such as the sign-in form, has none
    if (fresh && window.Idiomorph) Idiomorph.morph(target, fresh, options);
    else location.reload(); // also on a phone older than Chrome 85 or Safari 14, which cannot run idiomorph
    return [target];
  },
});
