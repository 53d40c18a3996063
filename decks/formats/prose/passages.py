"""Groups typed lines into passages, each of which may be a card: a question, its options and its labelled lines.

Every line gets one place. A line that is not understood becomes a stray, and so it is named in the preview.
"""

import itertools
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from decks.formats.prose.answer_keys import with_keys
from decks.formats.prose.text_lines import LETTER, Line
from games.conduct.cards import OPTION_COUNTS

OPENING_LABELS = {"text", "wild", "heading", "answer_key"}
ONE_TO_A_CARD = {"answer", "position_a"}
RUNNING_LABELS = {"guidance", "explanation", "reason", "discussion", "position_a", "position_b", "content_note"}
LISTING_LABELS = RUNNING_LABELS | {"clues", "tags", "source"}
BARE_LETTER = re.compile(rf"\W*{LETTER}\W*", re.IGNORECASE)

Item = list[Line]  # a line, and those that it was wrapped onto


@dataclass
class Passage:
    opening: Line
    question: Item
    options: list[Item] = field(default_factory=list)
    labelled: list[Item] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)

    @property
    def is_bare(self) -> bool:
        return not (self.options or self.labelled)


def joined(item: Item) -> str:
    """Undoes the wrapping, and keeps the paragraphs."""
    parts = [line.text for line in item[:1]]
    for above, line in itertools.pairwise(item):
        runs_on = line.is_wrapped_from(above) or (above.ends_a_sentence and not line.after_gap)
        parts += [" " if runs_on else "\n", line.text]
    return "".join(parts).strip()


def find_passages(lines: Sequence[Line]) -> list[Passage]:
    grouping, lines = Grouping(), list(with_keys(_with_numbered_answers_as_options(lines)))
    for line, coming in zip(lines, _coming_marks(lines), strict=True):
        grouping.add(line, coming)
    return grouping.passages


class Grouping:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.open: Passage | None = None  # the one that the next line may belong to
        self.item: Item = []  # the one that the next line may continue
        self.numbered: dict[int, deque[Passage]] = defaultdict(deque)
        self.unnumbered: list[Passage] = []

    def add(self, line: Line, coming: Line | None) -> None:
        if line.label == "options":
            self.item, line = [], replace(line, label="")
            if not line.text:
                return
        if line.label == "answer" and line.number is not None:
            self.open = self._asked(line.number)
            line = line if self.open else replace(line, label="heading", text=f"{line.number}. {line.text}")
        elif self.passages and _is_headed_question(self.passages[-1], line):
            self.open = self.passages[-1]
            self.open.opening = replace(self.open.opening, label="text")

        if not (passage := self.open):
            self._start(line)
        elif line.label in OPENING_LABELS:
            self._add_opening(line, passage)
        elif line.label:
            self._add_labelled(line, passage)
        elif _repeats_an_option(line, coming, passage):
            self._add_labelled(replace(line, label="answer", text=f"{line.mark} {line.text}".strip()), passage)
        elif line.series:
            self._add_listed(line, coming, passage)
        else:
            self._add_plain(line, coming, passage)

    def _start(self, line: Line) -> None:
        self.item = [line]
        self.passages.append(passage := Passage(line, self.item))
        self.open = None if line.label in {"heading", "answer_key"} else passage
        if self.open and line.own_number is not None:
            self.numbered[line.own_number].append(passage)

    def _add_opening(self, line: Line, passage: Passage) -> None:
        """“Scenario 1”, “Situation: …” and “Question: …” can be parts of one card."""
        is_part = line.label == "text" and line.mark not in {"", passage.opening.mark} and line.number is None
        if is_part and passage.is_bare and not passage.opening.is_plain and not passage.question[-1].is_question:
            self.item = passage.question
            self.item.append(line)
        else:
            self._start(line)

    def _add_labelled(self, line: Line, passage: Passage) -> None:
        self.item = [line]
        passage.labelled.append(self.item)
        passage.labels.add(line.label)

    def _add_listed(self, line: Line, coming: Line | None, passage: Passage) -> None:
        above = self.item[0] if self.item else line
        is_sub_item = line.ordinal is None and line.series != passage.opening.series and not line.is_question
        if is_sub_item and above.label in LISTING_LABELS and (above.series or not above.text or passage.options):
            self._add_labelled(replace(line, label=above.label), passage)
        elif _is_option(line, coming, passage):
            if not passage.options and passage.opening.own_number is None:
                self.unnumbered.append(passage)
            self.item = [line]
            passage.options.append(self.item)
        elif is_sub_item and passage.options:
            self._add_stray(line, passage)
        else:
            self._start(line)

    def _add_plain(self, line: Line, coming: Line | None, passage: Passage) -> None:
        above = self.item[-1] if self.item else None
        is_next_question = line.is_question and coming is not None and coming.ordinal == 1 and bool(passage.options)
        if above and (not above.text or (line.is_wrapped_from(above) and not is_next_question)):
            self.item.append(line)
        elif line.is_aside:
            self._add_stray(line, passage)
        elif passage.is_bare and _goes_on_asking(line, passage):
            self.item = passage.question
            self.item.append(line)
        elif passage.is_bare or _opens_a_card(line, coming, passage):
            self._start(line)
        elif above and not line.after_gap and not line.looks_labelled and _runs_on(self.item, passage):
            self.item.append(line)
        else:
            self._add_stray(line, passage)

    def _add_stray(self, line: Line, passage: Passage) -> None:
        self.item = []
        passage.strays.append(line)

    def _asked(self, number: int) -> Passage | None:
        """The question that an answer with this number is for. Each part of a text may count from 1."""
        if waiting := self.numbered[number]:
            while len(waiting) > 1 and "answer" in waiting[0].labels:
                waiting.popleft()
            return waiting[0]
        if self.open and self.open.is_bare:
            return self.open
        return self.unnumbered[number - 1] if 0 < number <= len(self.unnumbered) else None


