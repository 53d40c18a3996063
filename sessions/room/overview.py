"""Each table at a glance, from the projector's view: it holds no secrets."""

import logging
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.table.controls import can_play_on
from games.table.rules import minutes_left
from games.table.state import TALKING
from sessions.failures import log_failure
from sessions.models import Player, Table, Workshop
from sessions.people import presence
from sessions.play.scenes import Scene, load_room

LONG_WAIT = timedelta(minutes=3)

logger = logging.getLogger(__name__)


def of_room(workshop: Workshop) -> list[dict[str, Any]]:
    """A table that cannot be read has an entry too, with no view."""
    entries: dict[Table, dict[str, Any]] = {
        table: {"table": table, "view": None, "seats": []} for table in workshop.tables.all()
    }
    for scene in load_room(workshop):
        try:
            entries[scene.table] = _of_table(scene)
        except Exception as error:
            log_failure(logger, f"Table {scene.table.pk} cannot be shown", error)
    return list(entries.values())


def _of_table(scene: Scene) -> dict[str, Any]:
    table, state, view = scene.table, scene.state, scene.view_for_screens(None)
    waited = timezone.now() - table.waiting_since if table.waiting_since and view["waiting_for"] else None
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
        "minutes_waited": int(waited.total_seconds() // 60) if waited else 0,
        "minutes_left": minutes_left(state, timezone.now()),
        "has_time_limit": state.ends_at is not None,
        "needs_help": state.running and (view["too_few_seats"] or bool(waited and waited >= LONG_WAIT)),
        "is_talking": state.phase == TALKING or view["card_ends_at"] is not None,
        "can_play_on": can_play_on(state),
    }


def _of_player(scene: Scene, player: Player) -> dict[str, Any]:
    device = player.device
    return {
        "id": player.pk,
        "name": player.name,
        "part": player.get_part_display(),
        "shares_with": [other.name for other in scene.on_device(device.pk) if other != player],
        "offline": presence.is_offline(device),
    }
