"""Transactions that leave slow work outside the write lock. On PostgreSQL they are plain ones: it locks only rows."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from threading import RLock
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from accounts.write_lock.base import DatabaseWrapper

Result = TypeVar("Result")
P = ParamSpec("P")
Item = TypeVar("Item")
Query = tuple[str, Any]

LONGEST_TURN = 0.02  # seconds, for a job that can give way
LONGEST_REST = 0.05  # or a queue of moves would get only one turn between two of its own
TRIES = 2  # before the work is done under the lock after all

_names: WeakValueDictionary[str, Any] = WeakValueDictionary()
_naming = RLock()


def unlocked() -> DatabaseWrapper | None:
    """SQLite's connection, unless it is in a transaction or other processes serve too."""
    database = connections[DEFAULT_DB_ALIAS]
    is_free = isinstance(database, DatabaseWrapper) and not (database.is_in_transaction or settings.REDIS_URL)
    return database if is_free else None  # type: ignore[return-value]


@contextmanager
def late(name: str) -> Iterator[None]:
    """Like `atomic`, but the lock is taken at the first write or inner transaction.

    Until then, each query sees the newest data, as it does on PostgreSQL. Blocks of one name take turns, in place of
    the row lock that they take there.
    """
    database = unlocked()
    if database is None:
        with transaction.atomic(), _without_giving_way():
            yield
    else:
        with _lock_called(name), database.late_savepoint() if database.is_late else database.late_transaction():
            yield


def repeatable(job: Callable[P, Result]) -> Callable[P, Result]:
    """Like `@atomic`, for a job that may `give_way`. Only one request at a time runs it."""

    @wraps(job)
    def run(*args: P.args, **kwargs: P.kwargs) -> Result:
        with late(job.__module__), transaction.atomic():
            return job(*args, **kwargs)

    return run


def give_way() -> None:
    """In a `late` block, commits what is done so far if someone waits. The job must be repeatable from here."""
    database = _holding_late()
    if database and database.turn and database.turn.is_wanted and (held := database.turn.seconds_held) > LONGEST_TURN:
        database.commit_so_far()
        time.sleep(min(held, LONGEST_REST))
        database.begin_again()


def in_turns(items: Iterable[Item]) -> Iterator[Item]:
    """Gives way before each."""
    for item in items:
        give_way()
        yield item


def let_go() -> None:
    """Like `give_way`, but before slow work: the lock is not taken again until it is needed."""
    if (database := _holding_late()) and not database.savepoint_ids:
        database.commit_so_far()


def without_the_lock(job: Callable[[], object]) -> None:
    """After a `late` block's commit, or else now."""
    if _holding_late():
        transaction.on_commit(job)
    else:
        job()


@contextmanager
def worked_out(work: Callable[[], Result], lock: Callable[[], object] = lambda: None) -> Iterator[Result]:
    """A transaction, with what `work` gives after `lock`. `work` must only read, and must not keep rows between calls.

    SQLite ignores row locks. There both are done before the write lock is taken, and the answer stands if their
    queries still get the same rows.
    """
    for _try in range(TRIES if unlocked() else 0):
        with _watching_reads() as reads:
            lock()
            result = work()
        with transaction.atomic():
            if all(_rows(*query) == rows for query, rows in reads):
                yield result
                return
        let_go()  # it has written nothing
    with transaction.atomic():
        lock()
        yield work()


@contextmanager
def one_moment() -> Iterator[None]:
    """On SQLite, every query sees the same moment, and no writer waits. Nothing may be written to the database."""
    connection.ensure_connection()
    if connection.connection.in_transaction:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.connection.rollback()


@contextmanager
def _without_giving_way() -> Iterator[None]:
    """A job inside someone else's transaction must not commit that."""
    if database := _holding_late():
        database.is_late = False
    try:
        yield
    finally:
        if database:
            database.is_late = True


def _holding_late() -> DatabaseWrapper | None:
    database = connections[DEFAULT_DB_ALIAS]
    return database if isinstance(database, DatabaseWrapper) and database.is_late and database.turn else None


@contextmanager
def _watching_reads() -> Iterator[list[tuple[Query, list[Any]]]]:
    def watch(execute: Callable[..., Any], sql: str, params: Any, *rest: Any) -> Any:
        assert sql.startswith("SELECT"), "The work must only read."
        reads.append(((sql, params), _rows(sql, params)))
        return execute(sql, params, *rest)

    reads: list[tuple[Query, list[Any]]] = []
    with connection.execute_wrapper(watch):
        yield reads


def _rows(sql: str, params: Any) -> list[Any]:
    """As they are stored, which is far quicker than making objects of them."""
    return list(connection.create_cursor().execute(sql, params))


def _lock_called(name: str) -> Any:
    with _naming:
        return _names.setdefault(name, RLock())
