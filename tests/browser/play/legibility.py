"""What a room can read of a projector's panel, page by page."""

# Turns through the pages, and notes each letter that lies wholly inside the panel and the screen on one of them.
READ_EVERY_PAGE = """() => {
  const sheet = document.querySelector("[data-pages]"), turner = document.querySelector(".page-turner");
  const pages = turner.hidden ? 1 : Number(turner.textContent.match(/\\/ (\\d+)/)[1]);
  const texts = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT), sizes = [];
  let unseen = [];
  while (texts.nextNode()) {
    const text = texts.currentNode, element = text.parentElement;
    const unshown = "[hidden], [aria-hidden], .visually-hidden, .bettor, .progress, .clause details";
    if (!text.data.trim() || element.closest(unshown)) continue;
    if (element.closest(".question, .option, .answers, .guidance, .discussion, .side .lines, .clue .lines")) {
      sizes.push(parseFloat(getComputedStyle(element).fontSize));
    }
    for (const word of text.data.matchAll(/\\S{1,20}/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      unseen.push(range);
    }
  }
  for (let page = 0; page < pages; page++) {
    const frame = (pages > 1 ? sheet : sheet.parentElement).getBoundingClientRect();
    unseen = unseen.filter((range) => {
      const { left, right, top, bottom, height } = range.getBoundingClientRect();
      const slack = height / 4;  // a line's box is taller than its letters
      const isAcross = left >= frame.left - 1 && right <= Math.min(frame.right, innerWidth) + 1;
      return !(isAcross && top + slack >= frame.top && bottom - slack <= Math.min(frame.bottom, innerHeight));
    });
    turner.click();
  }
  return { pages, smallest: Math.min(...sizes), unseen: unseen.map(String) };
}"""


def pages_to_read(projector):
    """Checks that no word of the card is under 22 px or cut off, and says on how many pages it is."""
    seen = projector.evaluate(READ_EVERY_PAGE)
    assert seen["unseen"] == []
    assert seen["smallest"] >= 22
    return seen["pages"]
