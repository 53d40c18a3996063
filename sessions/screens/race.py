"""The room's screen: a race of all tables' pieces.

A lane is built from names and places alone, so its template has no choice, answer or card to show.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import ceil
from statistics import median_high
from uuid import UUID

from django.db.models import Count

from games.table.events import Outcome
from games.table.state import LOBBY, OVER, TALKING
from sessions.models import StoredEvent, Workshop
from sessions.play import storage
from sessions.play.scenes import Scene
from sessions.screens.by_table import made_by_table

STEPS_OF_AN_OPEN_TRACK = 20  # with no finish, the track grows by this much when a piece reaches its end
LANES_IN_A_COLUMN = (12, 13, 17)  # at most, with one, two and three columns
TABLES_WITH_NAMES = 2  # in a room with more, a piece has only its initial


@dataclass(frozen=True)
class Runner:
    seat: int
    position: int


@dataclass(frozen=True)
class Lane:
    number: int
    label: str
    names: list[str]  # by seat
    runners: list[Runner]
    winners: list[int]
    people: int
    has_started: bool
    is_over: bool
    is_revealing: bool
    is_paused: bool
    paused_minutes_left: int | None
    time_is_up: bool
    ends_at: datetime | None
    card_ends_at: datetime | None
    message: str
    cards_talked_over: int


@dataclass(frozen=True)
class Race:
    tables: list[Lane]
    finish: int | None
    message: str
    cards_talked_over: int

    @property
    def has_started(self) -> bool:
        return any(table.has_started for table in self.tables)

    @property
    def people(self) -> int:
        return sum(table.people for table in self.tables)

    @cached_property
    def lanes(self) -> list[Lane]:
        return [table for table in self.tables if table.runners]

    @cached_property
    def columns(self) -> int:
        fitting = (count for count, most in enumerate(LANES_IN_A_COLUMN, 1) if len(self.lanes) <= count * most)
        return next(fitting, len(LANES_IN_A_COLUMN))

    @property
    def rows(self) -> int:
        return ceil(len(self.lanes) / self.columns)

    @property
    def most_runners(self) -> int:
        return max((len(lane.runners) for lane in self.tables), default=0)

    @cached_property
    def shows_names(self) -> bool:
        return len(self.lanes) <= TABLES_WITH_NAMES

    @cached_property
    def steps(self) -> int:
        furthest = max((runner.position for lane in self.tables for runner in lane.runners), default=0)
        return self.finish or (furthest // STEPS_OF_AN_OPEN_TRACK + 1) * STEPS_OF_AN_OPEN_TRACK

    @cached_property
    def halfway(self) -> float:
        return self.steps / 2

    @cached_property
    def layout(self) -> str:
        """All that a lane's HTML takes from the rest of the race."""
        return f"{self.columns} {self.shows_names} {self.halfway} {self.finish} {self.is_paused}"

    @property
    def won(self) -> list[Lane]:
        return [table for table in self.tables if table.winners]

    @cached_property
    def is_paused(self) -> bool:
        return bool(self._playing) and all(table.is_paused for table in self._playing)

    @property
    def paused_minutes_left(self) -> int | None:
        minutes = [table.paused_minutes_left for table in self._playing if table.paused_minutes_left is not None]
        return median_high(minutes) if minutes else None

    @property
    def time_is_up(self) -> bool:
        return bool(self._playing) and all(table.time_is_up for table in self._playing)

    @property
    def ends_at(self) -> datetime | None:
        """For most tables. One that started late, or was given more time, does not set the room's clock."""
        running = [table for table in self._playing if not table.is_paused and not table.time_is_up]
        ends = [table.ends_at for table in running if table.ends_at]
        return sorted(ends)[len(ends) // 2] if ends else None

    @property
    def _playing(self) -> list[Lane]:
        return [table for table in self.tables if table.has_started and not table.is_over]


def race_of(workshop: Workshop) -> Race:
    """A table that cannot be read has no lane."""
    lanes = list(made_by_table(workshop, _lanes).values())
    return Race(
        tables=lanes,
        finish=storage.settings_of(workshop).length,
        message=_message_to_room([lane.message for lane in lanes]),
        cards_talked_over=sum(lane.cards_talked_over for lane in lanes),
    )


def _lanes(scenes: list[Scene]) -> dict[UUID, Lane]:
    outcomes = [kind.__name__ for kind in scenes[0].table.workshop.rules.events if issubclass(kind, Outcome)]
    events = StoredEvent.objects.filter(table__in=[scene.table for scene in scenes], type__in=outcomes).order_by()
    cards = dict(events.values_list("table").annotate(Count("pk")))
    return {scene.table.pk: _lane(scene, cards.get(scene.table.pk, 0)) for scene in scenes}


def _lane(scene: Scene, cards_talked_over: int) -> Lane:
    view = scene.table.workshop.rules.view(scene.state, None)
    return Lane(
        number=scene.table.number,
        label=str(scene.table),
        names=[scene.name_of(number) for number in range(len(view.seats))],
        runners=[Runner(number, seat.position) for number, seat in enumerate(view.seats) if not seat.vacant],
        winners=scene.crowned,
        people=len(scene.players),
        has_started=view.phase != LOBBY,
        is_over=view.phase == OVER,
        is_revealing=view.phase == TALKING,
        is_paused=view.paused,
        paused_minutes_left=view.paused_minutes_left,
        time_is_up=view.time_is_up,
        ends_at=view.ends_at,
        card_ends_at=view.card_ends_at,
        message=scene.table.message,
        cards_talked_over=cards_talked_over,
    )


def _message_to_room(messages: list[str]) -> str:
    """The one that most tables show. One that went to a single table is not for the whole room."""
    return next((message for message, tables in Counter(messages).items() if tables > len(messages) / 2), "")
