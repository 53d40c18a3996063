"""What a game declares so that a newcomer can learn it alone, at a table of bots."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

Card = Mapping[str, Any]


@dataclass(frozen=True)
class Moment:
    """A tutorial's table just now."""

    view: Mapping[str, Any]  # the projector's
    card: Card  # all of the card on the table: a bot must know an answer to give it
    other_card: Card  # to take a wrong answer from, or empty
    people: Collection[int]  # the seats that no bot has

    @property
    def phase(self) -> str:
        return str(self.view["phase"])

    @property
    def is_own_card(self) -> bool:
        return self.view["drawer"] in self.people


class Cue(StrEnum):
    """What the bots wait for from the newcomer, however long it takes."""

    GO_ON = auto()
    CLUE = auto()  # a bot then calls the newcomer's try not right
    OWN_VERDICT = auto()  # bots cannot hear an answer, so the newcomer says whether it was right


class Line(NamedTuple):
    """What a bot would say aloud: words of a card, its own words, or both."""

    seat: int
    quoted: str = ""
    own: str = ""


@dataclass(frozen=True, kw_only=True)
class Tutorial:
    """With the defaults, the newcomer plays one card and can then open the report."""

    newcomer_starts: bool = True  # or else is second, and sees a turn before taking one
    cards: Mapping[str, int] = field(default_factory=dict)  # how many of each pile it takes to learn the game
    settings: Callable[[Mapping[str, Any]], dict[str, Any]] = lambda agreed: {}  # those that it changes
    opening: Callable[[Sequence[Card]], Sequence[Card]] = lambda cards: ()  # those to put on top
    other_card: Callable[[Card, Sequence[Card]], Card] = lambda card, others: {}  # picks it from the same pile
    hint: Callable[[Moment], str] = lambda moment: ""
    lines: Callable[[Moment], list[Line]] = lambda moment: []
    cue: Callable[[Moment], Cue | None] = lambda moment: None  # a result always waits, so this is for other phases
    move_fields: Callable[[str, Moment], dict[str, Any]] = lambda move, moment: {}  # in place of a bot's dice
