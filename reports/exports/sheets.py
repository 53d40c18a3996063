"""Rows into a workbook, with numbers and dates that can be sorted and summed."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from io import BytesIO

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from accounts.models import Organisation
from decks.formats.sheets.cells import escape_for_xlsx
from reports.exports.changes import Value

Row = Sequence[Value]
Sheets = Mapping[str, tuple[dict[str, int], Iterable[Row]]]  # by title: the headers with their widths, and the rows

HEADER_FONT, HEADER_FILL = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="0B6E6E")
WRAPPED = Alignment(wrap_text=True, vertical="top")


class Share(float):
    """Shown as a percentage."""


def workbook_of(organisation: Organisation, title: str, made_up: str, about: list[Row], sheets: Sheets) -> bytes:
    """A sheet with no rows is left out."""
    workbook = Workbook()
    workbook.properties.title = escape_for_xlsx(title)
    workbook.properties.creator = escape_for_xlsx(organisation.name)
    first = workbook.worksheets[0]
    first.title = _("About")
    _fill(first, {_("Report"): 22, made_up or title: 110}, about)
    for cell in first["B"]:
        cell.alignment = Alignment(
            wrap_text=True, vertical="top", horizontal="right" if get_language_bidi() else "left"
        )
    for name, (columns, rows) in sheets.items():
        if filled := list(rows):
            sheet = workbook.create_sheet(name)
            _fill(sheet, columns, filled)
            sheet.auto_filter.ref = sheet.dimensions
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, columns: dict[str, int], rows: list[Row]) -> None:
    sheet.freeze_panes, sheet.sheet_view.rightToLeft = "A2", get_language_bidi()
    for number, (header, width) in enumerate(columns.items(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
        _put(sheet, 1, number, header)
        sheet.cell(1, number).font, sheet.cell(1, number).fill = HEADER_FONT, HEADER_FILL
    for row_number, row in enumerate(rows, 2):
        for number, value in enumerate(row, 1):
            if value not in {None, ""}:
                _put(sheet, row_number, number, value)


def _put(sheet: Worksheet, row: int, column: int, value: Value) -> None:
    cell = sheet.cell(row, column, escape_for_xlsx(value.replace("\r\n", "\n")) if isinstance(value, str) else value)
    cell.alignment = WRAPPED
    if isinstance(value, str):
        cell.data_type, cell.quotePrefix = "s", True  # never a formula, even once the cell is edited
    elif isinstance(value, Share):
        cell.number_format = "0%"
    elif isinstance(value, date):
        cell.number_format = "yyyy-mm-dd"
