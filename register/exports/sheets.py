"""A row for each person, which a gradebook can match by staff number. The workbook also lists each signature."""

import csv
from collections.abc import Iterable, Iterator
from datetime import date
from io import BytesIO, StringIO
from typing import Any

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from decks.formats.sheets.cells import escape_for_xlsx, guard_formula
from register.roll import Person, Roll, Standing

Value = str | int | date | None


def as_csv(roll: Roll) -> bytes:
    text = StringIO()
    rows: list[list[Value]] = [list(_person_columns()), *_people(roll.everyone())]
    # All in quotes: where Excel expects semicolons, it would otherwise start a new cell at “;=”.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [guard_formula(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def as_xlsx(roll: Roll) -> bytes:
    from openpyxl import Workbook  # it is large, and loads Pillow

    everyone, workbook, file = roll.everyone(), Workbook(write_only=True), BytesIO()
    workbook.properties.title = escape_for_xlsx(roll.title)
    workbook.properties.creator = escape_for_xlsx(roll.member.organisation.name)
    _fill(workbook.create_sheet(_("People")), _person_columns(), list(_people(everyone)))
    columns = {_("Name"): 32, _("Staff number"): 18, _("Workshop"): 40, _("Site"): 22, _("Date"): 14}
    signatures: list[list[Value]] = [
        [person.name, person.staff_id, signed.title, signed.site, signed.day, int(signed.acknowledged)]
        for person in everyone
        for signed in person.signatures
    ]
    _fill(workbook.create_sheet(_("Workshops")), columns | {_("Acknowledged the code"): 26}, signatures)
    workbook.save(file)
    return file.getvalue()


def _person_columns() -> dict[str, int]:
    """With their widths."""
    who = {_("Name"): 32, _("Staff number"): 18, _("Site"): 22, _("Status"): 16, _("Took part"): 13}
    return who | {_("Workshops"): 14, _("Last workshop"): 18, _("Due again"): 14, _("Acknowledged the code"): 26}


def _people(everyone: list[Person]) -> Iterator[list[Value]]:
    """Yes and no are 1 and 0, so that they can be summed or taken as a mark."""
    labels = {standing: str(standing.label) for standing in Standing}
    for person in everyone:
        signed = person.signatures
        who: list[Value] = [person.name, person.staff_id, person.site, labels[person.standing], int(bool(signed))]
        yield [*who, len(signed), signed[0].day if signed else None, person.due_on, int(person.acknowledged)]


def _fill(sheet: Any, columns: dict[str, int], rows: list[list[Value]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    from reports.exports.sheets import HEADER_FILL, HEADER_FONT

    def cells(values: Iterable[Value], **style: Any) -> Iterator[Any]:
        for value in values:
            if not isinstance(value, str):
                yield value
                continue
            cell = WriteOnlyCell(sheet, escape_for_xlsx(value) or None)
            if value:
                cell.data_type, cell.quotePrefix = "s", True  # never a formula or a number, even once it is edited
            for name, setting in style.items():
                setattr(cell, name, setting)
            yield cell

    sheet.freeze_panes, sheet.sheet_view.rightToLeft = "A2", get_language_bidi()
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(rows) + 1}"
    for number, width in enumerate(columns.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.append(list(cells(columns, font=HEADER_FONT, fill=HEADER_FILL)))
    for row in rows:
        sheet.append(list(cells(row)))
