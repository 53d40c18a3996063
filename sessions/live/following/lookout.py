"""Reads the revisions that a process's open pages follow, once for them all.

It asks the database in rounds, and listens to no announcement. So a move pays nothing for it, a burst of moves is one
change, and every process learns of it whether Redis is up or not.
"""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from sessions.failures import log_failure
from sessions.live.database import in_database
from sessions.live.following.subjects import SUBJECTS, Revisions, Subject
from sessions.live.following.tickets import Ticket

SECONDS_BETWEEN_ROUNDS = 0.5
SECONDS_TO_REMEMBER = 10  # what was asked about: a page that polls will ask again
SECONDS_BETWEEN_PHONES = 0.015  # about what it takes to answer one, so that no queue builds up before a move

Key = tuple[str, str]

logger = logging.getLogger(__name__)


class Reading(NamedTuple):
    revision: str
    began: float


class Lookout:
    def __init__(self) -> None:
        self._asked_at: dict[Key, float] = {}
        self._readings: dict[Key, Reading] = {}
        self._waiting: dict[asyncio.Event, Ticket] = {}
        self._round_over = asyncio.Event()
        self._next_phone = asyncio.Lock()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)
            await self.do_round()

    async def do_round(self) -> None:
        try:
            for name, ids in self._due().items():
                began = time.time()
                revisions = await in_database(SUBJECTS[name].read, *ids)
                self._readings |= {key: Reading(revision, began) for key, revision in revisions.items()}
        except Exception as error:
            log_failure(logger, "What the open pages show could not be compared", error)
        for gone_stale, ticket in self._waiting.items():
            if self._is_stale(ticket):
                gone_stale.set()
        self._round_over.set()
        self._round_over = asyncio.Event()

    async def is_stale(self, ticket: Ticket) -> bool:
        """From memory, unless this process has not been following it."""
        self._asked_at |= dict.fromkeys(ticket.revisions, time.time())
        if not ticket.revisions.keys() <= self._readings.keys():
            await self._round_over.wait()
        return self._is_stale(ticket)

    async def until_stale(self, ticket: Ticket) -> None:
        gone_stale = asyncio.Event()
        self._waiting[gone_stale] = ticket
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(gone_stale.wait(), ticket.ends - time.time())
        finally:
            del self._waiting[gone_stale]
        if ticket.is_in_a_crowd:
            async with self._next_phone:  # a queue, and no timetable: each heartbeat cancels a wait, and begins another
                await asyncio.sleep(SECONDS_BETWEEN_PHONES)

    def lately(self, subject: Subject, key: UUID) -> Revisions:
        """For a crowd's view, on any thread. It may be a round behind, and then the next round calls the page back."""
        reading = self._readings.get((subject.name, str(key)))
        if reading and 0 <= time.time() - reading.began < 2 * SECONDS_BETWEEN_ROUNDS:
            return {(subject.name, str(key)): reading.revision}
        return subject.read(key)

    def _is_stale(self, ticket: Ticket) -> bool:
        """A reading from before the ticket says nothing: the page may be ahead of it."""
        return any(
            (reading := self._readings.get(key)) and reading.revision != shown and reading.began > ticket.issued
            for key, shown in ticket.revisions.items()
        )

    def _due(self) -> dict[str, list[str]]:
        """The IDs to read, by subject. Whatever nobody follows any more is forgotten."""
        now = time.time()
        for ticket in self._waiting.values():
            self._asked_at |= dict.fromkeys(ticket.revisions, now)
        self._asked_at = {key: at for key, at in self._asked_at.items() if now - at < SECONDS_TO_REMEMBER}
        self._readings = {key: reading for key, reading in self._readings.items() if key in self._asked_at}
        due = defaultdict(list)
        for name, key in self._asked_at:
            last = self._readings.get((name, key))
            if name in SUBJECTS and (last is None or abs(now - last.began) >= SUBJECTS[name].seconds_between_reads):
                due[name].append(key)
        return due


lookout = Lookout()
