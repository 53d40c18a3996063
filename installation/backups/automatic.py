"""The copy of an SQLite database that is made before it is migrated."""

import sqlite3
import sys
from contextlib import closing
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations import Migration

from decks.models import Incident
from installation.backups import copies, names, schema
from installation.backups.files import written_whole

KEPT = 3


def copy_before_migrating(plan: list[tuple[Migration, bool]], **kwargs: Any) -> None:
    if connection.vendor != "sqlite" or not plan or not schema.is_set_up():
        return
    # Named for the migration, so that one which fails at every start does not push the older copies out.
    migration, backwards = plan[0]
    path = copies.folder() / f"before-{'undoing-' if backwards else ''}{migration}.sqlite3"
    try:
        copies.folder().mkdir(mode=0o700, exist_ok=True)
        with written_whole(path) as partial, closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            connection.connection.backup(copy)
            copy.executescript(
                "PRAGMA journal_mode=OFF; PRAGMA secure_delete=ON"
            )  # a journal would hold what is erased
            _erase_names(copy.cursor())
            _erase_incidents(copy.cursor())
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"The database was not migrated, as it cannot first be copied to {path}: {error}.") from None
    for old in copies.oldest_first()[:-KEPT]:
        old.unlink()
    sys.stderr.write(f"The database is about to be migrated. A copy of it as it was is in {path}\n")


def remove_copies() -> None:
    for copy in (*copies.oldest_first(), *copies.safety_copies()):
        copy.unlink(missing_ok=True)


def _erase_names(cursor: sqlite3.Cursor) -> None:
    if not _has_table(cursor, names.TYPED_TEXTS):
        return
    naming = [(text_id,) for text_id in names.texts_that_name_players(cursor)]
    cursor.executemany(f"UPDATE {names.TYPED_TEXTS} SET text = '' WHERE id = ?", naming)
    for table, columns in names.BLANKED.items():
        for column in columns:
            cursor.execute(f"UPDATE {table} SET {column} = '' WHERE {column} <> ''")


def _erase_incidents(cursor: sqlite3.Cursor) -> None:
    if _has_table(cursor, table := Incident._meta.db_table):
        cursor.execute(f"DELETE FROM {table}")


def _has_table(cursor: sqlite3.Cursor, name: str) -> bool:
    return bool(cursor.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())
