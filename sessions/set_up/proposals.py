"""The tables, board and time limit that suit so many people for so long."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from games.protocol import Game
from games.table.settings import NamedBoard
from sessions.by_game.catalogue import PROFILES
from sessions.set_up.workshops import LENGTHS, TABLE_COUNTS

STEPS_A_MINUTE = 0.4  # where the length is set freely


@dataclass(frozen=True)
class Proposal:
    tables: int
    minutes: int
    length: int
    board: str | None = None


def proposal_for(rules: Game[Any], people: int, whole_minutes: int) -> Proposal:
    tables = tables_for(rules, people)
    minutes = _minutes_of_play(rules, whole_minutes)
    if rules.board_sizes:
        size = board_for(rules, minutes, seats_at_a_table(rules, people, tables))
        return Proposal(tables, minutes, size.settings["length"], size.name)
    return Proposal(tables, minutes, _nearest(LENGTHS, round(minutes * STEPS_A_MINUTE)))


def usual_seats(rules: Game[Any]) -> int:
    """One short of a full table, so that a latecomer finds a seat."""
    return _nearest(rules.seat_limits, rules.seat_limits[-1] - 1)


def tables_for(rules: Game[Any], people: int) -> int:
    fewest = ceil(people / rules.seat_limits[-1])
    return _nearest(TABLE_COUNTS, max(fewest, round(people / usual_seats(rules))))


def seats_at_a_table(rules: Game[Any], people: int, tables: int) -> int:
    """At the fullest one, which takes longest."""
    return _nearest(rules.seat_limits, ceil(people / tables))


def board_for(rules: Game[Any], minutes: int, seats: int) -> NamedBoard:
    """The largest that usually fits so many minutes of play."""
    fitting = [size for size in rules.board_sizes if size.minutes[seats] <= minutes]
    return fitting[-1] if fitting else rules.board_sizes[0]


def _minutes_of_play(rules: Game[Any], whole_minutes: int) -> int:
    return max(whole_minutes - PROFILES[rules.name].minutes_around_play, whole_minutes // 2)


def _nearest(allowed: range, wanted: int) -> int:
    return min(max(wanted, allowed[0]), allowed[-1])
