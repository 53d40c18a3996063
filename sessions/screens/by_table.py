"""Keeps what a page of the whole room made of each table, so that a move costs it one table and not fifty."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Prefetch, prefetch_related_objects
from django.utils.translation import get_language

from decks.cards.translations import player_reads
from sessions.models import Table, Workshop
from sessions.play.scenes import Scene, load_room

Made = TypeVar("Made")

ROOMS_KEPT = 64


class Kept(NamedTuple):
    as_of: tuple[int, datetime | None]
    made: Any


def fetch_tables(workshop: Workshop) -> None:
    """For `workshop.tables.all()`, without their games."""
    prefetch_related_objects([workshop], Prefetch("tables", Table.objects.defer("snapshot")))


def made_by_table(workshop: Workshop, make: Callable[[list[Scene]], dict[UUID, Made]]) -> dict[Table, Made]:
    """`make` is given the tables that have changed, and must not use the time. One that cannot be read is left out."""
    kept = _shelf(workshop.pk, make, get_language(), player_reads())
    tables = list(workshop.tables.all())
    current = {table.pk: had.made for table in tables if (had := kept.get(table.pk)) and had.as_of == _as_of(table)}
    if changed := [table.pk for table in tables if table.pk not in current]:
        scenes = load_room(workshop, changed)
        current |= (made := make(scenes) if scenes else {})
        kept |= {pk: Kept(_as_of(scene.table), made[pk]) for scene in scenes if (pk := scene.table.pk) in made}
    return {table: current[table.pk] for table in tables if table.pk in current}


def _as_of(table: Table) -> tuple[int, datetime | None]:
    return table.version, table.moved_at  # a database that was restored counts the same versions again


@lru_cache(maxsize=ROOMS_KEPT)
def _shelf(*key: object) -> dict[UUID, Kept]:
    return {}
