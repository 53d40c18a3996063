"""Files made in memory, and short ways to look at their readings."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from openpyxl import Workbook

from decks.formats.files import read_file

SAMPLES = Path(__file__).parent.parent / "samples"
EXPECTED = {
    (listing.parent / name).relative_to(SAMPLES).as_posix(): expected
    for listing in sorted(SAMPLES.rglob("expected.json"))
    for name, expected in json.loads(listing.read_text(encoding="utf-8")).items()
}
ODS_NAMES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def read(content, name="cards.csv", **decisions):
    return read_file(name, content.encode() if isinstance(content, str) else content, decisions)


def cards(reading):
    return [{name: value for name, value in card.content.items() if name != "key"} for card in reading.cards]


def errors(reading):
    return [(problem.row, problem.message) for problem in reading.problems if problem.is_error]


def warnings(reading):
    return [(problem.row, problem.message) for problem in reading.problems if not problem.is_error]


def choice(reading, name):
    return next(choice for choice in reading.choices if choice.name == name)


def archive(members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def word_file(*paragraphs):
    """A paragraph is a text, or a list of runs. A run is a text, or a text and its position."""
    document = docx.Document()
    for runs in paragraphs:
        paragraph = document.add_paragraph()
        for run in [runs] if isinstance(runs, str) else runs:
            if isinstance(run, str):
                paragraph.add_run(run)
            else:
                setattr(paragraph.add_run(run[0]).font, run[1], True)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def ods_row(*texts, repeated=1):
    cells = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in texts)
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}{padding}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="Cards">{"".join(rows)}</table:table>'
    return archive({"content.xml": f"<office:document-content {ODS_NAMES}>{table}</office:document-content>"})
