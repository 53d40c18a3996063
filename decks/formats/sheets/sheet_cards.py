"""Makes cards of a sheet's records."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from decks.cards.kinds import KINDS, kinds_in_sheets
from decks.cards.schema import CardJSON, kinds_by_type
from decks.formats.meanings import LABELS, TEXT, Meaning
from decks.formats.multiple_choice import quiz_card, with_hints
from decks.formats.reading import Choice, Decisions, Problem, ReadCard, Reading, excerpt
from decks.formats.salvage import fields_of
from decks.formats.sheets.cells import split_clause
from decks.formats.sheets.columns import Column
from decks.formats.sheets.headers import without_aside
from decks.formats.sheets.records import Record
from decks.formats.sheets.right_answers import Marked, read_right_answers
from decks.formats.sheets.vocabulary import NO, TYPES, YES, squash

MARKING = ("policy_options", "answer")
POSITIONS = ("position_a", "position_b")
NUMBERS = re.compile(r"\d(?:[,;\s]+\d)*")
STANDS_FOR = {"guidance": "explanation", "explanation": "guidance"}


def add_cards(records: list[Record], columns: list[Column], decisions: Decisions, reading: Reading) -> None:
    records = [record for record in records if _is_playable(record, columns, reading)]
    offered = kinds_in_sheets()
    kind = decisions["kind"] if decisions.get("kind") in offered else _likeliest_kind(records, columns)
    reading.deck["kind"] = kind
    reading.choices.append(Choice("kind", _("Kind of deck"), offered, kind))

    marks: dict[int, Marked] = {}
    for name in MARKING:
        marking = [record for record in records if _marking_field(record) == name]
        if marking:
            column = next(column for column in columns if column.meaning.value == name)
            marks |= read_right_answers(column, columns, marking, decisions, reading)
    stands_for = STANDS_FOR | ({"answer": "policy_options"} if "answer" in map(_marking_field, records) else {})
    for record in records:
        card = _card(record, _type_of(record, kind), marks.get(record.row, frozenset()))
        if (
            card["type"] == "quiz"
            and record.fields.get("clues", [])[1:]
            and (record.options or "wrong" in record.fields)
        ):
            message = _("This card has its own clues, so its options were left out.")
            reading.problems.append(Problem(record.row, message, is_error=False))
        if len(record.options) == 1 and record.row in marks and any(each.holds_all_options for each in columns):
            message = _("The options stand in one cell, and cannot be told apart. Put a semicolon between them.")
            reading.problems.append(Problem(record.row, message))
        _read_sensitive(card, record.row, reading)
        _read_clause(card, record, reading)
        if card["type"] == "scenario" and isinstance(card.get("policy_options"), str):
            _read_policy_alone(card, record.row, reading)
        card = _without_foreign_fields(card, record.row, reading)
        reading.cards.append(ReadCard(record.row, card, _cells(record, stands_for)))


def _cells(record: Record, stands_for: dict[str, str]) -> dict[Meaning, str]:
    """A column also counts as that of the field which it fills on other types of card."""
    lent = {Meaning(other): record.cells.get(Meaning(name)) for name, other in stands_for.items()}
    return {meaning: cell for meaning, cell in lent.items() if cell is not None} | record.cells


def _is_playable(record: Record, columns: list[Column], reading: Reading) -> bool:
    if "type" not in record.fields or record.named_type not in (None, "unplayable"):
        return True
    details = {"type": excerpt(record.fields["type"])}
    if record.named_type or any(squash(column.header) == squash("question type") for column in columns):
        message = _("A question of the type “%(type)s” cannot be played, and was passed over.")
        reading.problems.append(Problem(record.row, message % details, is_error=False))
        return False
    message = _("“%(type)s” is not a type of card. Write scenario, wild, quiz or dilemma.")
    reading.problems.append(Problem(record.row, message % details))
    return True


def _kinds_by_type() -> dict[str, str]:
    return {card_type: kind for card_type, kind in kinds_by_type().items() if KINDS[kind].in_sheets}


def _likeliest_kind(records: list[Record], columns: list[Column]) -> str:
    kinds = _kinds_by_type()
    named = Counter(kinds[record.named_type] for record in records if record.named_type in kinds)
    if named:
        return named.most_common(1)[0][0]
    filled = {name for record in records for name in record.fields}
    heading = TYPES.get(squash(without_aside(next((each.header for each in columns if each.meaning == TEXT), ""))))
    with_options = [record for record in records if record.options]
    if filled & {"position_a", "position_b"}:
        return "dilemma"
    if filled & {"policy_options", "contact_role", "fields"}:
        return "conduct"
    if filled & {"clues", "wrong"} or any(record.named_type == "typed" for record in records):
        return "quiz"
    is_two_sided = {len(record.options) for record in records} == {2} and not filled & {"answer", "key"}
    if is_two_sided and heading != "scenario":
        return "dilemma"
    if heading == "scenario" or (with_options and not any("answer" in record.fields for record in with_options)):
        return "conduct"
    if "answer" in filled:
        return "quiz"
    return "dilemma" if heading == "dilemma" else "conduct"


def _type_of(record: Record, kind: str) -> str:
    if record.named_type in _kinds_by_type():
        return record.named_type
    if kind != "conduct":
        return kind
    has_options = record.options or "wrong" in record.fields
    return "wild" if "answer" in record.fields and not has_options else "scenario"


def _marking_field(record: Record) -> str | None:
    """The field that points at options, as opposed to holding an answer in words."""
    if not record.options or "wrong" in record.fields or record.named_type in ("typed", "wild", "dilemma"):
        return None
    return next((name for name in MARKING if name in record.fields), None)


def _card(record: Record, card_type: str, marked: Marked) -> CardJSON:
    card: CardJSON = record.fields | {"type": card_type}
    options = list(record.options.values())
    right = [place for place, number in enumerate(record.options, 1) if number in marked]
    if marking := _marking_field(record):
        del card[marking]
    elif "wrong" in card and card_type in ("quiz", "scenario"):  # Gimkit: the right answer has its own column
        right = [1] if "answer" in card else []
        options = [option for option in (card.pop("answer", ""), *card.pop("wrong"), *options) if option]
    elif record.named_type == "typed":  # Quizizz and Blooket: the options are the accepted spellings
        right = list(range(1, len(options) + 1))
        if options and NUMBERS.fullmatch(card.get("answer", "")):
            del card["answer"]
    if not options:
        return card
    if card_type == "quiz":
        hints = card.pop("clues", [])
        return with_hints(quiz_card(card.get("text", ""), options, right) | card, hints)
    if card_type == "dilemma" and len(options) == len(POSITIONS) and not card.keys() & POSITIONS:
        for fields in card.get("translations", {}).values():
            fields |= zip(POSITIONS, fields.pop("options", []), strict=False)
        return card | dict(zip(POSITIONS, options, strict=True))
    return card | {"options": options} | ({"policy_options": right} if right else {})


def _read_policy_alone(card: CardJSON, row: int, reading: Reading) -> None:
    """With no options in its row, the cell can still give the numbers of a stored card's."""
    cell = card.pop("policy_options")
    if NUMBERS.fullmatch(cell):
        card["policy_options"] = [int(number) for number in re.findall(r"\d", cell)]
    else:
        message = _("There is no option “%(cell)s” on this card. This column must give %(styles)s.")
        reading.problems.append(Problem(row, message % {"cell": excerpt(cell), "styles": _("the option’s number")}))


