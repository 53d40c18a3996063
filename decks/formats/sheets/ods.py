"""OpenDocument spreadsheets. They store each cell as it is displayed, and runs of equal cells as a count."""

from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from decks.formats.sheets.headers import Row
from decks.formats.sheets.tables import MOST_CELLS, MOST_ROWS, Workbook, too_many_cells

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
MOST_SPACES = 100
WHITESPACE = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


def sheets(unpacked: bytes, most_rows: int = MOST_ROWS) -> Workbook:
    found: dict[str, list[Row]] = {}
    rows: list[Row] = []
    number, room = 1, MOST_CELLS
    with ZipFile(BytesIO(unpacked)) as archive, archive.open("content.xml") as content:
        for _event, element in iterparse(content):
            if element.tag == f"{TABLE}table-row":
                repeats = _count(element, f"{TABLE}number-rows-repeated")
                if len(rows) <= most_rows and (cells := _cells(element)):
                    kept = min(repeats, most_rows + 1)  # one too many, so that the sheet is refused if it is chosen
                    room -= kept * len(cells)
                    if room < 0:
                        raise too_many_cells()
                    rows += [(number + offset, cells) for offset in range(kept)]
                number += repeats
                element.clear()
            elif element.tag == f"{TABLE}table":
                found[element.get(f"{TABLE}name") or str(len(found) + 1)] = rows
                rows, number = [], 1
    return {name: rows.copy for name, rows in found.items()}


def _cells(row: Element) -> list[str]:
    """Without the empty cells at its end, of which a row may claim thousands."""
    cells: list[str] = []
    column = 0
    for cell in row:
        repeats = _count(cell, f"{TABLE}number-columns-repeated")
        if text := "\n".join(map(_text, cell.findall(f"{TEXT}p"))) or cell.get(f"{OFFICE}value", ""):
            if column + repeats > MOST_CELLS:
                raise too_many_cells()
            cells += [""] * (column - len(cells)) + [text] * repeats
        column += repeats
    return cells


def _text(element: Element) -> str:
    if element.tag in WHITESPACE:
        return WHITESPACE[element.tag] * min(_count(element, f"{TEXT}c"), MOST_SPACES)
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
