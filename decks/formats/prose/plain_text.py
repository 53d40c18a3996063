"""Cards as people type them into an email or a document."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from decks.cards.kinds import kinds_in_sheets
from decks.cards.schema import WHOM_PHRASE
from decks.formats.meanings import TEXT
from decks.formats.prose import answer_keys, markdown
from decks.formats.prose.passage_cards import CardMaker
from decks.formats.prose.passages import BARE_LETTER, Passage, find_passages, joined
from decks.formats.prose.text_lines import Line, numbered_lines
from decks.formats.reading import Choice, Decisions, Problem, ReadCard, Reading, Unreadable, passed_over
from decks.formats.sheets import tables
from decks.formats.sheets.headers import meaning_of
from games.conduct.cards import OPTION_COUNTS

CONDUCT_LABELS = {"wild", "policy", "guidance", "contact_role", "policy_url", "fields"}
QUIZ_LABELS = {"clues"}
DILEMMA_LABELS = {"position_a", "position_b"}
LETTER_A = ("letter", 1)
ASKS_WHAT_TO_DO = re.compile(
    r"what (?:do|would|should|will) \w+ do\b|que (?:faites|feriez)-vous|qué (?:haces|hace|harías|haría)\b"
    r"|was (?:tun sie|tust du)|hvad gør du|ماذا (?:تفعل|ستفعل)",
    re.IGNORECASE,
)


def recognises(text: str) -> bool:
    """A sheet's rows may be numbered too, but then they have cells."""
    lines = [line for _row, line in numbered_lines(text) if line]
    if 2 * sum(1 for line in lines if line.count("\t") > 1) > len(lines):
        return False
    document = markdown.read(text)
    passages = _passages(document.lines)
    cards = [passage for passage in passages if not passage.is_bare]
    return bool(document.rows) or (bool(cards) and 10 * len(cards) >= len(passages))


def read(text: str, decisions: Decisions) -> Reading:
    return read_document(markdown.read(text), decisions)


def read_document(document: markdown.Document, decisions: Decisions) -> Reading:
    """The cards are in its paragraphs or in its tables, and whatever else it has is named."""
    key = answer_keys.from_table(document.rows)
    reading = read_lines(sorted([*document.lines, *key], key=lambda line: line.row), decisions)
    if not key and any(any(cells) for _row, cells in document.rows):
        reading = _or_table(reading, document, decisions)
    message = _("A picture or text box was left out.")
    reading.problems += [Problem(row, message, is_error=False) for row in document.pictures]
    return reading


def list_items(text: str) -> list[Line]:
    """A bare list of incidents, with each item opening a card. With no numbers or bullets, each line is an item."""
    lines = markdown.read(text).lines
    if len(lines) < 2:
        return []
    if meaning_of(lines[0].text) == TEXT and lines[0].is_plain:
        lines[0] = replace(lines[0], label="heading")
    is_marked = any(line.series for line in lines)
    return [
        replace(line, label="text", series="", mark="") if not line.label and (line.series or not is_marked) else line
        for line in lines
    ]


def read_lines(lines: Sequence[Line], decisions: Decisions) -> Reading:
    reading, passages, found = Reading(), [], _passages(lines)
    marks = {passage.opening.is_plain for passage in found if not passage.is_bare}
    for place, passage in enumerate(found):
        unread = passage.strays
        if _is_card(passage, all_are_marked=marks == {False}):
            passages.append(passage)
        elif place == 0 and passage.opening.label == "heading":
            reading.deck["title"] = joined(passage.question)[:200]
        else:
            unread = [*passage.question, *unread]
        reading.problems += [passed_over(line.row, line.text) for line in unread if line.text]
    kind = _kind(passages, decisions, reading)
    for passage in passages:
        reading.cards.append(ReadCard(passage.opening.row, CardMaker(passage, reading.problems).card(kind)))
    return reading


