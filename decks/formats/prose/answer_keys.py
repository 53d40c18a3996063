"""Answers that stand in a list of their own. Each becomes an answer line that has its question's number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from decks.formats.prose.text_lines import LETTER, Line
from decks.formats.sheets.headers import Row, meaning_of

ENTRY = re.compile(rf"q?(\d{{1,4}}) ?[.):=–—-]? ?\(?({LETTER})\b\)?[.,;]? ?", re.IGNORECASE)
ENTRIES = re.compile(rf"(?:{ENTRY.pattern})++", re.IGNORECASE)
QUESTION_NUMBER = re.compile(r"[^\d]{0,10}(\d{1,4})\.?")
NOTHING = Line(0, "", label="heading")


def with_keys(lines: Sequence[Line]) -> Iterator[Line]:
    padded, is_in_key = [NOTHING, NOTHING, *lines, NOTHING], False
    for earlier, above, line, below in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        if line.label == "answer_key":
            if line.text and not ENTRIES.fullmatch(line.text):  # "Answers: B and C"
                yield replace(line, label="answer")
            elif not line.text and _heads_options(earlier, above, below):
                yield replace(line, label="options")
            else:
                is_in_key = True
                yield replace(line, text="")
                yield from _letters(replace(line, mark=""))
        elif (is_in_key or _opens_a_key(earlier, above, line)) and (entries := _entries(line, below)):
            is_in_key = True
            yield from entries
        else:
            is_in_key = is_in_key and not (line.series or line.is_question or line.label in {"text", "wild"})
            yield line


def from_table(rows: Sequence[Row]) -> list[Line]:
    """A table of questions' numbers, their answers and perhaps the reasons. Any other table gives nothing."""
    if len(rows) < 2 or not 2 <= len(rows[0][1]) <= 3 or meaning_of(rows[0][1][1]).name != "answer":
        return []
    lines = [Line(rows[0][0], "", label="answer_key")]
    for row, (first, *others) in rows[1:]:
        if not (number := QUESTION_NUMBER.fullmatch(first.strip())) or not any(others):
            return []
        lines.append(Line(row, " – ".join(filter(None, others)), label="answer", number=int(number[1])))
    return lines


def _heads_options(earlier: Line, above: Line, below: Line) -> bool:
    """“Answers:” may also stand between a question and its options."""
    if not below.is_number:
        return bool(below.series) and not _letters(below)
    ends_a_list = bool(above.series) and above.follows(earlier)
    return not ends_a_list and (above.is_question or above.is_plain or above.label == "text") and not _letters(below)


def _opens_a_key(earlier: Line, above: Line, line: Line) -> bool:
    """With no heading that we know, only bare letters that come after some options are answers."""
    is_heading = not above.series and above.label in {"", "heading"} and not above.ends_a_sentence
    option = earlier if is_heading else above
    return bool(option.series) and not option.is_number and [entry.number for entry in _letters(line)[:1]] == [1]


def _entries(line: Line, below: Line) -> list[Line]:
    if letters := _letters(line):
        return letters
    opens_a_card = line.is_question or below.is_first_letter
    if opens_a_card or line.own_number is None or line.label not in {"", "text", "answer"}:
        return []
    return [Line(line.row, line.text, label="answer", number=line.own_number)]


def _letters(line: Line) -> list[Line]:
    """Of a line such as “1. B” or “1-B, 2-A, 3-C”."""
    typed = line.text if line.own_number is None else f"{line.own_number}. {line.text}"
    entries = ENTRY.findall(typed) if ENTRIES.fullmatch(typed) else []
    return [Line(line.row, letter, label="answer", number=int(number)) for number, letter in entries]
