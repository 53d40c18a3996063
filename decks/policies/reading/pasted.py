"""Plain text, which may have Markdown's headings, or the line ends of the PDF that it was copied from."""

import re

from decks.policies.reading import wrapping
from decks.policies.reading.document import SENTENCE_END, Document
from decks.policies.reading.wrapping import Line

HEADING = re.compile(r"(#{1,6})\s+(.+)")
BOLD = re.compile(r"\*\*([^*]+)\*\*")
PAGE_NUMBER = re.compile(r"(?:(?:page|página|صفحة|الصفحة)\s*)?[-– ]*\d+[-– ]*(?:(?:/|of|sur|de|من)\s*\d+)?", re.I)
WRAPPED_AT = range(50, 131)  # characters


def read(text: str) -> Document:
    rows = [row.strip() for row in text.splitlines()]
    widest = max(map(len, rows), default=0)
    document, lines, is_after_gap = Document(), [], False
    for row in rows:
        if PAGE_NUMBER.fullmatch(row):
            document.left_out.append(row)
            continue
        if any(letter.isalnum() for letter in row):
            heading = HEADING.fullmatch(row)
            rank = 8 - len(heading[1]) if heading else int(bool(BOLD.fullmatch(row)))
            is_full = widest in WRAPPED_AT and len(row) > 0.7 * widest and not row.endswith(SENTENCE_END)
            lines.append(Line(BOLD.sub(r"\1", heading[2] if heading else row), rank, is_full, is_after_gap))
        is_after_gap = not row
    document.paragraphs = wrapping.paragraphs(lines)
    return document
