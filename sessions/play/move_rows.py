"""The statements that every move runs, built once. The ORM builds them anew, which was a third of a move's time."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models

from sessions.models import MoveReceipt, StoredEvent, Table

Row = TypeVar("Row", bound=models.Model)
Values = Mapping[str, Any]


def lock(table_id: UUID) -> int:
    """Until the transaction ends. Returns the table's revision."""
    rows = values(Table, "revision", for_update=True, id=table_id)
    if not rows:
        raise Table.DoesNotExist
    return int(rows[0][0])


def values(model: type[models.Model], *names: str, for_update: bool = False, **equal: Any) -> list[tuple[Any, ...]]:
    """As the database gives them, so JSON is still text. A list in `equal` matches any of its items."""
    connection = connections[DEFAULT_DB_ALIAS]
    locking = " FOR UPDATE" if for_update and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_select_sql(model, names, _shape(equal)) + locking, _prepared(model, equal))
        return list(cursor.fetchall())


def instances(model: type[Row], **equal: Any) -> list[Row]:
    """In no order."""
    names = tuple(field.name for field in model._meta.concrete_fields)
    return list(model._default_manager.raw(_select_sql(model, names, _shape(equal)), _prepared(model, equal)))


def get(model: type[Row], **equal: Any) -> Row:
    if found := instances(model, **equal):
        return found[0]
    raise model.DoesNotExist  # type: ignore[attr-defined]


def update(table: models.Model, names: Iterable[str]) -> None:
    model, changed = type(table), {name: getattr(table, name) for name in names}
    _write(_update_sql(model, tuple(changed)), model, changed | {model._meta.pk.name: table.pk})


def insert(model: type[models.Model], **values: Any) -> None:
    _write(_insert_sql(model, tuple(values)), model, values)


def insert_once(model: type[models.Model], **values: Any) -> bool:
    """Returns False if such a row is there already."""
    return _write(f"{_insert_sql(model, tuple(values))} ON CONFLICT DO NOTHING", model, values)


def record_receipt(device_id: int, move_id: str) -> bool:
    """For a move or an ask. Returns False if it has one already. A refusal rolls the receipt back."""
    return insert_once(MoveReceipt, device=device_id, move_id=move_id)


def events_by_id(ids: Collection[int]) -> dict[int, tuple[int, str, str]]:
    """The format, type and JSON of each. The IDs come from the snapshots of tables that the caller has."""
    rows = values(StoredEvent, "id", "format", "type", "data", id=list(ids)) if ids else []
    return {row[0]: row[1:] for row in rows}


def _write(sql: str, model: type[models.Model], given: Values) -> bool:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [_field(model, name).get_db_prep_save(value, connection) for name, value in given.items()])
        return bool(cursor.rowcount)


def _prepared(model: type[models.Model], equal: Values) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        _field(model, name).get_db_prep_value(value, connection)
        for name, given in equal.items()
        for value in (given if isinstance(given, list) else [given])
    ]


def _shape(equal: Values) -> tuple[tuple[str, int], ...]:
    """How many values each field is matched against."""
    return tuple((name, len(given) if isinstance(given, list) else 1) for name, given in equal.items())


@cache
def _select_sql(model: type[models.Model], names: tuple[str, ...], shape: tuple[tuple[str, int], ...]) -> str:
    conditions = " AND ".join(f"{_columns(model, name)} IN ({_places(count) or 'NULL'})" for name, count in shape)
    return f"SELECT {_columns(model, *names)} FROM {model._meta.db_table} WHERE {conditions}"


@cache
def _update_sql(model: type[models.Model], names: tuple[str, ...]) -> str:
    changes = ", ".join(f"{_columns(model, name)} = %s" for name in names)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {_columns(model, model._meta.pk.name)} = %s"


@cache
def _insert_sql(model: type[models.Model], names: tuple[str, ...]) -> str:
    return f"INSERT INTO {model._meta.db_table} ({_columns(model, *names)}) VALUES ({_places(len(names))})"


def _columns(model: type[models.Model], *names: str) -> str:
    return ", ".join(f'"{_field(model, name).column}"' for name in names)


def _places(count: int) -> str:
    return ", ".join(["%s"] * count)


def _field(model: type[models.Model], name: str) -> "models.Field[Any, Any]":
    return cast("models.Field[Any, Any]", model._meta.get_field(name))
