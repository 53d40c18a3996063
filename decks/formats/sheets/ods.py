"""OpenDocument spreadsheets. They store each cell as it is displayed, and runs of equal cells as a count."""

from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from decks.formats.raised_text import positioned
from decks.formats.sheets.headers import Row
from decks.formats.sheets.tables import MOST_CELLS, MOST_ROWS, Workbook, too_many_cells

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
MOST_SPACES = 100
WHITESPACE = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


def sheets(unpacked: bytes, most_rows: int = MOST_ROWS) -> Workbook:
    found: dict[str, list[Row]] = {}
    rows: list[Row] = []
    positions: dict[str | None, str] = {}  # of raised and lowered text, by its style's name
    number, room = 1, MOST_CELLS
    with ZipFile(BytesIO(unpacked)) as archive, archive.open("content.xml") as content:
        for _event, element in iterparse(content):
            if element.tag == f"{STYLE}style":
                positions[element.get(f"{STYLE}name", "")] = _position(element)
            elif element.tag == f"{TEXT}span" and element.text:
                element.text = positioned(element.text, positions.get(element.get(f"{TEXT}style-name")))
            elif element.tag == f"{TABLE}table-row":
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


def _position(style: Element) -> str:
    """It is written as a word, or as how far the text is raised: “super 58%”, “-33% 58%”."""
    properties = style.find(f"{STYLE}text-properties")
    shift = "" if properties is None else properties.get(f"{STYLE}text-position", "").partition(" ")[0]
    if not shift.endswith("%"):
        return shift
    return "" if shift == "0%" else "sub" if shift.startswith("-") else "super"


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
