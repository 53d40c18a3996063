"""Word documents: cards as paragraphs, or as the rows of a table. A row is a paragraph, or a table's row."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import groupby

import docx
from django.utils.translation import gettext as _
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from decks.formats.prose import plain_text
from decks.formats.prose.markdown import Document
from decks.formats.prose.text_lines import MOST_LINES, Line, as_heading, read_line, stressed
from decks.formats.prose.word_lists import Lists, value_of
from decks.formats.raised_text import positioned
from decks.formats.reading import Decisions, Problem, Reading, Unreadable

BREAKS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): " ", qn("w:noBreakHyphen"): "-"}
PICTURES = (qn("w:drawing"), qn("w:pict"), qn("w:object"))
SYMBOLS = (qn("m:oMath"), qn("w:sym"), qn("w:footnoteReference"), qn("w:endnoteReference"))
WRAPPERS = {
    qn(f"w:{name}")
    for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo", "hyperlink", "smartTag", "fldSimple", "dir", "bdo")
}
EMPHASES = ("w:b", "w:u", "w:highlight")


def read(data: bytes, decisions: Decisions) -> Reading:
    try:
        document = docx.Document(BytesIO(data))
        body, lists = document.element.body, Lists(document)
        blocks = list(within(body, "w:p", "w:tbl"))
    except Exception as error:  # python-docx passes on whatever zipfile, zlib and lxml raise
        raise Unreadable(_("This Word file is damaged. Open it in Word, and save it again as .docx.")) from error
    if sum(1 for _paragraph in body.iter(qn("w:p"))) > MOST_LINES:
        raise Unreadable(_("The document is longer than the limit of 100,000 paragraphs."))
    found, notes = Document(), []
    for row, block in enumerate(_paragraphs_and_rows(blocks), 1):
        if block.tag == qn("w:tr"):
            found.rows.append((row, _cells(block)))
        else:
            found.lines.extend(_lines(row, block, lists))
        if next(block.iter(*PICTURES), None) is not None:
            found.pictures.append(row)
        if next(block.iter(*SYMBOLS), None) is not None:
            notes.append(Problem(row, _("An equation, a symbol or a footnote was left out."), is_error=False))
    reading = plain_text.read_document(found, decisions)
    reading.problems.extend(notes)
    return reading


def within(parent: Element, *tags: str) -> Iterator[Element]:
    """Its children of these kinds, also inside links, form controls and tracked insertions."""
    wanted = {qn(tag) for tag in tags}
    for child in parent:
        if child.tag in wanted:
            yield child
        elif child.tag in WRAPPERS:
            yield from within(child, *tags)


def _paragraphs_and_rows(blocks: list[Element]) -> Iterator[Element]:
    for block in blocks:
        if block.tag == qn("w:p"):
            yield block
            continue
        rows = list(within(block, "w:tr"))
        if any(len(list(within(row, "w:tc"))) > 1 for row in rows):
            yield from rows
        else:  # a table of one column only draws a frame around each card
            yield from block.iter(qn("w:p"))


def _cells(row: Element) -> list[str]:
    cells = []
    for cell in within(row, "w:tc"):
        cells.append("\n".join(text_of(paragraph) for paragraph in cell.iter(qn("w:p"))).strip())
        span = value_of(cell, "w:tcPr", "w:gridSpan")
        cells.extend([""] * (int(span) - 1 if span.isdecimal() and len(span) < 3 else 0))
    return cells


def text_of(paragraph: Element) -> str:
    stretches = groupby(within(paragraph, "w:r"), key=lambda run: value_of(run, "w:rPr", "w:vertAlign"))
    return "".join(positioned("".join(map(run_text, runs)), position) for position, runs in stretches)


def run_text(run: Element) -> str:
    return "".join((part.text or "") if part.tag == qn("w:t") else BREAKS.get(part.tag, "") for part in run)


def _lines(row: int, paragraph: Element, lists: Lists) -> Iterator[Line]:
    series, ordinal = lists.number(paragraph)
    typed = [part for part in text_of(paragraph).split("\n") if part.strip()]
    lines = [line for place, part in enumerate(typed) for line in read_line(row, part, after_gap=place == 0)]
    if not lines:
        return
    first = lines[0]
    if series and not first.label:
        first = replace(first, text=" ".join(typed[0].split()), series=series, ordinal=ordinal, mark="")
        lines = [first, *(line for part in typed[1:] for line in read_line(row, part, after_gap=False))]
    elif lists.is_heading(paragraph):
        first = as_heading(first)
    yield first if lines[1:] else stressed(first, _emphasised_characters(paragraph))
    yield from lines[1:]


def _emphasised_characters(paragraph: Element) -> int:
    def is_emphasised(run: Element) -> bool:
        return any(value_of(run, "w:rPr", tag, default="on") not in {"", "0", "false", "none"} for tag in EMPHASES)

    return sum(len(run_text(run)) for run in within(paragraph, "w:r") if is_emphasised(run))
