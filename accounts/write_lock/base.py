"""Django's SQLite backend, but writers queue, and a transaction can begin late. Django needs this file's name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, transaction
from django.db.backends.sqlite3 import base

from accounts.write_lock.turns import Turns, turns_at

WRITES = ("INSERT", "UPDATE", "DELETE", "REPLACE")
INNER_TRANSACTION = "SAVEPOINT"  # what it reads must stay true, as in any other transaction


class DatabaseWrapper(base.DatabaseWrapper):
    is_late = False  # its `atomic` block begins a transaction only when one is needed
    makes_moves = False
    turn: Turns | None = None  # while it has one

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._lock_before_writing)

    @property
    def is_in_transaction(self) -> bool:
        return bool(self.connection and self.connection.in_transaction)

    @contextmanager
    def taking_a_turn(self) -> Iterator[None]:
        """If a transaction begins meanwhile, the turn lasts until that ends."""
        if self.turn is None:
            turns = turns_at(str(self.settings_dict["NAME"]))
            if not turns.take(self.settings_dict["OPTIONS"]["timeout"], for_moves=self.makes_moves):
                raise OperationalError("database is locked")
            self.turn = turns
        try:
            yield
        finally:
            if not self.is_in_transaction:
                self._end_turn()

    @contextmanager
    def late_transaction(self) -> Iterator[None]:
        self.ensure_connection()
        self.is_late = True
        with transaction.atomic(self.alias):
            try:
                yield
            finally:
                self.is_late = False  # before the commit's hooks

    @contextmanager
    def late_savepoint(self) -> Iterator[None]:
        """In a late transaction that has not begun. Whatever is not committed at a failure is then this block's."""
        hooks = len(self.run_on_commit)
        try:
            yield
        except BaseException:
            self._rollback()
            self.needs_rollback = False
            del self.run_on_commit[hooks:]
            raise

    def commit_so_far(self) -> None:
        """In a late transaction, which then waits for its next write again. Its hooks wait for its end."""
        self.validate_no_broken_transaction()  # or half of a write that failed would stay
        self._commit()

    def begin_again(self) -> None:
        """After `commit_so_far`. An `atomic` block that is still open can then be rolled back only as far as this."""
        self._begin()
        for savepoint in filter(None, self.savepoint_ids):
            self._savepoint(savepoint)  # type: ignore[attr-defined]

    def _lock_before_writing(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.is_in_transaction or not sql.startswith((*WRITES, INNER_TRANSACTION)):
            return execute(sql, *rest)
        if self.is_late:
            self._begin()
            return execute(sql, *rest)
        with self.taking_a_turn():
            return execute(sql, *rest)

    def _start_transaction_under_autocommit(self) -> None:
        if not (self.is_late or self.is_in_transaction):  # a rehearsal has begun its own
            self._begin()

    def _begin(self) -> None:
        with self.taking_a_turn():
            super()._start_transaction_under_autocommit()  # type: ignore[misc]

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if turn := self.turn:
            self.turn = None
            turn.give_back()
