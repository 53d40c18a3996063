"""Reads an incident log from a spreadsheet, a Word file or text, and tells one from a file of cards."""

import re
from collections.abc import Iterable
from io import BytesIO
from itertools import islice

from django.utils.translation import gettext as _

from decks.formats import archives
from decks.formats.decoding import decode
from decks.formats.files import OLD_OFFICE, ZIP
from decks.formats.reading import LARGEST_FILE, Reading, Unreadable
from decks.formats.sheets import delimited, ods
from decks.formats.sheets.headers import SEARCHED_ROWS, Row
from decks.formats.sheets.tables import MOST_ROWS, MOST_SHEETS, Workbook
from decks.incidents import entries
from decks.incidents.entries import Log
from decks.studio.identifying.patterns import shapes_in

MOST_INCIDENTS = 500
LONGEST_INCIDENT = 20_000
# The paragraphs of a Word file that start an incident: its headings, or else the items of its list.
OPENERS = (
    "./w:p[starts-with(w:pPr/w:pStyle/@w:val, 'Heading')]",
    "./w:p[w:pPr/w:numPr[not(w:ilvl/@w:val > 0)] or w:pPr/w:pStyle/@w:val = 'ListNumber']",
)


def read_log(name: str, data: bytes) -> Log:
    """Raises Unreadable, and nothing else."""
    log = _of_any_length(name, data)
    if cause := over_a_limit(log):
        raise Unreadable(cause)
    return log


def over_a_limit(log: Log) -> str:
    if len(log.entries) > MOST_INCIDENTS:
        return str(_too_many())
    for number, entry in enumerate(log.entries, 1):
        if len(entry.account) + sum(len(header) + len(words) for header, words in entry.details) > LONGEST_INCIDENT:
            return _("Incident %(n)d has more than 20,000 characters. Shorten it.") % {"n": number}
    return ""


def log_in(name: str, data: bytes, reading: Reading | None) -> Log | None:
    """For a file that was offered as a deck. `reading` is what it gave as one, if anything."""
    cards = reading.cards if reading else []
    asking = [card for card in cards if card.content.get("text", "").endswith(("?", "؟"))]
    written = [card for card in cards if card.content.keys() & {"options", "clues", "position_a"}]
    # Under its title, a list of incidents reads as the options of one card.
    is_written = len(written) > 1 or any(card.cells or card in asking for card in written)
    if is_written or (reading and reading.details) or data.lstrip().startswith((b"{", b"<")):
        return None
    try:
        log = _of_any_length(name, data)
    except Unreadable:
        return None
    are_bare = all(card.content["type"] == "scenario" and "text" in card.content for card in cards)
    is_a_list = len(cards) > 1 and not (asking or written or any(card.cells for card in cards))
    signs = log.signs + bool(entries.NAMES_A_LOG.search(name)) + is_a_list + _is_dated(log)
    return log if signs >= (1 if are_bare or (written and log.signs) else 3) else None


def _is_dated(log: Log) -> bool:
    sample = [" ".join([entry.account, *(words for _header, words in entry.details)]) for entry in log.entries[:20]]
    dated = sum(any(kind == "date" for kind, _start, _end in shapes_in(text)) for text in sample)
    return 2 * dated > len(sample)


def _too_many() -> Unreadable:
    return Unreadable(_("This log has more than the limit of 500 incidents. Bring in those that you want to use."))


def _of_any_length(name: str, data: bytes) -> Log:
    if len(data) > LARGEST_FILE:
        raise Unreadable(_("This file is larger than the limit of 5 MB. Remove any pictures, or split it."))
    try:
        log = _read(name, data)
    except Unreadable:
        raise
    except Exception:  # it is not logged, since a library's message may quote a cell
        raise Unreadable(_("This file is damaged. Open it in the program that made it, and save it anew.")) from None
    if not log.entries:
        raise Unreadable(_("No incidents were found. Give each one its own row or paragraph."))
    return log


def _read(name: str, data: bytes) -> Log:
    if data.startswith(ZIP):
        members, unpacked = archives.unpack(data)
        if "xl/workbook.xml" in members:
            from decks.formats.sheets import xlsx  # openpyxl is large, and loads Pillow

            return _in_workbook(xlsx.sheets(unpacked))
        if any(member.startswith("word/document") for member in members):
            return _in_word(unpacked)
        if "content.xml" in members and (sheets := ods.sheets(unpacked)):
            return _in_workbook(sheets)
    if data.startswith((ZIP, OLD_OFFICE, b"%PDF", b"{\\rtf")):
        raise Unreadable(
            _("This kind of file cannot be read. Paste its text, or save it as .xlsx or .docx with no password.")
        )
    text = decode(data, {})[0]
    if separator := _separator(name, text):
        return _in_rows(delimited.rows(text, separator))
    return _in_lines(text.split("\n"))


def _separator(name: str, text: str) -> str | None:
    for separator in delimited.SEPARATORS:
        if any(
            entries.is_header([cell.strip(' "') for cell in line.split(separator)])
            for line in text.split("\n", SEARCHED_ROWS)[:SEARCHED_ROWS]
        ):
            return separator
    if name.lower().endswith(".csv"):
        return delimited.steady_separator(text, delimited.SEPARATORS)
    # A list that is copied from Word has a tab after each number.
    return "\t" if re.search(r"\w{2}[^\t\n]{2,}\t", text[: delimited.SAMPLE]) else None


def _in_workbook(workbook: Workbook) -> Log:
    """A log may have a sheet for each year or office, and others with instructions or lists of choices."""
    logs = {name: _in_rows(rows()) for name, rows in islice(workbook.items(), MOST_SHEETS)}
    chosen = [name for name, log in logs.items() if log.signs > 1 and log.entries]
    chosen = chosen or [max(logs, key=lambda name: sum(len(entry.account) for entry in logs[name].entries))]
    others = [
        _("The sheet “%(name)s”") % {"name": name}
        for name in workbook
        if name not in chosen and logs.get(name) != Log()
    ]
    return sum((logs[name] for name in chosen), Log()) + Log(passed_over=others)


def _in_word(unpacked: bytes) -> Log:
    """Its tables, unless more is told outside them."""
    import docx  # with lxml, it would cost every server 7 MB

    from decks.formats.prose.word import text_of, within

    body = docx.Document(BytesIO(unpacked)).element.body
    rows = [
        ["\n".join(map(text_of, cell.xpath(".//w:p"))) for cell in within(row, "w:tc")]
        for row in body.xpath(".//w:tr[count(ancestor::w:tbl) = 1]")
    ]
    paragraphs = body.xpath(".//w:p[not(ancestor::w:tbl or ancestor::w:p)]")
    tabled, lines = [" ".join(cells) for cells in rows], [text_of(paragraph) for paragraph in paragraphs]
    if sum(map(len, tabled)) > sum(map(len, lines)):
        return Log(passed_over=list(filter(str.strip, lines))) + _in_rows(enumerate(rows, 1))
    openers = next((found for path in OPENERS if len(found := set(body.xpath(path))) > 1), set())
    marked = [f"1. {line}" if paragraph in openers else line for paragraph, line in zip(paragraphs, lines, strict=True)]
    return _in_lines("\n".join(marked).split("\n")) + Log(passed_over=list(filter(str.strip, tabled)))


def _in_rows(rows: Iterable[Row]) -> Log:
    filled = list(islice((row for row in rows if any(row[1])), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS:
        raise _too_many()
    return entries.in_table(filled)


def _in_lines(lines: list[str]) -> Log:
    if sum(map(bool, lines)) > MOST_ROWS:
        raise _too_many()
    return entries.in_lines(lines)
