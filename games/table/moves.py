from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, NewType

from games.table.events import Undone

TextId = NewType("TextId", int)
"""Stands for something that a player typed. The words are kept outside the log, where they can be erased."""

RoleId = NewType("RoleId", str)
"""Stands for a role in the organisation's directory."""


class Authority(Enum):
    GAME_MASTER = "game master"
    CLOCK = "clock"


Actor = int | Authority


class IllegalMove(Exception):
    """The move is not possible now. `code` names the reason; the sentence is for `sessions` to choose."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class WrongSettings(IllegalMove):
    pass


class OutOfRange(ValueError):
    def __init__(self, name: str, allowed: range) -> None:
        super().__init__(name)
        self.name = name
        self.allowed = allowed


def require_within(name: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise OutOfRange(name, allowed)


@dataclass(frozen=True)
class Move:
    name: ClassVar[str]


@dataclass(frozen=True)
class Draw(Move):
    name = "draw"


@dataclass(frozen=True)
class Next(Move):
    name = "next"


@dataclass(frozen=True)
class Vote(Move):
    name = "vote"
    right: bool


@dataclass(frozen=True)
class Control(Move):
    """What is done to a table, on the game master's authority or the clock's, rather than played at it."""


@dataclass(frozen=True)
class Join(Control):
    pass


@dataclass(frozen=True)
class AddCard(Control):
    pile: str
    card: int


@dataclass(frozen=True)
class MarkAway(Control):
    seat: int


@dataclass(frozen=True)
class MarkBack(Control):
    seat: int


@dataclass(frozen=True)
class Leave(Control):
    seat: int


@dataclass(frozen=True)
class Pause(Control):
    pass


@dataclass(frozen=True)
class Resume(Control):
    pass


@dataclass(frozen=True)
class Skip(Control):
    pass


@dataclass(frozen=True)
class AddTime(Control):
    minutes: int


@dataclass(frozen=True)
class CallLastCard(Control):
    pass


@dataclass(frozen=True)
class PlayOn(Control):
    pass


@dataclass(frozen=True)
class Undo(Control):
    back_to: Undone


@dataclass(frozen=True)
class End(Control):
    pass


@dataclass(frozen=True)
class Tick(Control):
    pass
