"""The queue for the write lock, among the threads of one process.

SQLite's own waiters sleep for up to 100 ms between tries. So whoever writes again at once can keep them out for good.
"""

import time
from collections import deque
from functools import cache
from threading import Condition


class Turns:
    """Moves and all other writers have a line each, and the lines take turns. So a move waits for one other."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._lines: dict[bool, deque[object]] = {True: deque(), False: deque()}
        self._is_taken = self._last_was_a_move = False
        self._taken_at = 0.0

    @property
    def is_wanted(self) -> bool:
        return any(self._lines.values())

    @property
    def seconds_held(self) -> float:
        return time.monotonic() - self._taken_at

    def take(self, timeout: float, *, for_moves: bool) -> bool:
        with self._changed:
            self._lines[for_moves].append(ticket := object())
            try:
                if not self._changed.wait_for(lambda: not self._is_taken and self._next() is ticket, timeout):
                    return False
                self._is_taken, self._last_was_a_move, self._taken_at = True, for_moves, time.monotonic()
                return True
            finally:
                self._lines[for_moves].remove(ticket)
                self._changed.notify_all()

    def give_back(self) -> None:
        with self._changed:
            self._is_taken = False
            self._changed.notify_all()

    def _next(self) -> object:
        return (self._lines[not self._last_was_a_move] or self._lines[self._last_was_a_move])[0]


@cache
def turns_at(database: str) -> Turns:
    return Turns()
