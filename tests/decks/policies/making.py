"""A made-up policy in the database, and made-up policies as files."""

from io import BytesIO

import docx
import typst
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from decks.policies import previews
from decks.policies.reading.files import read_policy
from decks.printing import fonts
from tests.decks.formats.making import SAMPLES

POLICY = (SAMPLES / "policy.txt").read_text(encoding="utf-8")


def store(organisation, text=POLICY):
    """Its clauses, by number."""
    policy = previews.save(previews.begin(organisation, read_policy("", text.encode())), as_new_edition=False)
    return {clause.number: clause for clause in policy.clauses.all()}


def clauses_in(content, name=""):
    read = read_policy(name, content.encode() if isinstance(content, str) else content)
    return [(clause.number, clause.heading, clause.text) for clause in read.clauses]


class Word:
    """With one automatic list, whose levels are each a format, a pattern and a first number."""

    def __init__(self, *levels):
        self.file = docx.Document()
        numbering = self.file.part.numbering_part.element
        defined = "".join(
            f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
            f'<w:lvlText w:val="{pattern}"/></w:lvl>'
            for level, (form, pattern, start) in enumerate(levels)
        )
        numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{defined}</w:abstractNum>'))
        self.list_id = numbering.add_num(90).numId

    def add(self, text, level=None, style=None, bold=""):
        paragraph = self.file.add_paragraph(style=style)
        paragraph.add_run(bold).bold = True
        paragraph.add_run(text)
        if level is not None:
            place = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            place.get_or_add_ilvl().val, place.get_or_add_numId().val = level, self.list_id

    def table(self, *rows):
        table = self.file.add_table(len(rows), len(rows[0]))
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text

    @property
    def data(self):
        self.file.save(file := BytesIO())
        return file.getvalue()


def pdf_of(source):
    setting = '#set text(font: ("Noto Sans", "Noto Sans Arabic"))\n'
    return typst.compile((setting + source).encode(), font_paths=fonts.options_for(source)["font_paths"])