def _with_numbered_answers_as_options(lines: Sequence[Line]) -> list[Line]:
    """Straight under a question, “Answer 1:” and “Answer 2:” are its options."""
    changed = list(lines)
    for place, line in enumerate(lines[1:], 1):
        if line.label == "answer" and line.number:
            above, below = changed[place - 1], lines[min(place + 1, len(lines) - 1)]
            is_asked = above.is_question or above.is_plain or above.label == "text"
            opens_a_list = is_asked and line.number == 1 and (below.label, below.number) == ("answer", 2)
            if opens_a_list or above.series == "number answer":
                changed[place] = replace(line, label="", series="number answer", ordinal=line.number, number=None)
    return changed


def _coming_marks(lines: Sequence[Line]) -> list[Line | None]:
    """For each line, the next one that is numbered or labelled, unless a paragraph of prose comes first."""
    marks: list[Line | None] = []
    coming = None
    for line in reversed(lines):
        marks.append(coming)
        if line.is_plain:
            coming = None if line.after_gap else coming
        elif line.label != "options":
            coming = line
    return marks[::-1]


def _is_headed_question(passage: Passage, line: Line) -> bool:
    opens_options = line.is_first_letter or "[" in line.mark or (line.series and passage.opening.ends_a_sentence)
    return passage.opening.label == "heading" and bool(opens_options) and not line.is_question


def _goes_on_asking(line: Line, passage: Passage) -> bool:
    """An unnumbered line that is not a sentence is a greeting or a title."""
    above = passage.question[-1]
    if not passage.opening.is_plain or above.text.endswith("."):
        return True
    return not line.after_gap and (
        above.text.endswith(":") or any(each.ends_a_sentence for each in passage.question[:5])
    )


def _opens_a_card(line: Line, coming: Line | None, passage: Passage) -> bool:
    """With no empty line between cards, only what comes next tells a new question from a remark."""
    stands_out = line.after_gap or line.is_question
    if coming is None or coming.label in OPENING_LABELS or (coming.label == "answer" and coming.number):
        return stands_out
    if coming.label in passage.labels:
        return stands_out or coming.label in ONE_TO_A_CARD
    if coming.label and passage.options:
        return line.after_gap and line.is_question
    if coming.label:
        return line.is_question or (line.after_gap and coming.label in ONE_TO_A_CARD)
    if passage.options and coming.follows(passage.options[-1][0]):
        # Bullets look the same on every card, and Word's lists often go on counting from one card to the next.
        is_full = len(passage.options) >= (min(OPTION_COUNTS) if coming.ordinal else 2)
        if line.is_question:
            return line.after_gap or not coming.ordinal
        return line.after_gap and is_full and passage.opening.is_plain
    return stands_out or (coming.ordinal == 1 and coming.series != passage.opening.series)


def _runs_on(item: Item, passage: Passage) -> bool:
    """Whether the item can hold several sentences."""
    if item[0].label == "answer":
        return not passage.options and item[-1].ends_a_sentence
    return item[0].label in RUNNING_LABELS


def _repeats_an_option(line: Line, coming: Line | None, passage: Passage) -> bool:
    """After the options, “b” or “(b) Gifts are logged” is the answer. A last “c)” that is typed twice is a slip."""
    if len(passage.options) < 2 or "answer" in passage.labels:
        return False
    if line.is_plain:
        return BARE_LETTER.fullmatch(line.text) is not None
    if not line.series.startswith("letter") or (coming and coming.series == line.series and coming.ordinal != 1):
        return False
    last, shown = passage.options[-1][0], passage.options[: line.ordinal][-1][0]
    if not last.series.startswith("letter") or shown.ordinal != line.ordinal:
        return False
    return line.ordinal != last.ordinal or line.mark != last.mark or line.text.startswith((last.text, "-", "–", "—"))


def _is_option(line: Line, coming: Line | None, passage: Passage) -> bool:
    could_be_next_question = line.follows(passage.opening)
    if not passage.options:
        if line.is_number:  # a list of options has a second item; a list of questions has something in between
            return not could_be_next_question and not passage.labelled and coming is not None and coming.follows(line)
        return line.series != passage.opening.series
    previous = passage.options[-1][0]
    if line.series != passage.opening.series:
        return line.series == previous.series and line.ordinal != 1
    return line.follows(previous) and not (could_be_next_question and coming is not None and coming.ordinal == 1)
