"""The only writer of game state."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.table.events import Event
from games.table.moves import Authority, Control, TextId, Tick
from games.table.state import TableState
from games.table.views import OWN_ANSWER
from sessions import refusals
from sessions.models import Device, Player, Table
from sessions.play import limits, move_bodies, move_rows, private_answers, storage
from sessions.play.announcements import announce_on_commit
from sessions.play.company import LastRead, holder_among
from sessions.play.directories import directory_of
from sessions.refusals import Conflict


@dataclass(frozen=True)
class Applied:
    """The move is stored. It took the table one revision further, to this."""

    table: Table
    state: TableState
    typed: dict[int, str]  # the texts that came with it, by their IDs
    asked: set[int]  # the player, if it was their private answer
    is_from_shared_device: bool  # whose holder may have changed too


@dataclass(frozen=True)
class Repeated:
    """A move with this ID was applied before, so this one was not."""


MoveResult = Applied | Repeated


class OpenTable:
    """A table whose row is locked, with its state."""

    def __init__(self, table: Table, last_read: LastRead | None = None) -> None:
        self.table = table
        self.last_read = last_read  # only if it was still true at the moment of locking
        self.game = table.workshop.rules
        self.state = last_read.state if last_read else storage.state_of(table)
        self.now = timezone.now()
        self.changed = False
        self.changed_quietly = False  # with no new version, which every screen would see
        self.is_plain_move = False
        self.texts: dict[int, str] = {}
        self._before = self.state
        self._new_events: dict[int, Event] = {}

    def control(self, move: Control, actor: Authority = Authority.GAME_MASTER) -> None:
        self.record(self.game.decide(self.state, actor, move, self.now))

    def record(self, events: list[Event]) -> None:
        if not events:
            return
        if self.table.workshop.play_ended_at:
            raise Conflict("play_ended")
        self._new_events |= storage.append_events(self.table, events)
        self.state = self.game.replay(events, self.state)
        self.table.moved_at = self.now
        self.changed = True

    def keep_text(self, text: str) -> TextId:
        text_id = self.table.texts.create(text=text).pk
        self.texts[text_id] = text
        return TextId(text_id)

    def is_role(self, role_id: str) -> bool:
        return role_id in directory_of(self.table.workshop).roles

    def save(self) -> None:
        table, fields = self.table, ["revision", "plain_moves"]
        table.revision += 1
        table.plain_moves += self.is_plain_move
        if self.changed:
            table.version += 1
            if not self._waiting(self.state) <= self._waiting(self._before):
                table.waiting_since = self.now
            table.phase = self.state.phase
            table.has_seats = bool(self.state.seats)
            table.deadline = self.game.next_deadline(self.state)
            fields += ["version", "phase", "has_seats", "deadline", "moved_at", "waiting_since", "locked", "message"]
        if self.changed or storage.has_outdated_snapshot(table):
            storage.take_snapshot(table, self.state, self._new_events)
            fields += ["snapshot", "snapshot_format"]
        move_rows.update(table, fields)
        announce_on_commit(table.pk, table.revision)

    def _waiting(self, state: TableState) -> set[tuple[int, int]]:
        return {(state.step, seat) for seat in self.game.waiting_for(state)} if state.running else set()


@contextmanager
def open_table(table_id: UUID, last_read: LastRead | None = None) -> Iterator[OpenTable]:
    """One transaction: lock, settle any deadline that has passed, change, save, and tell the screens afterwards."""
    with transaction.atomic(), refusals.from_the_rules():
        revision = move_rows.lock(table_id)
        if last_read and last_read.table.revision == revision:
            opened = OpenTable(copy(last_read.table), last_read)
        else:  # read after the wait for the lock, so that the workshop is current too
            opened = OpenTable(Table.objects.select_related("workshop").get(pk=table_id))
        if opened.table.deadline and opened.table.deadline <= opened.now:
            opened.control(Tick(), Authority.CLOCK)
        yield opened
        if opened.changed or opened.changed_quietly:
            opened.save()


@contextmanager
def open_table_of(device: Device, last_read: LastRead | None = None) -> Iterator[tuple[OpenTable, list[Player]]]:
    """Its players are checked under the lock, since the game master may have moved them."""
    limits.MOVES.spend(device.pk)
    anyone = next(iter(last_read.on_device(device.pk) if last_read else ()), None)
    if anyone is None:
        anyone, last_read = device.first_player, None
    if anyone is None:
        raise Conflict("seat_removed")
    with open_table(anyone.table_id, last_read) as opened:
        if opened.last_read:
            players = opened.last_read.on_device(device.pk)
        else:
            players = list(opened.table.players.filter(device=device, removed=False).select_related("device"))
        if not players:
            raise Conflict("stale_step")
        yield opened, players


def make_move(device: Device, body: Mapping[str, Any], last_read: LastRead | None = None) -> MoveResult:
    """Raises a Refusal if the move is not possible. With a `last_read` that is still true, it reads nothing again."""
    envelope = move_bodies.read(move_bodies.EnvelopeSerializer, body)
    is_private = envelope["move"] == OWN_ANSWER
    with open_table_of(device, last_read) as (opened, players):
        if is_private:  # an ordinary receipt would keep the order of the answers
            is_new = not private_answers.is_repeat(players, envelope["id"])
        else:
            is_new = move_rows.record_receipt(device.pk, envelope["id"])
        if not is_new:
            return Repeated()
        player, is_shared = holder_among(players), len(players) > 1
        if player is None or player.seat is None:
            raise Conflict("no_seat")
        if is_private:
            private_answers.answer(opened.table, opened.state, player, player.seat, envelope, body)
        else:
            _apply(opened, player.seat, envelope, body)
        opened.changed_quietly, opened.is_plain_move = True, not (is_shared or opened.texts)
        if is_shared and player.seat not in opened.game.view(opened.state, None).waiting_for:
            Device.objects.filter(pk=device.pk).update(holder=None)  # the cover comes down for the next player
    return Applied(opened.table, opened.state, opened.texts, {player.pk} if is_private else set(), is_shared)


def _apply(opened: OpenTable, seat: int, envelope: Mapping[str, str], body: Mapping[str, Any]) -> None:
    if envelope["step"] != str(opened.state.step):
        raise Conflict("stale_step")
    opened.game.check_allowed(opened.state, seat, envelope["move"])
    move_type = next(move_type for move_type in opened.game.moves if move_type.name == envelope["move"])
    move = move_bodies.read_move(move_type, body, opened.keep_text, opened.is_role)
    opened.record(opened.game.decide(opened.state, seat, move, opened.now))


def start(table: Table, first_seat: int) -> None:
    workshop = table.workshop
    cards = workshop.cards_to_deal  # before the lock
    # A programme's workshops share one seed, so there a table's number does not make an order its own.
    own_seed = table.pk.time_low if workshop.programme_id else workshop.seed + table.number
    setup = partial(
        workshop.rules.setup,
        first_seat=first_seat,
        seed=workshop.seed if workshop.same_order else own_seed,
        table_seed=own_seed,
    )
    with open_table(table.pk) as opened:
        opened.record(setup(opened.state, storage.settings_of(workshop), cards, now=opened.now))


def settle_deadline(table_id: UUID) -> None:
    with open_table(table_id) as opened:
        opened.control(Tick(), Authority.CLOCK)


def refresh_screens(table_id: UUID) -> None:
    """For a change to what a table's screens show that is not a change to its game."""
    update_unread(table_id)


@transaction.atomic
def update_unread(table_id: UUID, **fields: Any) -> None:
    """Sets fields without reading the state, for what must happen even to a damaged table. It locks the row too."""
    table = Table.objects.filter(pk=table_id)
    table.update(version=F("version") + 1, revision=F("revision") + 1, **fields)
    announce_on_commit(table_id, table.values_list("revision", flat=True).get())


@transaction.atomic
def update_all_unread(tables: QuerySet[Table], **fields: Any) -> None:
    for table_id, revision in tables.select_for_update(no_key=True).values_list("pk", "revision"):
        announce_on_commit(table_id, revision + 1)
    tables.update(version=F("version") + 1, revision=F("revision") + 1, **fields)