def _read_clause(card: CardJSON, record: Record, reading: Reading) -> None:
    if not (cell := card.pop("clause", "")):
        return
    if clause := split_clause(cell):
        card["clause"] = clause
        return
    del record.cells[Meaning("clause")]  # so that a stored card keeps its own
    message = _("“%(cell)s” is not a clause as an export writes it. Choose the card’s clause in the studio.")
    reading.problems.append(Problem(record.row, message % {"cell": excerpt(cell)}, is_error=False))


def _read_sensitive(card: CardJSON, row: int, reading: Reading) -> None:
    if cell := card.get("sensitive"):
        word = squash(cell)
        card["sensitive"] = word not in NO
        if word not in YES | NO:
            message = _("Sensitive: “%(cell)s” was taken as yes.") % {"cell": excerpt(cell)}
            reading.problems.append(Problem(row, message, is_error=False))


def _without_foreign_fields(card: CardJSON, row: int, reading: Reading) -> CardJSON:
    known = fields_of(card["type"])
    for name in [name for name in card if name not in known]:
        value = card.pop(name)
        if STANDS_FOR.get(name) in known and STANDS_FOR[name] not in card:
            card[STANDS_FOR[name]] = value
        else:
            message = _("%(field)s was left out: a %(type)s card has no place for it.")
            message %= {"field": LABELS.get(name, name), "type": card["type"]}
            reading.problems.append(Problem(row, message, is_error=False))
    return card
