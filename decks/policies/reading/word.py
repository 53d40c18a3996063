"""A policy in Word: its paragraphs with the numbers that Word shows, its headings and its tables."""

from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile

import docx
from django.utils.translation import gettext as _
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from decks.formats.prose.word import run_text, text_of, within
from decks.formats.prose.word_lists import Lists, value_of
from decks.policies.reading.document import ITEM, NUMBER, SENTENCE_END, TITLE, Document, Paragraph
from decks.policies.reading.word_numbers import Numbers

NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
LONGEST_HEADING = 8  # words, where only bold type or a cell of its own marks it
BOLD = 1  # the lowest rank


def read(data: bytes) -> Document:
    return _Reader(docx.Document(BytesIO(data))).read()


class _Reader:
    def __init__(self, file: docx.document.Document) -> None:
        self.file, self.lists, self.document = file, Lists(file), Document()
        self.numbers = Numbers(file, self.lists)

    def read(self) -> Document:
        body = self.file.element.body
        self.document.paragraphs = list(self._blocks(body))
        notes = (parse_xml(each.target_part.blob) for each in self.file.part.rels.values() if each.reltype in NOTES)
        for aside in (*body.iter(qn("w:txbxContent")), *notes):
            self.document.left_out += filter(None, (text_of(each).strip() for each in aside.iter(qn("w:p"))))
        if body.xpath(".//a:blip"):
            self.document.warnings.append(_("Pictures were left out, with any words in them."))
        return self.document

    def _blocks(self, parent: Element) -> Iterator[Paragraph]:
        for block in within(parent, "w:p", "w:tbl"):
            yield from self._paragraph(block) if block.tag == qn("w:p") else self._table(block)

    def _paragraph(self, paragraph: Element) -> Iterator[Paragraph]:
        label, text = self.numbers.label(paragraph), text_of(paragraph).strip()
        style = self.lists.styles.get(value_of(paragraph, "w:pPr", "w:pStyle"))
        name = "" if style is None else value_of(style, "w:name").lower()
        if name.startswith("toc"):
            self.document.left_out += filter(None, [text])
            return
        level = name.removeprefix("heading ")
        rank = TITLE if name == "title" else 20 - int(level) if level.isdecimal() else 0
        lead = "".join(map(run_text, takewhile(_is_bold, within(paragraph, "w:r")))).strip()
        words = NUMBER.sub("", lead, 1).split()
        if not rank and 0 < len(words) <= LONGEST_HEADING and not ITEM.match(f"{label} {text}".lstrip()):
            if lead == text and not lead.endswith(SENTENCE_END):
                rank = BOLD
            elif lead != text and lead.endswith((".", ":")) and (label or NUMBER.match(lead)):
                rank, text = BOLD, f"{lead.rstrip('.: ')}\n{text.removeprefix(lead)}"
        first, *others = text.split("\n")
        if first or (label and not ITEM.match(f"{label} ")):
            yield Paragraph(f"{label} {first}".strip(), rank)
        yield from (Paragraph(line.strip()) for line in others if line.strip())

    def _table(self, table: Element) -> Iterator[Paragraph]:
        """A row is a rule if it starts with a number or a topic. Any other is a line of the clause above it."""
        rows = [[list(self._blocks(cell)) for cell in within(row, "w:tc")] for row in within(table, "w:tr")]
        rows = [filled for row in rows if (filled := [cell for cell in row if cell])]
        has_rules = any(_is_a_rule(row) for row in rows)
        for place, row in enumerate(rows):
            texts = [" ".join(each.text for each in cell) for cell in row]
            if len(row) == 1:
                yield from row[0]
            elif _is_a_rule(row):
                number = _number_in(texts[0])
                cells = row[1:] if number else row
                first, *others = (each for cell in cells for each in cell)
                is_heading = len(cells) > 1 and len(first.text.split()) <= LONGEST_HEADING
                yield from (Paragraph(f"{number} {first.text}".strip(), BOLD if is_heading else 0), *others)
            elif place == 0 and has_rules:
                self.document.left_out.append(" | ".join(texts))
            else:
                yield Paragraph("• " + " | ".join(texts))


def _is_bold(run: Element) -> bool:
    return not run_text(run).strip() or value_of(run, "w:rPr", "w:b", default="on") not in {"", "0", "false"}


def _number_in(cell: str) -> str:
    number = f"{cell}." if cell.isdecimal() else cell
    return number if NUMBER.fullmatch(number) else ""


def _is_a_rule(row: list[list[Paragraph]]) -> bool:
    first, last = (" ".join(each.text for each in cell) for cell in (row[0], row[-1]))
    is_a_sentence = last.endswith(SENTENCE_END) or len(last.split()) > LONGEST_HEADING
    return len(row) > 1 and is_a_sentence and len(first.split()) <= LONGEST_HEADING
