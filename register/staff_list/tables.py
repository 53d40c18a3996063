"""A file or pasted text as rows of cells."""

import logging
import re
from collections.abc import Iterable
from itertools import islice

from django.utils.translation import gettext as _

from decks.formats import archives
from decks.formats.decoding import decode
from decks.formats.files import OLD_OFFICE, ZIP
from decks.formats.reading import LARGEST_FILE, Unreadable
from decks.formats.sheets import delimited, ods
from decks.formats.sheets.headers import Row
from decks.formats.sheets.tables import Workbook
from register.staff_list import columns

MOST_ROWS = 50_000
MOST_EXAMPLES = 6
SEPARATOR_LINE = re.compile(r"\A\ufeff?sep=.(?=[\r\n])")  # for Excel
COMMAS = str.maketrans("\u060c\uff0c", ",,")  # as Arabic and Chinese keyboards type them

logger = logging.getLogger(__name__)


def of_text(text: str) -> list[Row]:
    text = SEPARATOR_LINE.sub("", text)
    start = "\n".join(text.splitlines()[: columns.SEARCHED_ROWS])
    headed = max(delimited.SEPARATORS, key=lambda mark: _headers_with(start, mark))
    if _headers_with(start, headed):
        return _bounded(delimited.rows(text, headed))
    # Commas are common inside cells, so they separate only if nothing else does in half as many lines.
    lines = {mark: sum(mark in line for line in start.translate(COMMAS).splitlines()) for mark in delimited.SEPARATORS}
    for mark in "\t;|":
        if lines[mark] and (mark == "\t" or 2 * lines[mark] >= lines[","]):
            return _bounded(delimited.rows(text, mark))
    return _bounded(delimited.rows(text.translate(COMMAS), ","))


def of_file(data: bytes) -> tuple[list[Row], list[str]]:
    """Its rows, and what the person who imports them should know."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(_("This file is larger than the limit of 5 MB. Remove any pictures, or split it."))
    if data.startswith((OLD_OFFICE, b"%PDF", b"{\\rtf")):
        raise _no_list()
    if not data.startswith(ZIP):
        return _of_text_file(data)
    try:
        return _of_workbook(_workbook(data))
    except Unreadable:
        raise
    except Exception as cause:  # the libraries beneath raise errors of almost every class on a damaged file
        logger.info("A staff list could not be read.", exc_info=True)
        raise Unreadable(_("This file is damaged. Open it in the program that made it, and save it anew.")) from cause


def _of_text_file(data: bytes) -> tuple[list[Row], list[str]]:
    """A few names are little to guess an encoding from, so the note shows some that depend on the guess."""
    text, about = decode(data, {})
    examples = " · ".join([word for word in re.findall(r"\w+", text) if not word.isascii()][:MOST_EXAMPLES])
    note = _("Check these letters: %(words)s. If they look wrong, save the list as .xlsx and choose it again.")
    return of_text(text), [note % {"words": examples}] if about.problems and examples else []


def _workbook(data: bytes) -> Workbook:
    members, unpacked = archives.unpack(data)
    if "xl/workbook.xml" in members:
        from decks.formats.sheets import xlsx  # openpyxl is large, and loads Pillow

        return xlsx.sheets(unpacked)
    if "content.xml" in members and (found := ods.sheets(unpacked, MOST_ROWS)):
        return found
    raise _no_list()


def _of_workbook(workbook: Workbook) -> tuple[list[Row], list[str]]:
    starts = {name: list(islice(rows(), columns.SEARCHED_ROWS)) for name, rows in workbook.items()}
    filled = [name for name, rows in starts.items() if rows]
    if not filled:
        return [], []
    chosen = max(filled, key=lambda name: columns.headers_in(starts[name]))
    others = "”, “".join(name for name in filled if name != chosen)
    note = _("Only the sheet “%(chosen)s” was read, and not “%(others)s”.") % {"chosen": chosen, "others": others}
    return _bounded(workbook[chosen]()), [note] if others else []


def _headers_with(start: str, separator: str) -> int:
    """A single header says nothing about the separator."""
    found = columns.headers_in([(0, line.split(separator)) for line in start.splitlines() if separator in line])
    return found if found > 1 else 0


def _bounded(rows: Iterable[Row]) -> list[Row]:
    found = list(islice(rows, MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        raise Unreadable(_("A list can have 50,000 rows. Split this one."))
    return found


def _no_list() -> Unreadable:
    return Unreadable(_("This kind of file cannot be read. Save the list as .xlsx or .csv, with no password."))
