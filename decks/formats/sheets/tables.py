"""Reads a table of cards, whichever kind of file its rows come from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from django.utils.translation import gettext as _

from decks.cards.deck_json import MOST_CARDS
from decks.formats.finishing import too_many_cards
from decks.formats.meanings import TEXT
from decks.formats.reading import DETAILS, Choice, Decisions, Problem, Reading, Unreadable, excerpt, passed_over
from decks.formats.sheets import delimited
from decks.formats.sheets.columns import Column, settle_columns
from decks.formats.sheets.headers import Row, find_header, meaning_of
from decks.formats.sheets.records import Record, read_record
from decks.formats.sheets.sheet_cards import add_cards
from decks.formats.sheets.vocabulary import TOTALS, squash

Workbook = Mapping[str, Callable[[], Iterable[Row]]]  # by each sheet's name, what reads its filled rows

MOST_SHEETS = 50
MOST_ROWS = 3 * MOST_CARDS  # leaves room for titles, and for a template's numbered rows
MOST_CELLS = 2_000_000
OFFERED_HEADER_ROWS = 10
NO_HEADER = "none"
QUIZIZZ_INSTRUCTIONS = "Text of the question"


def too_many_cells() -> Unreadable:
    return Unreadable(_("This sheet spans more than the limit of 2 million cells. Copy the cards into a new file."))


def read_workbook(workbook: Workbook, decisions: Decisions) -> Reading:
    if len(workbook) > MOST_SHEETS:
        raise Unreadable(_("This file has more than the limit of 50 sheets. Copy the cards into a new file."))
    filled = [name for name, rows in workbook.items() if any(_filled(rows()))]
    if not filled:
        raise Unreadable(_("This file is empty."))
    chosen = decisions.get("sheet", "")
    if chosen not in filled:
        chosen = max(filled, key=lambda name: _promise(workbook[name]()))
    reading = read_rows(workbook[chosen](), decisions)
    if others := [name for name in filled if name != chosen]:
        reading.choices.insert(0, Choice("sheet", _("Sheet"), {name: name for name in filled}, chosen))
        message = _("Only the sheet “%(chosen)s” was read, and not “%(others)s”.")
        message %= {"chosen": chosen, "others": "”, “".join(others)}
        reading.problems.insert(0, Problem(None, message, is_error=False))
    return reading


def read_text(text: str, separator: str, decisions: Decisions) -> Reading:
    """A comma that is typed outside quotation marks moves the rest of its row into the wrong columns."""
    from openpyxl.utils import column_index_from_string  # openpyxl is large, and loads Pillow

    rows = list(islice(delimited.rows(text, separator), MOST_ROWS + 1))
    reading = read_rows(rows, decisions)
    chosen = {choice.name: choice.value for choice in reading.choices}
    header = next((cells for number, cells in rows if str(number) == chosen["header_row"]), None)
    if header is None or separator == "\t":
        return reading
    used = [
        name[len("column_") :] for name, value in chosen.items() if name.startswith("column_") and value != "ignore"
    ]
    width, cards = max([len(header), *map(column_index_from_string, used)]), {card.row for card in reading.cards}
    is_spaced = any(cell.startswith(" ") for cell in header[1:])
    for number, cells in rows:
        is_split, is_wider = not is_spaced and _is_split(cells), len(cells) > width
        if number in cards and (is_split or "".join(cells[width:]).strip()):
            message = _("A “%(mark)s” seems to split a cell in two. Put that cell in quotation marks.")
            reading.problems.append(Problem(number, message % {"mark": separator}, is_error=is_wider))
    return reading


def _is_split(cells: list[str]) -> bool:
    """One cell goes on with a sentence, in a row that has no spaces after its other separators."""
    later = [cell for cell in cells[1:] if cell.strip()]
    return any(cell[0] == " " and cell[1].islower() for cell in later) and any(cell[0] != " " for cell in later)


def read_rows(rows: Iterable[Row], decisions: Decisions) -> Reading:
    filled = list(islice(_filled(rows), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS:
        raise too_many_cards()
    if sum(len(cells) for _number, cells in filled) > MOST_CELLS:
        raise too_many_cells()
    reading = Reading()
    header_number, header = _settle_header(filled, decisions, reading)
    body = [row for row in filled if row[0] > header_number]
    columns = settle_columns(header, body, decisions, reading)
    if not any(column.meaning == TEXT or column.holds_our_keys for column in columns):
        message = _(
            "No column is known to hold the cards’ text. Choose what each column holds, "
            "or add a header row such as Text, Option 1, Option 2, Option 3."
        )
        reading.problems.append(Problem(header_number or None, message))
        return reading
    records = list(_records(body, header, columns, reading))
    reading.details = _details(columns, reading.deck)
    if language := next((meaning_of(each.header).language for each in columns if each.meaning == TEXT), ""):
        reading.deck.setdefault("language", language)
    add_cards(records, columns, decisions, reading)
    return reading


def _details(columns: list[Column], filled: dict[str, str]) -> dict[str, str]:
    headed = [name for name in DETAILS if any(column.meaning.name == f"deck_{name}" for column in columns)]
    if "title" in headed and "title" not in filled:  # the row that held them was deleted with its card
        return dict(filled)
    return {name: filled.get(name, "") for name in headed}


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        tidy = [cell.replace("\r\n", "\n").strip() for cell in cells]
        if any(tidy):
            yield number, tidy


def _promise(rows: Iterable[Row]) -> tuple[bool, bool]:
    """Whether a sheet has a header, and whether anything stands below it."""
    first_rows = list(islice(_filled(rows), 100))
    header = find_header(first_rows)
    return header is not None, header not in (None, first_rows[-1])


def _settle_header(rows: list[Row], decisions: Decisions, reading: Reading) -> Row:
    no_header: Row = (0, [])
    found = find_header(rows)
    candidates = {str(row[0]): row for row in (*rows[:OFFERED_HEADER_ROWS], *([found] if found else []))}
    labels = {value: f"{value}: {excerpt(', '.join(filter(None, row[1])))}" for value, row in candidates.items()}
    header = (candidates | {NO_HEADER: no_header}).get(decisions.get("header_row", ""), found or no_header)
    value = str(header[0] or NO_HEADER)
    reading.choices.append(Choice("header_row", _("Header row"), labels | {NO_HEADER: _("There is none")}, value))
    reading.problems += [passed_over(number, " ".join(cells)) for number, cells in rows if number < header[0]]
    return header


def _records(body: list[Row], header: list[str], columns: list[Column], reading: Reading) -> Iterator[Record]:
    titles = set(filter(None, header))
    for number, cells in body:
        record = read_record((number, cells), columns)
        repeats_header = all(column.cell(cells) == column.cell(header) for column in columns)
        instructs = number == body[0][0] and record.fields.get("text", "").startswith(QUIZIZZ_INSTRUCTIONS)
        if repeats_header or (instructs and not record.named_type):
            message = _("This row repeats or explains the header, and was passed over.")
            reading.problems.append(Problem(number, message, is_error=False))
            continue
        if len(titles) > 1 and titles == set(filter(None, cells)):
            message = _("This header has its columns in another order, so the rows below it were not read.")
            reading.problems.append(Problem(number, message))
            return
        reading.deck = record.deck | reading.deck
        reading.problems += [
            passed_over(number, cell) for name, cell in record.deck.items() if reading.deck[name] != cell
        ]
        names_a_card = "key" in record.fields and ("type" in record.fields or TEXT not in record.cells)
        if squash("".join(filter(str.isalpha, "".join(cells)[:100]))) in TOTALS:
            reading.problems.append(passed_over(number, " ".join(cells)))
        elif record.options or record.fields.keys() - {"type", "key"} or names_a_card:
            yield record
        elif not record.deck and not all(cell.isdecimal() for cell in cells if cell):  # a template's numbered row
            message = _("This row holds no card, and was passed over: “%(cells)s”.")
            reading.problems.append(Problem(number, message % {"cells": excerpt(" ".join(cells))}, is_error=False))
