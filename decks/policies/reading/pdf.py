"""A PDF has only lines. Their size, weight and places tell its headings, paragraphs and running headers."""

import json
import re
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from itertools import pairwise

from django.utils.translation import gettext as _

from decks.formats.reading import Unreadable
from decks.policies.reading import pdf_lines, wrapping
from decks.policies.reading.document import NUMBER, SENTENCE_END, Document
from decks.policies.reading.pasted import PAGE_NUMBER
from decks.policies.reading.pdf_lines import PrintedLine
from decks.policies.reading.wrapping import Line

Page = list[PrintedLine]

SECONDS_TO_READ = 90
MARGIN, CLEARANCE = 0.12, 0.03  # of a page's height
FEWEST_LETTERS = 40  # a scanner may add a few of its own
ARABIC = re.compile("[\u0621-\u064a]")
MIRRORED = str.maketrans("()[]«»", ")(][»«")


def read(data: bytes) -> Document:
    pages = _pages(data)
    running = _running_texts(pages)
    bodies = [[line for line in page if not _is_furniture(line, running)] for page in pages]
    text = "\n".join(line["text"] for body in bodies for line in body)
    empty = [str(n) for n, body in enumerate(bodies, 1) if not body]
    if len(text) < FEWEST_LETTERS or text.count("\ufffd") > len(text) / 10:
        raise Unreadable(
            _("This PDF has no text that can be read: it is probably a scan. Use the Word file, or paste the text.")
        )
    furniture = {_pattern(line): line["text"] for page in pages for line in page if _is_furniture(line, running)}
    document = Document(left_out=list(furniture.values()))
    if empty:
        message = _("These pages have no text, and may be scans: %(pages)s.")
        document.warnings.append(message % {"pages": ", ".join(empty)})
    if "\ufffd" in text:
        document.warnings.append(_("Some letters could not be read. Each is shown as �."))
    if ARABIC.search(text):
        document.warnings.append(_("Arabic letters can come out of a PDF wrong. Check them, or use the Word file."))
    if len(re.findall(r"\s\)\w", text)) > len(re.findall(r"\s\(\w", text)):  # it stores each bracket as it looks
        for line in (line for body in bodies for line in body if ARABIC.search(line["text"])):
            line["text"] = line["text"].translate(MIRRORED)
    document.paragraphs = wrapping.paragraphs(_lines(bodies))
    return document


def _pages(data: bytes) -> list[Page]:
    if find_spec("playa") is None:  # as in Python for Windows on ARM
        raise Unreadable(_("This computer cannot read a PDF. Use the Word file, or paste the text."))
    command = [sys.executable, "-I" if sys.flags.isolated else "-P", "-B", pdf_lines.__file__]
    too_long = _("This PDF is too long to read. Paste the part that holds the rules, or use the Word file.")
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS_TO_READ, check=False)
    except subprocess.TimeoutExpired:
        raise Unreadable(too_long) from None
    if reader.returncode == pdf_lines.TOO_LONG:
        raise Unreadable(too_long)
    if reader.returncode == pdf_lines.LOCKED:
        raise Unreadable(_("This PDF is locked. Save a copy with no password, or paste its text."))
    if reader.returncode or not (pages := json.loads(reader.stdout)):
        raise ChildProcessError(reader.stderr.decode(errors="replace"))
    return list(pages)


def _pattern(line: PrintedLine) -> str:
    return re.sub(r"\d+", "0", line["text"])


def _is_in_a_margin(line: PrintedLine) -> bool:
    return not MARGIN < line["top"] < 1 - MARGIN


def _running_texts(pages: list[Page]) -> set[tuple[str, float]]:
    """What stands at the same height in the margin of many pages, whatever its digits."""
    found = Counter(
        (_pattern(line), round(line["top"], 2))
        for page in pages
        for line in page
        if _is_in_a_margin(line) and not NUMBER.match(line["text"]) and _stands_apart(line, page)
    )
    return {place for place, count in found.items() if count >= max(2, 0.4 * len(pages))}


def _stands_apart(line: PrintedLine, page: Page) -> bool:
    """From the body. A page's first line can be in the margin too, but the second follows it closely."""
    return all(abs(other["top"] - line["top"]) > CLEARANCE for other in page if not _is_in_a_margin(other))


def _is_furniture(line: PrintedLine, running: set[tuple[str, float]]) -> bool:
    is_marked = line["is_furniture"] or PAGE_NUMBER.fullmatch(line["text"])
    return _is_in_a_margin(line) and bool(is_marked or (_pattern(line), round(line["top"], 2)) in running)


def _lines(bodies: list[Page]) -> list[Line]:
    printed = [line for body in bodies for line in body]
    styles = Counter[tuple[float, bool]]()
    for line in printed:
        styles[line["size"], line["is_bold"]] += len(line["text"])
    size, is_bold = styles.most_common(1)[0][0]
    widths = sorted(line["width"] for line in printed)
    steps = sorted(step for one, other in pairwise(printed) if (step := _step(one, other)) > 0) or [0]
    full_width, usual_step = widths[len(widths) * 9 // 10], steps[len(steps) // 5]

    def is_after_gap(before: PrintedLine, line: PrintedLine) -> bool:
        step = _step(before, line)  # below 0 at the top of a page or a column
        return step > 1.2 * usual_step if step > 0 else before["text"].endswith(SENTENCE_END)

    return [
        Line(
            line["text"],
            round(2 * line["size"]) if line["size"] > 1.1 * size or line["is_bold"] > is_bold else 0,
            line["width"] > 0.8 * full_width,
            is_after_gap(before, line),
        )
        for before, line in pairwise([printed[0], *printed])
    ]


def _step(before: PrintedLine, line: PrintedLine) -> float:
    return (line["top"] - before["top"]) / (line["size"] or 1)
