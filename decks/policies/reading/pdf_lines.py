"""A program that takes a PDF on its standard input, and writes its lines as JSON. It imports nothing of ours.

It runs apart from the server, since a PDF can take any time and memory. It works from glyphs, because a PDF holds
Arabic in the order of the page, and reversing whole strings would turn the ligature لا (“not”) into ال (“the”).
"""

import json
import logging
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from playa import Page

MOST_PAGES = 300
MOST_MEMORY = 2 * 1024**3
HAIR = 0.01  # of a point
LOCKED, TOO_LONG = 3, 4  # exit statuses
LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]")
UNPRINTED = re.compile("[\x00-\x1f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": ".", "ET": "D"}
# Over a line's directions: what runs against a line from the right, and against one from the left.
AGAINST = {True: re.compile(r"L(?:[^R]*[LD])?|D(?:\.?D)*"), False: re.compile(r"R(?:[^L]*R)?")}


class PrintedLine(TypedDict):
    text: str
    top: float  # as a share of the page's height
    width: float
    size: float
    is_bold: bool
    is_furniture: bool  # the file itself marks it as a header or a footer


@dataclass
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool
    is_furniture: bool


def main() -> None:
    import playa
    from playa.exceptions import PDFEncryptionError

    logging.disable()
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS does not take it
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        file = playa.parse(sys.stdin.buffer.read())
    except PDFEncryptionError:
        sys.exit(LOCKED)
    if len(file.pages) > MOST_PAGES:
        sys.exit(TOO_LONG)
    json.dump([_lines_on(page) for page in file.pages], sys.stdout)


def _lines_on(page: "Page") -> list[PrintedLine]:
    """In the order in which they are drawn, which keeps two columns apart."""
    rows: list[list[Glyph]] = []
    for glyph in _glyphs(page):
        if rows and abs(glyph.baseline - rows[-1][0].baseline) < 0.6 * max(glyph.size, rows[-1][0].size):
            rows[-1].append(glyph)
        else:
            rows.append([glyph])
    is_from_right = _lead_of_the_right([glyph for row in rows for glyph in row]) > 0
    return [_line(row, page.height, is_from_right) for row in rows if any(glyph.text.strip() for glyph in row)]


def _glyphs(page: "Page") -> list[Glyph]:
    from playa.utils import decode_text

    glyphs: list[Glyph] = []
    last_span = None
    for drawn in page.glyphs:
        span = next((each for each in drawn.mcstack if isinstance(each.props.get("ActualText"), bytes)), None)
        (left, baseline), width = drawn.origin, drawn.displacement[0]
        if span and span is last_span:  # several glyphs stand for its one text
            glyphs[-1].left, glyphs[-1].right = min(glyphs[-1].left, left), max(glyphs[-1].right, left + width)
            continue
        last_span, stated = span, span and span.props["ActualText"]
        text = UNPRINTED.sub("", decode_text(stated) if isinstance(stated, bytes) else drawn.text or "\ufffd")
        text = LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        is_furniture = any(each.tag == "Artifact" for each in drawn.mcstack)
        is_bold = "bold" in drawn.fontname.lower()
        glyphs.append(Glyph(text, left, left + width, baseline, drawn.size, is_bold, is_furniture))
    return without_loose_dots([glyph for glyph in glyphs if glyph.text])


def without_loose_dots(glyphs: list[Glyph]) -> list[Glyph]:
    """Some fonts draw a letter's dots apart, with no width and with some letter's text.

    The alef of a ligature may have no width either, but it starts just where its lam does.
    """
    return [
        glyph
        for glyph, following in zip(glyphs, [*glyphs[1:], *glyphs[-1:]], strict=True)
        if glyph.right - glyph.left > HAIR
        or _is_mark(glyph)
        or (abs(glyph.left - following.left) < HAIR and glyph.text != following.text)
    ]


def _line(row: list[Glyph], page_height: float, page_is_from_right: bool) -> PrintedLine:
    letters = sorted((glyph for glyph in row if not _is_mark(glyph)), key=lambda glyph: glyph.left) or row
    for mark in filter(_is_mark, row):
        min(letters, key=lambda glyph: abs((glyph.left + glyph.right) / 2 - mark.left)).text += mark.text
    pieces = list(_with_spaces(letters))
    directions = "".join(map(_direction, pieces))
    is_from_right = ("R" in directions and page_is_from_right) or _lead_of_the_right(letters) > 0
    for run in AGAINST[is_from_right].finditer(directions):
        pieces[run.start() : run.end()] = reversed(pieces[run.start() : run.end()])
    inked = [glyph for glyph in letters if glyph.text.strip()] or letters
    return {
        "text": " ".join("".join(reversed(pieces) if is_from_right else pieces).split()),
        "top": letters[len(letters) // 2].baseline / page_height,
        "width": inked[-1].right - inked[0].left,
        "size": Counter(round(glyph.size, 1) for glyph in inked).most_common(1)[0][0],
        "is_bold": sum(glyph.is_bold for glyph in inked) > 0.9 * len(inked),
        "is_furniture": all(glyph.is_furniture for glyph in inked),
    }


def _with_spaces(letters: list[Glyph]) -> Iterator[str]:
    """Many programs draw no space, and only leave a gap."""
    reached = letters[0].left
    for glyph in letters:
        if glyph.left - reached > 0.17 * glyph.size:
            yield " "
        yield glyph.text
        reached = max(reached, glyph.right)


def _is_mark(glyph: Glyph) -> bool:
    return all(unicodedata.combining(letter) for letter in glyph.text)


def _direction(text: str) -> str:
    return DIRECTIONS.get(unicodedata.bidirectional(text[0]), " ")


def _lead_of_the_right(glyphs: list[Glyph]) -> int:
    directions = Counter(_direction(glyph.text) for glyph in glyphs)
    return directions["R"] - directions["L"]


if __name__ == "__main__":
    main()
