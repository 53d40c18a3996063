"""Options that all stand in one cell."""

import ast
import re
from contextlib import suppress

from decks.cards.schema import LONGEST_FIELD
from decks.formats.sheets.vocabulary import LETTER, PLACES

MARK = re.compile(rf"(?:\A|(?<=[\s;|,؛،]))\(?({LETTER}|\d)(?:\)|[.:](?=\s))", re.IGNORECASE)
BULLET = re.compile(r"\A[-•*] ")
SEPARATORS = ("\n", "|", ";", "؛", " / ", ",", "،")  # the first that the cell has separates its options
LONGEST_LIST = 4 * LONGEST_FIELD


def split_options(cell: str) -> list[str]:
    if len(cell) > LONGEST_LIST:
        return [cell]
    return _as_program_writes(cell) or _as_lettered(cell) or _as_separated(cell)


def _as_program_writes(cell: str) -> list[str]:
    """As JSON or Python: ["Iron", "Gold"]."""
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if cell.startswith("[") and isinstance(items := ast.literal_eval(cell), list):
            options = [str(item).strip() for item in items]
            return _as_lettered("\n".join(options)) or options
    return []


def _as_lettered(cell: str) -> list[str]:
    """Only marks that count up from the cell's start, so that “vitamin D.” is part of an option."""
    marks: list[re.Match[str]] = []
    for mark in MARK.finditer(cell):
        place = int(mark[1]) if mark[1].isdecimal() else PLACES.get(mark[1].lower())
        if place == len(marks) + 1 and (not marks or mark[1].isdecimal() == marks[0][1].isdecimal()):
            marks.append(mark)
    if len(marks) < 2 or marks[0].start():
        return []
    ends = [*(mark.start() for mark in marks[1:]), len(cell)]
    return [cell[mark.end() : end].strip(" \n;|,؛،") for mark, end in zip(marks, ends, strict=True)]


def _as_separated(cell: str) -> list[str]:
    parts = next((cell.split(separator) for separator in SEPARATORS if separator in cell), [cell])
    return [BULLET.sub("", part.strip()) for part in parts if part.strip()]
