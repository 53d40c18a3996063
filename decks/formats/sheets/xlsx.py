"""Excel workbooks, read as a stream."""

import warnings
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import Text
from openpyxl.worksheet._reader import INLINE_STRING, WorkSheetParser

from decks.formats.raised_text import positioned
from decks.formats.reading import Unreadable
from decks.formats.sheets.cells import unescape_from_xlsx
from decks.formats.sheets.headers import Row
from decks.formats.sheets.number_formats import displayed
from decks.formats.sheets.tables import MOST_CELLS, Workbook, too_many_cells

LAST_ROW = 1_048_576  # as in Excel
INLINE_RUN = f"{INLINE_STRING}/{{*}}r"


def sheets(unpacked: bytes) -> Workbook:
    results = _open(unpacked, data_only=True)
    # A formula that no program has calculated has no result, and would pass for an empty cell.
    formulas = _open(unpacked, data_only=False) if b"</f>" in unpacked else {}
    visible_first = sorted(results, key=lambda name: results[name].sheet_state != "visible")
    return {name: partial(_rows, results[name], formulas.get(name)) for name in visible_first}


def _open(unpacked: bytes, *, data_only: bool) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # about features that it would lose on saving
        workbook = openpyxl.load_workbook(
            BytesIO(unpacked), read_only=True, data_only=data_only, keep_links=False, rich_text=True
        )
    return {sheet.title: sheet for sheet in workbook.worksheets}


def _rows(results: Any, formulas: Any) -> Iterator[Row]:
    sources = [results, formulas] if formulas else [results]
    seen = 0
    for (number, cells), *written in zip(*map(_numbered_cells, sources), strict=True):
        seen += len(cells)
        if seen > MOST_CELLS:
            raise too_many_cells()
        if number > LAST_ROW:
            raise Unreadable(_("This sheet has more than the limit of 1,048,576 rows."))
        if cells and any(texts := list(map(_text, cells, written[0][1] if written else cells))):
            yield number, texts


class _RichParser(WorkSheetParser):
    """Its own `rich_text` option would also unescape every plain cell, which `_text` would then do a second time."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["data_type"] == "s" and element.find(INLINE_RUN) is not None:
            text: Any = Text.from_tree(element.find(INLINE_STRING))
            runs = (positioned(run.t or "", run.rPr and run.rPr.vertAlign) for run in text.r)
            cell["value"] = (text.t or "") + "".join(runs)
        return cell


def _numbered_cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    """A streamed sheet's `iter_rows` keeps the formatting only of shared strings, and not of a cell's own text."""
    book = sheet.parent
    with sheet._get_source() as source:
        formats = book._date_formats, book._timedelta_formats
        for number, cells in _RichParser(source, sheet._shared_strings, book.data_only, book.epoch, *formats).parse():
            yield number, sheet._get_row(cells)


def _text(result: Any, written: Any) -> str:
    if result is EMPTY_CELL:
        return ""
    if result.value is None:
        return written.value if result.data_type == "n" and isinstance(written.value, str) else ""
    if isinstance(result.value, CellRichText):
        return unescape_from_xlsx("".join(map(_run_text, result.value)))
    if isinstance(result.value, str):
        return unescape_from_xlsx(result.value)
    return displayed(result.value, result.number_format or "General")


def _run_text(run: TextBlock | str) -> str:
    return run if isinstance(run, str) else positioned(run.text, run.font.vertAlign)
