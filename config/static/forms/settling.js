// The second half of a double click must not press what has come in place of the first button. So a page briefly
// ignores the pointer, and never the keyboard. This is not a module, since it must run before the page is drawn.
{
  const DOUBLE_CLICK_MS = 500;
  const page = document.documentElement;
  let timer, shown;

  const settle = () => {
    page.classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => page.classList.remove("settling"), DOUBLE_CLICK_MS);
  };
  const mainButton = () => [...document.querySelectorAll(".cue .main")].map(({ id, value }) => `${id} ${value}`).join();

  // A form is answered with a redirect, and the console reloads when its stage changes.
  const [arrival = {}] = performance.getEntriesByType("navigation");
  const cameUnderThePointer = arrival.redirectCount > 0 || arrival.type === "reload";
  if (cameUnderThePointer) page.classList.add("settling");
  document.addEventListener("DOMContentLoaded", () => {
    shown = mainButton();
    if (cameUnderThePointer) settle();
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (mainButton() !== shown) settle();
    shown = mainButton();
  });
}
