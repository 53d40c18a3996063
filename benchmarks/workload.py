"""The cards and the moves that every system plays."""

import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from games.conduct.cards import asks_whom

Card = dict[str, Any]

STARTER_DECK = Path(__file__).parents[1] / "decks" / "starter" / "conduct.json"
SEATS = 6
ROUND = 2 * SEATS + 4  # the most moves that one card takes
CARDS = 30
OPTIONS = 4
NAMES = ("Amina", "Jonas", "Priya", "Tomás", "Wei", "Olena")

PROSE = """A supplier who has always delivered on time offers your team a free dinner during the week in which bids are
compared while the driver reports that three tents are missing from the warehouse and a village leader asks you to add
his cousin to the distribution list before the donor visits so you must decide whether to sign refuse wait record
explain or call somebody at head office about safety money privacy complaints travel gifts and fair treatment"""


@dataclass(frozen=True)
class Move:
    seat: int
    name: str
    fields: dict[str, Any] = field(default_factory=dict)

    @property
    def is_private(self) -> bool:
        return self.name == "own_answer"


def moves(played: Iterable[Card], seats: int = SEATS) -> Iterator[Move]:
    """They follow from the cards alone, so no client has to read its view."""
    for number, card in enumerate(played):
        drawer, *others = ((number + place) % seats for place in range(seats))
        yield Move(drawer, "draw")
        if card["type"] == "wild":
            yield Move(drawer, "reveal")
            yield from (Move(seat, "vote", {"right": (number + seat) % 3 > 0}) for seat in others)
        else:
            options = [(number + seat // 2) % len(card["options"]) + 1 for seat in range(seats)]
            yield from (Move(seat, "own_answer", {"option": options[seat]}) for seat in (drawer, *others))
            if asks_whom(card):
                yield Move(drawer, "name_contact", {"role": card["contact_role"]})
            yield Move(drawer, "choose", {"option": options[drawer]})
            yield from (Move(seat, "bet", {"option": options[seat], "stake": 2}) for seat in others)
            yield Move(drawer, "reveal")
        yield Move(drawer, "next")


@cache
def starter_cards(count: int | None = None) -> list[Card]:
    """The Code of Conduct starter deck. For a larger deck, its cards come again under other keys."""
    deck = json.loads(STARTER_DECK.read_text(encoding="utf-8"))["cards"]
    return [card | {"key": f"card-{number}"} for number, card in enumerate(islice(cycle(deck), count or len(deck)))]


def cards() -> list[Card]:
    """Made-up scenarios. Their words are shuffled, so that they compress no better than real ones."""
    dice = random.Random(0)

    def words(count: int) -> str:
        return " ".join(dice.sample(PROSE.split(), count)).capitalize() + "."

    return [
        {
            "type": "scenario",
            "key": f"card-{number}",
            "text": words(45),
            "options": [words(12) for _ in range(OPTIONS)],
            "policy_options": [2],
            "guidance": words(45),
            "tags": [("Gifts", "Safety", "Privacy", "Money", "Complaints")[number % 5]],
        }
        for number in range(CARDS)
    ]
