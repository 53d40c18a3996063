"""Making a backup, while the server goes on serving."""

import logging
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.db import DatabaseError, connection, transaction
from django.db.models import BinaryField, Model
from django.utils import timezone

from accounts import audit
from accounts.models import Deed
from accounts.write_lock import transactions
from installation.backups import archive, names, schema
from installation.backups.archive import BackupError, Manifest, StoredTable
from installation.backups.files import written_whole
from sessions import write_ahead_log

logger = logging.getLogger(__name__)


def back_up(path: Path) -> None:
    """Of the database as it is: a backup that is made before an upgrade must not be what applies it."""
    try:
        if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or zipfile.is_zipfile(path))):
            raise BackupError(f"{path} is already there and is not a backup: give another name.")
        if not schema.is_set_up():
            raise BackupError("There is nothing to back up: this installation has never been started.")
        with written_whole(path) as partial:
            write(partial)
    except OSError as error:
        raise BackupError(f"The backup cannot be written to {path}: {error.strerror}.") from None
    note_that_it_is_made()


def write(target: Path | IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as file, _snapshot():
        _write(file)


def note_that_it_is_made() -> None:
    try:
        transaction.on_commit(write_ahead_log.empty)  # a workshop that ended meanwhile could not
        audit.record_everywhere(Deed.BACKED_UP)
    except DatabaseError:  # a full disk is a good reason to want a backup
        logger.warning("The backup is complete, but the audit log could not be written to.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees the same moment, and no writer waits."""
    if connection.vendor == "sqlite":
        with transactions.one_moment():
            yield
    elif connection.in_atomic_block:  # a restore
        yield
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _write(file: zipfile.ZipFile) -> None:
    made_at, migrations = timezone.now().isoformat(), schema.applied_migrations()
    tables = {
        label: StoredTable(list(schema.fields_of(model)), archive.write_rows(file, label, _rows(model)))
        for label, model in schema.backed_up(migrations).items()
    }
    archive.write_manifest(file, Manifest(made_at, archive.key_mark(), migrations, tables))


def _rows(model: type[Model]) -> Iterator[list[Any]]:
    table, fields = model._meta.db_table, schema.fields_of(model)
    blanks = dict.fromkeys(names.BLANKED.get(table, ()), "")
    with connection.cursor() as cursor:
        naming = names.texts_that_name_players(cursor) if table == names.TYPED_TEXTS else set()
    at_once = 1 if any(isinstance(field, BinaryField) for field in fields.values()) else 200
    # By key, since the order in which rows were stored would say who answered or wrote first.
    for row in model._base_manager.order_by(model._meta.pk.attname).values(*fields).iterator(at_once):
        row |= blanks | ({"text": ""} if row.get("id") in naming else {})
        yield [row[column] for column in fields]
