"""Adapters for `sessions.workshops` in release 0.1, which kept less time around play than set-up does today."""

from typing import Any

from games.protocol import Game
from games.table.settings import NamedBoard
from sessions.set_up.proposals import board_for

MINUTES_AROUND_PLAY = 15


def propose(rules: Game[Any], class_minutes: int, seats: int) -> tuple[NamedBoard, int]:
    minutes = max(class_minutes - MINUTES_AROUND_PLAY, class_minutes // 2)
    return board_for(rules, minutes, seats), minutes
