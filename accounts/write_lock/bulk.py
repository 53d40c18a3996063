"""Writing thousands of rows. Django's bulk methods build SQL for each value, and moves would wait for that too."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model


class NewRows:
    """Rows of one model, made ready before the lock is taken. One with no ID of its own does not learn its ID."""

    def __init__(self, rows: Sequence[Model]) -> None:
        self._statement, self._values = "", list[list[Any]]()
        if rows:
            meta = rows[0]._meta
            fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
            columns, marks = ", ".join(_quoted(field.column) for field in fields), ", ".join(["%s"] * len(fields))
            self._statement = f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({marks})"
            self._values = _values(rows, fields, is_new=True)

    def insert(self) -> None:
        _execute(self._statement, self._values)


class ChangedRows:
    """These fields of rows that are all of one model, made ready in the same way."""

    def __init__(self, rows: Collection[Model], names: Sequence[str]) -> None:
        self._statement, self._values = "", list[list[Any]]()
        if rows:
            meta = next(iter(rows))._meta
            fields: list[Any] = [*map(meta.get_field, names), meta.pk]
            *columns, key = (f"{_quoted(field.column)} = %s" for field in fields)
            self._statement = f"UPDATE {_quoted(meta.db_table)} SET {', '.join(columns)} WHERE {key}"
            self._values = _values(rows, fields, is_new=False)

    def update(self) -> None:
        _execute(self._statement, self._values)


def update(rows: Collection[Model], names: Sequence[str]) -> None:
    ChangedRows(rows, names).update()


def _quoted(name: Any) -> str:
    return connection.ops.quote_name(name)


def _values(rows: Collection[Model], fields: list[Any], *, is_new: bool) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return [[field.get_db_prep_save(field.pre_save(row, is_new), database) for field in fields] for row in rows]


def _execute(statement: str, values: list[list[Any]]) -> None:
    if values:
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.executemany(statement, values)
