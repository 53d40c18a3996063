"""Events record results, never intentions, so a log replays the same after a rule changes.

A class's name and fields are the stored format: add to them with defaults, and rename nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from games.table.settings import TableSettings
from games.table.state import Advance, Pile


@dataclass(frozen=True)
class Event:
    opens_step: ClassVar[bool] = False  # puts a new question to the table, so earlier moves are stale


@dataclass(frozen=True)
class Outcome(Event):
    """Resolves the card on the table, and holds all that a report may read about it."""

    opens_step = True
    card: int
    drawer: int


@dataclass(frozen=True)
class Dealt(Event):
    """What a game's rules need to know of all the cards. Its state keeps each field, unchanged, under the same name.

    So a snapshot can refer to this event, and need not hold something as large as the deck.
    """


@dataclass(frozen=True)
class SeatJoined(Event):
    pass


@dataclass(frozen=True)
class SeatRemoved(Event):
    """Only in the lobby, where the seats after it can still move up."""

    seat: int


@dataclass(frozen=True)
class SeatVacated(Event):
    seat: int


@dataclass(frozen=True)
class SeatRetaken(Event):
    seat: int


@dataclass(frozen=True)
class SeatWentAway(Event):
    seat: int


@dataclass(frozen=True)
class SeatCameBack(Event):
    seat: int


@dataclass(frozen=True)
class Started(Event):
    opens_step = True
    settings: TableSettings
    seeds: Mapping[str, int]
    first_seat: int
    ends_at: datetime | None


@dataclass(frozen=True)
class PileFilled(Event):
    pile: str
    cards: tuple[int, ...]


@dataclass(frozen=True)
class CardAdded(Event):
    """A card that the table wrote goes on top of a pile."""

    pile: str
    card: int


@dataclass(frozen=True)
class CardDrawn(Event):
    opens_step = True
    pile: str
    card: int
    seat: int


@dataclass(frozen=True)
class VoteCast(Event):
    seat: int
    right: bool


@dataclass(frozen=True)
class PiecesMoved(Event):
    advances: tuple[Advance, ...]


@dataclass(frozen=True)
class FinishReached(Event):
    seats: tuple[int, ...]


@dataclass(frozen=True)
class ExtraDrawOwed(Event):
    seat: int


@dataclass(frozen=True)
class ExtraDrawDropped(Event):
    pass


@dataclass(frozen=True)
class CardClosed(Event):
    """The card leaves the table, resolved or not."""

    opens_step = True


@dataclass(frozen=True)
class CardPassed(Event):
    """Its drawer draws another. Who wanted that is not recorded."""

    opens_step = True


@dataclass(frozen=True)
class TurnPassed(Event):
    opens_step = True
    seat: int


@dataclass(frozen=True)
class Paused(Event):
    at: datetime


@dataclass(frozen=True)
class Resumed(Event):
    at: datetime


@dataclass(frozen=True)
class TimeAdded(Event):
    ends_at: datetime | None  # none, when a game with no time limit goes on after its last card was called


@dataclass(frozen=True)
class PlayedOn(Event):
    opens_step = True


@dataclass(frozen=True)
class Reopened(Event):
    """A game that ended on time is given more, so it has no winners yet."""

    opens_step = True


@dataclass(frozen=True)
class TimeRanOut(Event):
    pass


@dataclass(frozen=True)
class LastCardCalled(Event):
    """The game master says that time is up. The clock runs on, in case the call is taken back."""


@dataclass(frozen=True)
class CardTimeRanOut(Event):
    opens_step = True


@dataclass(frozen=True)
class Undone(Event):
    """Takes back the last outcome that still stands, and any card drawn since."""

    opens_step = True
    positions: tuple[int, ...]
    piles: Mapping[str, Pile]
    active: int
    extra_drawer: int | None
    winners: tuple[int, ...] = ()


@dataclass(frozen=True)
class GameEnded(Event):
    opens_step = True
    winners: tuple[int, ...]


EVENTS: tuple[type[Event], ...] = (
    SeatJoined,
    SeatRemoved,
    SeatVacated,
    SeatRetaken,
    SeatWentAway,
    SeatCameBack,
    Started,
    PileFilled,
    CardAdded,
    CardDrawn,
    VoteCast,
    PiecesMoved,
    FinishReached,
    ExtraDrawOwed,
    ExtraDrawDropped,
    CardClosed,
    CardPassed,
    TurnPassed,
    Paused,
    Resumed,
    TimeAdded,
    PlayedOn,
    Reopened,
    TimeRanOut,
    LastCardCalled,
    CardTimeRanOut,
    Undone,
    GameEnded,
)
