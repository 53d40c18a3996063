"""The tables as a set of migrations leaves them, which need not be as today's models have them."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from accounts.models import Organisation
from installation.backups.archive import BackupError

Migrations = Collection[tuple[str, str]]

LEFT_OUT = {
    *("auth", "contenttypes"),  # Django fills them again
    *("sessions", "accounts.signinlink"),  # they sign people in to one installation only
    *("accounts.cacheentry", "accounts.quotause"),  # short-lived, and the cache would unpickle what a file gave it
    "decks.incident",  # its words must be gone within 30 days, and a backup is kept for longer
}


def applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    applied = sorted(key for key in loader.applied_migrations if key[0] in loader.migrated_apps)
    if not all(key in loader.disk_migrations for key in applied):
        raise BackupError("A newer Followthrough has used this database: run the command with that one.")
    return [key for key in applied if key in loader.graph.nodes]


def models_after(migrations: Migrations) -> list[type[Model]]:
    apps = MigrationLoader(None).graph.make_state(list(migrations)).apps
    return [model for model in apps.get_models(include_auto_created=True) if model._meta.can_migrate(connection)]


def backed_up(migrations: Migrations) -> dict[str, type[Model]]:
    models = {model._meta.label_lower: model for model in models_after(migrations)}
    return {label: models[label] for label in sorted(models) if not is_left_out(label)}


def is_left_out(label: str) -> bool:
    return label in LEFT_OUT or label.partition(".")[0] in LEFT_OUT


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.local_concrete_fields}


def is_set_up() -> bool:
    return Organisation._meta.db_table in connection.introspection.table_names()
