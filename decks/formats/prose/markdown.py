"""Typed text as lines and table rows. It is read as Markdown, which is what a chat assistant writes.

Lists are left to `text_lines`, since people number them in many more ways than Markdown knows.
"""

import itertools
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from decks.cards.deck_json import as_it_looks
from decks.formats.prose.text_lines import Line, as_heading, numbered_lines, read_line, stressed
from decks.formats.raised_text import positioned
from decks.formats.reading import Unreadable
from decks.formats.sheets.headers import Row

BLOCKS = MarkdownIt("zero").enable(["heading", "table"]).disable("inline")
FENCES = MarkdownIt("zero").enable("fence").disable("inline")
INLINE = (
    MarkdownIt("zero", {"html": True})
    .enable(["emphasis", "backticks", "escape", "entity", "link", "image", "autolink", "html_inline"])
    .disable("text_join")
)
MARKUP = re.compile(r"[*_`\\&\[<]")
MOST_MARKS = 200_000  # each is slow to parse
LONGEST_LINE = 5000  # too long for a card anyway, and slow to parse
RULE_OR_FENCE = re.compile(r"[-_=* ]*|(?:`{3,}|~{3,}) ?[\w-]*")
BOLD_LABEL = re.compile(r"\A\*\*([^*]{1,40}:) ?\*\*")  # Markdown wants a space after it, and none inside
TAGS = {"sup": "", "sub": "", "br": "\n"}  # any other stays as it was typed


class Words(NamedTuple):
    text: str
    stress: int = 0  # how many of its characters are bold or italic
    has_picture: bool = False


@dataclass
class Document:
    lines: list[Line] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # of its tables
    pictures: list[int] = field(default_factory=list)  # their rows


def read(text: str) -> Document:
    source = _source(text)
    if sum(len(MARKUP.findall(typed)) for typed in source) > MOST_MARKS:
        raise Unreadable(_("The text has more than the limit of 200,000 marks such as * and _. Split it."))
    headings, table_rows, ruled = _blocks(source)
    document, after_gap = Document(), True
    for row, typed in enumerate(source, 1):
        parts = [words_of(part) for part in (_cells(typed) if row in table_rows else [headings.get(row, typed)])]
        if any(part.has_picture for part in parts):
            document.pictures.append(row)
        if row in table_rows:
            document.rows.append((row, [as_it_looks(part.text) for part in parts]))
        elif parts[0].text and row not in ruled:
            first, *others = read_line(row, parts[0].text, after_gap=after_gap or row in headings)
            first = first if others else stressed(first, parts[0].stress)
            document.lines += [as_heading(first) if row in headings else first, *others]
        after_gap = not typed or row in headings or row in table_rows
    return document


def has_table(text: str) -> bool:
    return bool(_blocks(_source(text))[1])


def fenced(text: str) -> tuple[str, list[Line]]:
    """What stands in code fences, each line in its own row, and the paragraphs around them."""
    if "```" not in text:
        return "", []
    source = text.split("\n")
    inside, outside = [""] * len(source), list(source)
    for token in FENCES.parse(text):
        if token.type == "fence" and token.map:
            start, end = token.map
            content = token.content.removesuffix("\n").split("\n")
            inside[start + 1 : start + 1 + len(content)], outside[start:end] = content, [""] * (end - start)
    return "\n".join(inside), read("\n".join(outside)).lines


def words_of(source: str) -> Words:
    if len(source) > LONGEST_LINE or not MARKUP.search(source):
        return Words(source.strip())
    tokens = INLINE.parseInline(BOLD_LABEL.sub(r"\1 ", source))[0].children or []
    if _multiplies(tokens):
        return Words(source.strip())
    text, stress, depth, position, address = "", 0, 0, "", ""
    for token in tokens:
        if token.tag in {"em", "strong"}:
            depth += token.nesting
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            text += "" if text.endswith(address.removeprefix("mailto:")) else f" ({address})"
        elif token.type == "html_inline" and (tag := token.content.strip("</> ").lower()) in TAGS:
            text, position = text + TAGS[tag], "" if token.content.startswith("</") else tag
        elif token.type != "image":
            text += token.markup if token.markup == "\\\\" else positioned(token.content, position)
            stress += len(token.content) if depth else 0
    return Words(text.strip(), stress, any(token.type == "image" for token in tokens))


def _source(text: str) -> list[str]:
    """Without the marks of a quoted email. A rule across the page is a gap, and what is fenced is read too."""
    unquoted = (typed.lstrip("> \t") for _row, typed in numbered_lines(text))
    return ["" if RULE_OR_FENCE.fullmatch(typed) else typed for typed in unquoted]


def _multiplies(tokens: list[Token]) -> bool:
    """To Markdown, 2*3*4 has a 3 in italics."""
    return any(
        (after.type == "em_open" and before.content[-1:].isalnum())
        or (before.type == "em_close" and after.content[:1].isalnum())
        for before, after in itertools.pairwise(tokens)
    )


def _blocks(source: list[str]) -> tuple[dict[int, str], set[int], set[int]]:
    """By their rows: the headings' words, the tables' rows, and the dashes under a table's header."""
    headings, table_rows, ruled = {}, set(), set()
    tokens = BLOCKS.parse("\n".join(source))
    for place, token in enumerate(tokens):
        row = token.map[0] + 1 if token.map else 0
        if token.type == "heading_open":
            headings[row] = tokens[place + 1].content
        elif token.type == "table_open":
            ruled.add(row + 1)
        elif token.type == "tr_open" and "|" in source[row - 1]:
            table_rows.add(row)
    return headings, table_rows, ruled


def _cells(typed: str) -> list[str]:
    """From the line itself, since the parser drops the cells that have no header."""
    return escapedSplit(re.sub(r"\A\||(?<!\\)\|\Z", "", typed))