def _or_table(prose: Reading, document: markdown.Document, decisions: Decisions) -> Reading:
    try:
        table = tables.read_rows(document.rows, decisions)
    except Unreadable:
        if not prose.cards:
            raise
        table = Reading()
    written = [card for card in prose.cards if card.content.keys() - {"type", "text"} or not table.cards]
    if len(written) > len(table.cards):
        message = _("The cards were read from the paragraphs, so this table and any after it were passed over.")
        prose.problems.append(Problem(document.rows[0][0], message, is_error=False))
        return prose
    outside = {line.row: f"{line.mark} {line.text}" for line in document.lines["title" in prose.deck :]}
    table.problems += [passed_over(row, text) for row, text in outside.items()]
    table.deck = prose.deck | table.deck
    return table


def _passages(lines: Sequence[Line]) -> list[Passage]:
    return [_with_key(_with_short_answer(_with_unnumbered_options(passage))) for passage in find_passages(lines)]


def _with_key(passage: Passage) -> Passage:
    """To a teacher, “Key: B” is the answer."""
    for item in passage.labelled:
        is_unanswered = passage.options and not passage.labels & {"answer", "policy"}
        if item[0].label == "key" and is_unanswered and BARE_LETTER.fullmatch(item[0].text):
            item[0] = replace(item[0], label="answer")
    return passage


def _with_short_answer(passage: Passage) -> Passage:
    """Under "Q:", a lone "A:" is the answer and not the first option."""
    if passage.opening.label != "text" or [(item[0].series, item[0].ordinal) for item in passage.options] != [LETTER_A]:
        return passage
    first, *wrapped = passage.options[0]
    return replace(
        passage, options=[], labelled=[[replace(first, label="answer", series=""), *wrapped], *passage.labelled]
    )


def _with_unnumbered_options(passage: Passage) -> Passage:
    """Copying from a web page or a document often loses the numbers of a list."""
    ends = [place for place, line in enumerate(passage.question, 1) if line.is_question]
    if passage.options or not ends:
        return passage
    question, rest = passage.question[: ends[0]], passage.question[ends[0] :]
    if len(rest) not in OPTION_COUNTS or any(line.text[:1].islower() for line in rest):
        return passage
    return replace(passage, question=question, options=[[line] for line in rest])


def _is_card(passage: Passage, *, all_are_marked: bool) -> bool:
    """A question with nothing under it is a card still, for its author to finish. “Would you like more?” is not."""
    opening = passage.opening
    if opening.label in {"heading", "answer_key"}:
        return False
    is_asked = passage.question[-1].is_question and not all_are_marked
    return not passage.is_bare or opening.is_number or opening.label != "" or is_asked


def _kind(passages: Sequence[Passage], decisions: Decisions, reading: Reading) -> str:
    """Decided for the whole text. Unless its labels leave no doubt, it is offered as a choice."""
    labels = {item[0].label for passage in passages for item in (passage.question, *passage.labelled)}
    if labels & DILEMMA_LABELS:
        return "dilemma"
    is_conduct = bool(labels & CONDUCT_LABELS) or any(
        WHOM_PHRASE.search(joined(option)) for passage in passages for option in passage.options
    )
    is_quiz = bool(labels & QUIZ_LABELS)
    if is_conduct != is_quiz or not passages:
        return "quiz" if is_quiz else "conduct"
    likely = "conduct" if any(len(passage.options) in OPTION_COUNTS for passage in passages) else "quiz"
    if "explanation" in labels and not is_conduct:
        asks_what_to_do = any(ASKS_WHAT_TO_DO.search(joined(passage.question)) for passage in passages)
        likely = likely if asks_what_to_do else "quiz"
    if all(passage.is_bare and not passage.question[-1].is_question for passage in passages):
        likely = "conduct"
    if all(len(passage.options) == 2 and not CardMaker(passage, []).right_options() for passage in passages):
        likely = "dilemma"
    options = kinds_in_sheets()
    kind = decisions["kind"] if decisions.get("kind") in options else likely
    reading.choices.append(Choice("kind", _("Kind of deck"), options, kind))
    return kind
