"""Doing a job only to see what comes of it. On SQLite that needs no lock, however much the job writes."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction
from django.db.models import Field

from accounts.write_lock.transactions import one_moment

WRITTEN_TABLE = re.compile(r'(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "(\w+)"')
FOREIGN_KEY = re.compile(r' REFERENCES "\w+" \("\w+"\) DEFERRABLE INITIALLY DEFERRED')  # checked only by a commit


@contextmanager
def rehearsal(*unread: "Field[Any, Any]") -> Iterator[None]:
    """A transaction that is always rolled back. The `unread` columns are too large to copy, and seem empty."""
    with _on_copies(unread) if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def _on_copies(unread: tuple["Field[Any, Any]", ...]) -> Iterator[None]:
    """Before its first write, a table is hidden behind a temporary copy of the same name."""

    def copy_first(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if (written := WRITTEN_TABLE.match(sql)) and not _has_copy(written[1]):
            _copy(written[1], {field.column for field in unread if field.model._meta.db_table == written[1]})
        return execute(sql, *rest)

    with one_moment(), connection.execute_wrapper(copy_first):
        yield


def _has_copy(table: str) -> bool:
    return bool(connection.connection.execute("SELECT 1 FROM sqlite_temp_master WHERE name = ?", [table]).fetchall())


def _copy(table: str, emptied: set[str | None]) -> None:
    execute = connection.connection.execute
    schema = "SELECT sql FROM main.sqlite_master WHERE tbl_name = ? AND sql NOT NULL ORDER BY type = 'index'"
    for (statement,) in execute(schema, [table]).fetchall():
        execute(re.sub(r"^(CREATE [A-Z ]+)", r"\1temp.", FOREIGN_KEY.sub("", statement)))
    names = [name for (name,) in execute("SELECT name FROM pragma_table_info(?)", [table])]
    columns = ", ".join("x''" if name in emptied else f'"{name}"' for name in names)
    execute(f'INSERT INTO temp."{table}" SELECT {columns} FROM main."{table}"')
