"""Joins the lines of a PDF, or of text that was copied from one, into paragraphs again."""

import re
from dataclasses import dataclass
from itertools import pairwise

from decks.formats.prose.text_lines import DANGLING
from decks.policies.reading.document import IN_CONTENTS, ITEM, NUMBER, SENTENCE_END, Paragraph

SOFT_HYPHEN = "\u00ad"
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BROKEN_WORD = re.compile(r"([^\W\d_]{1,40})[-‐]$")
MOST_WORDS_ABOVE_A_NUMBER = 4  # in a heading whose text starts with one
FEWEST_BREAKS = 3  # of words, in a document whose program hyphenates by itself


@dataclass(frozen=True)
class Line:
    text: str
    rank: int
    is_full: bool
    is_after_gap: bool


def paragraphs(lines: list[Line]) -> list[Paragraph]:
    hyphens = _Hyphens(lines)
    runs = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if _continues(before, line):
            runs[-1].append(line)
        else:
            runs.append([line])
    texts = (
        "".join(hyphens.ending(before.text, line.text) for before, line in pairwise(run)) + run[-1].text for run in runs
    )
    return [Paragraph(text.replace(SOFT_HYPHEN, ""), run[0].rank) for text, run in zip(texts, runs, strict=True)]


def _continues(before: Line, line: Line) -> bool:
    if line.is_after_gap or line.rank != before.rank or ITEM.match(line.text) or IN_CONTENTS.search(before.text):
        return False
    has_ended = before.text.endswith(SENTENCE_END)
    if number := NUMBER.match(line.text):  # a sentence may run on with “4.2 of this code”
        return before.is_full and not has_ended and not line.text[number.end() :][:1].isupper()
    return before.is_full or (not has_ended and _is_rest_of(before.text, line.text))


def _is_rest_of(sentence: str, text: str) -> bool:
    """An ordinary capital starts a new one, since “Who this applies to” is a heading."""
    if text[0].isdigit() and len(sentence.split()) > MOST_WORDS_ABOVE_A_NUMBER:
        return True
    return text[0].islower() or bool(DANGLING.search(sentence) and not text.split()[0].istitle())


class _Hyphens:
    """Whether a hyphen at a line's end belongs to its word is told by the rest of the document."""

    def __init__(self, lines: list[Line]) -> None:
        whole_words = (WORD.findall(line.text.lower())[1:-1] for line in lines)
        self.words = {word for words in whole_words for word in words}
        broken = {found[1] for line in lines if (found := BROKEN_WORD.search(line.text[-41:]))}
        self.hyphenates = len(broken) >= FEWEST_BREAKS

    def ending(self, text: str, following: str) -> str:
        """The line, ready for the next to be added to it."""
        broken, rest = BROKEN_WORD.search(text[-41:]), WORD.match(following)
        if not (broken and rest):
            return text if text.endswith(SOFT_HYPHEN) else f"{text} "
        start, end = broken[1].lower(), rest[0].lower()
        is_compound = f"{start}-{end}" in self.words or {start, end} <= self.words or not following[0].islower()
        return text[:-1] if start + end in self.words or (self.hyphenates and not is_compound) else text
