"""Each table at a glance, from the projector's view: it holds no secrets."""

import logging
from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.utils import timezone

from games.table.controls import can_play_on
from games.table.events import Outcome, Undone
from games.table.rules import minutes_left
from games.table.state import TALKING, TableState
from sessions.failures import log_failure
from sessions.models import Player, StoredEvent, Table, Workshop
from sessions.people import presence
from sessions.play.scenes import Scene
from sessions.screens.by_table import made_by_table

Entry = dict[str, Any]

MINUTE = timedelta(minutes=1)
LONG_WAIT = 3 * MINUTE

logger = logging.getLogger(__name__)


def of_room(workshop: Workshop, offline: Collection[int] | None = None) -> list[Entry]:
    """A table that cannot be read has an entry too, with no view. `offline` is for a caller that has read it."""
    entries: dict[Table, Entry] = {
        table: {"table": table, "view": None, "seats": []} for table in workshop.tables.all()
    }
    silent = presence.offline_in(workshop) if offline is None else set(offline)
    for table, (entry, state) in made_by_table(workshop, _of_tables).items():
        entries[table] = _just_now(entry, state, silent)
    return list(entries.values())


def _of_tables(scenes: list[Scene]) -> dict[UUID, tuple[Entry, TableState]]:
    played, entries = _cards_played([scene.table for scene in scenes]), {}
    for scene in scenes:
        try:
            entries[scene.table.pk] = _of_table(scene) | {"cards_played": played[scene.table.pk]}, scene.state
        except Exception as error:
            log_failure(logger, f"Table {scene.table.pk} cannot be shown", error)
    return entries


def _of_table(scene: Scene) -> Entry:
    table, state, view = scene.table, scene.state, scene.view_for_screens(None)
    seats = [
        seat | {"number": number, "players": [_of_player(scene, player) for player in scene.on_seat(number)]}
        for number, seat in enumerate(view["seats"])
        if not seat["vacant"]
    ]
    return {
        "table": table,
        "view": view,
        "names": [seat["name"] for seat in view["seats"]],
        "seats": seats,
        "unseated": [_of_player(scene, player) for player in scene.players if player.seat is None],
        "furthest": max((seat["position"] for seat in seats), default=0),
        "length": state.settings.length,
        "has_time_limit": state.ends_at is not None,
        "is_talking": state.phase == TALKING or view["card_ends_at"] is not None,
        "can_play_on": can_play_on(state),
    }


def _just_now(entry: Entry, state: TableState, offline: set[int]) -> Entry:
    """A copy, with what changes while the table does not."""

    def marked(players: list[Entry]) -> list[Entry]:
        return [player | {"offline": player["device"] in offline} for player in players]

    view, now = entry["view"], timezone.now()
    since = entry["table"].waiting_since if view["waiting_for"] else None
    waited = now - (since or now)
    clocks = [since, state.ends_at if state.running else None]
    return entry | {
        "seats": [seat | {"players": marked(seat["players"])} for seat in entry["seats"]],
        "unseated": marked(entry["unseated"]),
        "minutes_waited": waited // MINUTE,
        "minutes_left": minutes_left(state, now),
        "next_minutes": [now + (clock - now) % MINUTE for clock in clocks if clock],  # when those two change
        "needs_help": state.running and (view["too_few_seats"] or waited >= LONG_WAIT),
    }


def _of_player(scene: Scene, player: Player) -> Entry:
    return {
        "id": player.pk,
        "device": player.device_id,
        "name": player.name,
        "part": player.get_part_display(),
        "shares_with": [other.name for other in scene.on_device(player.device_id) if other != player],
    }


def _cards_played(tables: list[Table]) -> Counter[UUID]:
    """By table. They are counted in the database, so no log is read."""
    worth = {name: 1 for name, kind in tables[0].workshop.rules.event_types.items() if issubclass(kind, Outcome)}
    worth[Undone.__name__] = -1
    events = StoredEvent.objects.filter(table__in=tables, type__in=worth).order_by()
    played: Counter[UUID] = Counter()
    for table, name, count in events.values_list("table", "type").annotate(Count("pk")):
        played[table] += worth[name] * count
    return played
