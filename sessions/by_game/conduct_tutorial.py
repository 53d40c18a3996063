"""A newcomer bets on a bot's scenario, and then plays one that asks whom to call."""

from collections.abc import Mapping, Sequence
from itertools import filterfalse
from typing import Any

from django.utils.translation import gettext as _

from decks.cards.wording import plain
from sessions.by_game.tutorial import Card, Cue, Line, Moment, Tutorial

SHORTEST_BOARD = 10  # so that nobody wins before the newcomer's turn


def _settings(agreed: Mapping[str, Any]) -> dict[str, Any]:
    return {"length": max(agreed["length"] or 0, SHORTEST_BOARD), "minutes": None}


def _opening(cards: Sequence[Card]) -> Sequence[Card]:
    scenarios = [card for card in cards if card["type"] == "scenario"]
    scenarios.sort(key=lambda card: (bool(card.get("sensitive")), not card.get("policy_options")))
    if not scenarios:
        return ()
    own = next(filter(_asks_whom, scenarios), scenarios[0])
    simplest_first = (*filterfalse(_asks_whom, scenarios), *scenarios, *cards)
    of_a_bot = next((card for card in simplest_first if card is not own), None)
    return (of_a_bot, own) if of_a_bot else ()


def _asks_whom(card: Card) -> bool:
    return any(plain(text) != text for text in (card["text"], *card["options"]))


def _hint(moment: Moment) -> str:
    match moment.phase, moment.is_own_card:
        case "naming", True:
            return _("This card asks whom you would call. The report shows whether people know.")
        case "betting", False:
            return _("The bot has chosen. Guess its choice, and bet on it.")
        case "choosing", True:
            return _("Choose, and the bots will bet on your choice.")
        case "voting", True:
            return _("Bots cannot hear you, so compare your answer yourself.")
        case "talking", _is_own:
            return _("A real table talks about the card now. Take your time.")
    return ""


def _lines(moment: Moment) -> list[Line]:
    if moment.phase == "voting" and not moment.is_own_card:
        return [Line(moment.view["drawer"], own=_("I would ask my line manager."))]
    return []


TUTORIAL = Tutorial(
    newcomer_starts=False,
    cards={"conduct": 2},
    settings=_settings,
    opening=_opening,
    hint=_hint,
    lines=_lines,
    cue=lambda moment: Cue.OWN_VERDICT if moment.phase == "voting" and moment.is_own_card else None,
)
