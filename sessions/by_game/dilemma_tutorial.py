"""A newcomer answers a question, judges a bot's answer, and takes part in a debate."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from sessions.by_game.tutorial import Card, Cue, Line, Moment, Tutorial

FIRST_TRIANGLE = 2  # an answer with at most one clue reaches it
CLUES_NEEDED = (0, 1, 0, 2, 1)  # by seat: the newcomer reads for the second, and has a wrong answer to judge first
CRITERIA = ("analysis", "convincing", "rationality")
SENTENCE_END = re.compile(r"(?<=[.!?؟])\s+")
# “Which metal” asks for a metal, and “how many” for a number. In English, French, Spanish and Arabic.
ASKS_FOR = re.compile(r"\b(?:(how many|combien|cuánt[oa]s|كم)|(?:which|what|quel(?:le)?s?|qué|أي) (\w{3,}))\b")
NAMES_NO_KIND = {
    *("are", "was", "were", "does", "did", "has", "have", "can", "should", "would", "will", "the", "one", "two"),
    *("kind", "type", "sort", "name", "term", "word", "est", "sont", "nom", "terme", "mot"),
    *("son", "tipo", "nombre", "término", "palabra", "نوع"),
}


def _settings(agreed: Mapping[str, Any]) -> dict[str, Any]:
    return {"triangles": sorted({FIRST_TRIANGLE, *agreed["triangles"]}), "minutes": None}


def _opening(cards: Sequence[Card]) -> Sequence[Card]:
    """The second question is the bot's, so it is one to which the deck has a likely wrong answer."""
    questions = [card for card in cards if card["type"] == "quiz" and not card.get("sensitive")]
    for place, card in enumerate(questions[1:], 1):
        if _of_the_same_kind(card, questions[place + 1 :]):
            return questions[0], card
    return ()


def _of_the_same_kind(card: Card, others: Sequence[Card]) -> Card:
    """The furthest from the top, since its answer is given away. With none, a bot says that it does not know."""
    if not (kind := _kind_of_answer(card)):
        return {}
    alike = (other for other in reversed(others) if _kind_of_answer(other) == kind and not other.get("sensitive"))
    return next((other for other in alike if _as_said(other["answer"]) != _as_said(card["answer"])), {})


def _kind_of_answer(card: Card) -> str:
    asked = ASKS_FOR.search(card["text"].lower()) if card["type"] == "quiz" else None
    kind = (asked[1] or asked[2]) if asked else ""
    return "" if kind in NAMES_NO_KIND else kind


def _hint(moment: Moment) -> str:
    turn = moment.view["turn"] or {}
    argues = _side_of_a_person(moment) is not None
    match moment.phase:
        case "asking" if moment.is_own_card:
            return _("Say your answer to yourself, then check it.")
        case "asking" if turn["reader"] in moment.people:
            return _("You read for a bot. Compare its answer with the card.")
        case "voting" if moment.is_own_card:
            return _("Bots cannot hear you, so compare your answer yourself.")
        case "briefing" if not moment.is_own_card:
            return _("Read the dilemma. The debate starts when you go on.")
        case "debating" if argues:
            return _("Think of your reply. Bots cannot hear it, so they will vote for you.")
        case "debating":
            return _("Read both arguments. You need not wait for the clock.")
        case "talking":
            return _("A real table talks about the card now. Take your time.")
    return ""


def _lines(moment: Moment) -> list[Line]:
    turn = moment.view["turn"] or {}
    if moment.phase == "voting" and moment.is_own_card:
        return [Line(turn["reader"], moment.card["answer"])]
    if moment.phase in {"asking", "voting"} and not moment.is_own_card:
        return [_try(moment)]
    if moment.phase in {"debating", "judging"}:
        return [_argument(moment, side, seat) for side, seat in turn["debaters"].items() if seat not in moment.people]
    return []


def _try(moment: Moment) -> Line:
    seat, right = moment.view["drawer"], _as_said(moment.card["answer"])
    if _knows(moment):
        return Line(seat, right)
    wrong = _as_said(moment.other_card.get("answer", right))
    is_a_first_guess = wrong != right and not moment.view["turn"]["clues_given"]
    return Line(seat, wrong) if is_a_first_guess else Line(seat, own=_("I do not know."))


def _knows(moment: Moment) -> bool:
    return bool(moment.view["turn"]["clues_given"] >= CLUES_NEEDED[moment.view["drawer"]])


def _as_said(answer: str) -> str:
    """Without what a card adds in brackets for its reader."""
    return answer.partition(" (")[0]


def _argument(moment: Moment, side: str, seat: int) -> Line:
    """A position ends with its reason. The bot adds a point that fits any card: some are sound, and some are not."""
    points = (
        _("And if we wait for proof, the people with the least say will pay for it."),
        _("And we can review this in a year. The other choice is harder to undo."),
        _("And everyone I know agrees with me."),
        _("And the other side has not said who would carry the cost."),
        _("And the other side just does not understand the problem."),
    )
    return Line(seat, SENTENCE_END.split(moment.card[f"position_{side}"].strip())[-1], points[seat])


def _cue(moment: Moment) -> Cue | None:
    match moment.phase:
        case "asking":
            return Cue.CLUE if moment.is_own_card else Cue.GO_ON
        case "voting" if moment.is_own_card:
            return Cue.OWN_VERDICT
        case "briefing" | "debating":
            return Cue.GO_ON
    return None


def _move_fields(move: str, moment: Moment) -> dict[str, Any]:
    if move in {"judge", "vote"}:
        return {"right": _knows(moment)}
    if move == "ballot" and (side := _side_of_a_person(moment)):
        return dict.fromkeys(CRITERIA, side)
    return {}


def _side_of_a_person(moment: Moment) -> str | None:
    debaters = (moment.view["turn"] or {}).get("debaters", {})
    return next((side for side, seat in debaters.items() if seat in moment.people), None)


TUTORIAL = Tutorial(
    cards={"quiz": 2, "dilemma": 1},
    settings=_settings,
    opening=_opening,
    other_card=_of_the_same_kind,
    hint=_hint,
    lines=_lines,
    cue=_cue,
    move_fields=_move_fields,
)
