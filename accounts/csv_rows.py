"""The one reader of CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# All threads share this limit, so it is set once. The text is in memory already, and callers name a cell that is too
# long with its row. This is the largest number that Windows takes.
csv.field_size_limit(2**31 - 1)

CODE_FENCE = re.compile(r"```\w*")  # around what is copied from a chat


def read_csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each filled row with its number. A cell with line breaks stays in one row, as a spreadsheet program shows it."""
    lines = io.StringIO(_with_strict_quoting(text, separator), newline=None)
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, strict=True), 1):
            if (words := "".join(cells).strip()) and not CODE_FENCE.fullmatch(words):
                yield number, cells
    except csv.Error:
        message = _("Row %(row)d: a cell opens a quotation mark and never closes it.")
        raise ValidationError(message % {"row": number + 1}) from None


def _with_strict_quoting(text: str, separator: str) -> str:
    """People type spaces around a quoted cell, and paste cells such as `"No" is an answer`. A database writes `\\"`.

    No dialect of csv reads those: it either refuses them or drops their quotation marks.
    """

    def requoted(cell: re.Match[str]) -> str:
        if cell["quoted"]:
            return cell["quoted"]
        if cell["escaped"]:
            return re.sub(r'\\(["\\])', lambda escape: escape[1].replace('"', '""'), cell["escaped"])
        # Cells pasted with tabs come as they were typed, so there a lone mark is only a character.
        is_unclosed = cell[0].count('"') == 1 and separator != "\t"
        return cell[0] if is_unclosed else '"' + cell[0].replace('"', '""') + '"'

    in_cell = rf"[^{re.escape(separator)}\r\n]"
    quoted = r' *+(?P<quoted>"(?:[^"]++|"")*+") *+'
    escaped = r' *+(?P<escaped>"(?:[^"\\]++|\\.)*+") *+'
    return re.sub(rf'(?<!{in_cell})(?:{quoted}|{escaped}|"{in_cell}*+)(?!{in_cell})', requoted, text)
