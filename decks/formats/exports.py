"""Decks as files that import back to the same deck, and blank templates."""

import csv
import json
from io import BytesIO, StringIO

from django.utils import translation

from decks.cards.deck_json import FORMAT, DeckJSON
from decks.cards.schema import CARD_TYPES, CardJSON, CardSerializer
from decks.formats.meanings import LISTS, Meaning
from decks.formats.reading import DETAILS
from decks.formats.salvage import fields_of
from decks.formats.sheets.cells import escape_for_xlsx, guard_formula, guard_spelling, join_clause, join_tags

Table = list[list[str]]
Cells = dict[Meaning, str]

COLUMNS_OF_ANY_CARD = [Meaning(name) for name in ("tags", "source", "sensitive", "content_note", "key")]
ONLY_IF_FILLED = ("undecided",)
ITEM_OF_LIST = {field: item for item, field in LISTS.items()}
NARROW = ("Type", "Key", "Policy options", "Fields", "Sensitive", "Deck language")
RELEASED_HEADERS = {Meaning("fields"): "Fields"}  # other programs may look for them
TEXT_FORMAT = "@"


def export(deck: DeckJSON, extension: str) -> bytes:
    """`extension` is xlsx, csv or json."""
    if extension == "json":
        return (json.dumps(deck, ensure_ascii=False, indent=2) + "\n").encode()
    return {"csv": _csv, "xlsx": _xlsx}[extension](_table(deck))


def blank_template(kind: str, extension: str) -> bytes:
    return export({"format": FORMAT, "title": "", "kind": kind, "cards": []}, extension)


def columns_of_kind(kind: str) -> list[Meaning]:
    """Those that its types of card have beyond what any card has, in the order of their schemas."""
    columns, of_any_card = [], CardSerializer().fields
    for card_type, schema in CARD_TYPES[kind].items():
        for name in fields_of(card_type):
            if texts := schema.lists.get(name):
                columns += [Meaning(texts.item, number) for number in range(1, texts.counts[-1] + 1)]
            elif name not in (*of_any_card, *ONLY_IF_FILLED):
                columns.append(Meaning(name))
    return list(dict.fromkeys(columns))


def _table(deck: DeckJSON) -> Table:
    rows = [_cells(card) for card in deck["cards"]]
    if rows:
        # In columns, not above the header, so that other programs still see a plain table.
        rows[0] |= {Meaning(f"deck_{name}"): deck[name] for name in DETAILS if name in deck}
    standard = [Meaning("type"), Meaning("text"), *columns_of_kind(deck["kind"]), *COLUMNS_OF_ANY_CARD]
    further = dict.fromkeys(meaning for row in rows for meaning in row if meaning not in standard)
    columns = standard + sorted(further, key=lambda meaning: meaning.language)
    with translation.override(None):  # the headers that every installation recognises
        header = [RELEASED_HEADERS.get(meaning, meaning.label) for meaning in columns]
    return [header, *([row.get(meaning, "") for meaning in columns] for row in rows)]


def _cells(card: CardJSON, language: str = "") -> Cells:
    cells: Cells = {}
    for name, value in card.items():
        if not value or name == "picture":  # a cell cannot hold it, and a sheet that is imported again leaves it
            continue
        if name == "translations":
            for code, fields in value.items():
                cells |= _cells(fields, code)
        elif name in ITEM_OF_LIST:
            cells |= {Meaning(ITEM_OF_LIST[name], number, language): item for number, item in enumerate(value, 1)}
        elif name == "clause":
            cells[Meaning(name)] = join_clause(value)
        elif name == "tags":
            cells[Meaning(name)] = join_tags(value)
        elif name in ("policy_options", "model_translated"):
            cells[Meaning(name)] = ", ".join(map(str, value))
        else:
            cells[Meaning(name, language=language)] = "yes" if value is True else str(value)
    return cells


def _csv(table: Table) -> bytes:
    text = StringIO()
    guarded = ([guard_spelling(guard_formula(cell)) for cell in row] for row in table)
    # All in quotes: where Excel expects semicolons, it would otherwise start a new cell at “;=”.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _xlsx(table: Table) -> bytes:
    from openpyxl import Workbook  # it is large, and loads Pillow
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, header in enumerate(table[0], 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = 15 if header in NARROW else 40
        column.number_format = TEXT_FORMAT  # so that what is typed later, such as 1/2, stays as typed
        sheet.cell(1, number).font = Font(bold=True)
    for row_number, row in enumerate(table, 1):
        for number, text in enumerate(row, 1):
            if text:
                cell = sheet.cell(row_number, number, escape_for_xlsx(text))
                cell.data_type, cell.number_format, cell.alignment = "s", TEXT_FORMAT, wrapped
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()
