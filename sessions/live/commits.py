"""Moves that arrive while the disk is busy wait for it together, and share one commit."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django import db
from django.db import connection, transaction
from django.utils import translation

from sessions.live.database import IS_POOLED, in_database, in_language

Result = TypeVar("Result")

MOST_TOGETHER = 16  # the first of them is acknowledged only after the last


@dataclass(frozen=True)
class Waiting:
    job: Callable[[], Any]
    done: asyncio.Future[Any]


class Commits:
    def __init__(self) -> None:
        self._waiting: list[Waiting] = []
        self._worker: asyncio.Task[None] | None = None

    async def store(self, job: Callable[[], Result]) -> Result:
        """Returns once what the job wrote is on disk. It runs again if another's fault undid it."""
        if IS_POOLED:  # PostgreSQL groups commits itself, and would deadlock over tables locked in any order
            return await in_database(job)
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(Waiting(partial(in_language, translation.get_language(), job), done))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await done

    async def _work(self) -> None:
        while group := self._waiting[:MOST_TOGETHER]:
            del self._waiting[:MOST_TOGETHER]
            outcomes = await in_database(run_together, [each.job for each in group])
            for each, outcome in zip(group, outcomes, strict=True):
                if not each.done.cancelled():
                    (each.done.set_exception if isinstance(outcome, Exception) else each.done.set_result)(outcome)


def run_together(jobs: list[Callable[[], Result]]) -> list[Result | Exception]:
    """Each job's own transaction becomes a savepoint. After any fault, each is run again alone."""
    if len(jobs) > 1:
        with suppress(Exception), transaction.atomic():
            return [_while_whole(job) for job in jobs]
    return [_outcome_of(job) for job in jobs]


def _while_whole(job: Callable[[], Result]) -> Result:
    """A job answers a full disk with a refusal, but by then SQLite has undone the jobs before it too."""
    result = job()
    if transaction.get_rollback() or not connection.connection.in_transaction:
        raise db.OperationalError("The transaction was rolled back.")
    return result


def _outcome_of(job: Callable[[], Result]) -> Result | Exception:
    try:
        return job()
    except Exception as error:
        return error


commits = Commits()
