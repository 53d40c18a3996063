"""Who is looking at a table, and the answers to their moves."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import db
from django.utils import timezone
from django.utils.translation import gettext as _

from sessions import json_bodies
from sessions.models import Device, Player, Table
from sessions.people import devices, presence
from sessions.play import move_rows, writer
from sessions.play.company import LastRead
from sessions.play.scenes import Scene
from sessions.refusals import Conflict, Refusal, not_stored
from sessions.room import granting


@dataclass(frozen=True)
class Reply:
    message: dict[str, Any]  # for the device
    move: writer.MoveResult | None = None  # an ask or a refusal has none


@dataclass(frozen=True)
class Watcher:
    """A device, or a projector."""

    table_id: UUID
    device: Device | None = None
    projector_key: str | None = None  # that it came with, and that may be replaced

    @property
    def device_id(self) -> int | None:
        return self.device.pk if self.device else None

    def is_in(self, scene: Scene) -> bool:
        if self.device is None:
            return self.projector_key in {None, scene.table.projector_key}
        return bool(scene.on_device(self.device.pk))

    def act(self, body: dict[str, Any], last_read: LastRead | None = None) -> Reply:
        """Makes a move, or an ask. The reply comes only once it is stored or refused."""
        ack = {"ack": json_bodies.id_of(body)}
        try:
            json_bodies.check(body)
            if self.device is None:
                raise Conflict("illegal_move")
            if "ask" not in body:
                return Reply(ack, writer.make_move(self.device, body, last_read))
            granting.ask(self.device, body)
        except Refusal as refusal:
            return Reply(ack | refusal.as_json())
        except db.Error as error:
            return Reply(ack | not_stored(error).as_json())
        return Reply(ack)


def find_device(token: str) -> Watcher | None:
    device = devices.with_token(token)
    players = move_rows.instances(Player, device=device.pk, removed=False) if device else []
    return Watcher(players[0].table_id, device) if players else None


def find_screen(token: str) -> Watcher | None:
    if watcher := find_device(token):
        return watcher
    table = Table.objects.filter(projector_key=token).first() if token.isalnum() else None
    return Watcher(table.pk, projector_key=token) if table else None


def device_with_token(token: str) -> Watcher | None:
    """For a request, which also shows that the device is in touch."""
    return _seen(find_device(token))


def screen_with_token(token: str) -> Watcher | None:
    return _seen(find_screen(token))


def _seen(watcher: Watcher | None) -> Watcher | None:
    if watcher and watcher.device:
        with suppress(db.Error):  # with the disk full, it may still look
            presence.seen(watcher.device)
    return watcher


def unknown_token() -> dict[str, str]:
    return {"code": "authentication_failed", "detail": _("This token holds no seat. Join with a code.")}


def server_time() -> int:
    """In milliseconds. Screens count down from it, since phones' clocks are often wrong."""
    return int(timezone.now().timestamp() * 1000)
