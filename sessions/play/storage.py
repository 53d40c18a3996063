"""Events and snapshots, to and from the database. The log is the truth, and a snapshot only spares replaying it."""

import json
import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from cattrs.gen import make_dict_unstructure_fn, override
from cattrs.preconf.json import JsonConverter, make_converter

from games.catalogue import GAMES
from games.protocol import Game
from games.table.events import Event, GameEnded, Outcome
from games.table.settings import TableSettings
from games.table.state import TableState
from sessions.failures import log_failure
from sessions.models import SNAPSHOT_FORMAT, Player, StoredEvent, Table, Workshop
from sessions.play import move_rows
from sessions.play.card_references import PLACES_CARDS, CardReferences, EventsById, left_out_of_snapshots
from sessions.refusals import Conflict

Stored = TypeVar("Stored")
EventJSON = tuple[str, Any]  # its type's name, and its data

EVENT_FORMAT = 1
# Stored events are never rewritten. Whoever raises the format adds here the step from the one before it.
EVENT_UPGRADES: dict[int, Callable[[EventJSON], EventJSON]] = {}

REFERENCES = "card_references"  # a snapshot's key
DAMAGED = 0  # in place of the format of a snapshot that could not be read

logger = logging.getLogger(__name__)


class UnreadableTable(Conflict):
    """Its log is damaged, so nothing can say what its state is."""

    def __init__(self) -> None:
        super().__init__("table_unreadable")


class UnknownEventFormat(UnreadableTable):
    def __init__(self, found: int) -> None:
        super().__init__()
        self.args = (
            f"This table has an event in format {found}, and this Followthrough reads up to format {EVENT_FORMAT}: "
            "run the newer one that stored it.",
        )


def as_json(value: object) -> Any:
    return _converter(TableSettings).unstructure(value)


def settings_of(workshop: Workshop) -> TableSettings:
    return _structure(workshop.rules, workshop.settings, workshop.rules.settings)


def state_of(table: Table) -> TableState:
    return states_of([table])[table]


def states_of(tables: Collection[Table]) -> dict[Table, TableState]:
    """A table whose snapshot is damaged, or in another format, is replayed."""
    held = _snapshots_of(tables)
    return {table: held.get(table) or _replayed(table) for table in tables}


def readable_states_of(tables: Collection[Table]) -> dict[Table, TableState]:
    """For a job on the whole room, which goes on without a table whose log is damaged."""
    held, states = _snapshots_of(tables), {}
    for table in tables:
        with suppress(UnreadableTable):
            states[table] = held.get(table) or _replayed(table)
    return states


def _snapshots_of(tables: Collection[Table]) -> dict[Table, TableState]:
    """Those that can be used. One query fetches what they refer to."""
    references, states = {}, {}
    for table in tables:
        with _reading_snapshot(table):
            if not has_outdated_snapshot(table):
                references[table] = _references_of(table)
    rows = move_rows.events_by_id({event_id for each in references.values() for event_id in each.event_ids})
    for table, referred_to in references.items():
        game = table.workshop.rules
        with _reading_snapshot(table):
            events = {event_id: _listing(game.name, *rows[event_id]) for event_id in referred_to.event_ids}
            states[table] = replace(_structure(game, table.snapshot, game.state), **referred_to.parts_of_state(events))
    return states


@lru_cache(maxsize=128)
def _listing(game: str, stored_format: int, name: str, data: str) -> Event:
    """An event that lists a whole deck. It is decoded once, and shared by the tables that have the same."""
    return _read_event(GAMES[game], stored_format, name, json.loads(data))


def _replayed(table: Table) -> TableState:
    events = events_of(table)
    with _reading_log(table):
        state: TableState = table.workshop.rules.replay(events)
    return state


@contextmanager
def _reading_snapshot(table: Table) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_failure(logger, f"The snapshot of table {table.pk} cannot be read, so its events are replayed", error)
        table.snapshot_format = DAMAGED  # the next write stores a new one


@contextmanager
def _reading_log(table: Table) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_failure(logger, f"The events of table {table.pk} cannot be read", error)
        if isinstance(error, UnreadableTable):
            raise
        raise UnreadableTable from error


def has_outdated_snapshot(table: Table) -> bool:
    """A program that was written for format 1 may store such a snapshot, and leave the number as it is."""
    return table.snapshot_format != SNAPSHOT_FORMAT or (bool(table.snapshot) and REFERENCES not in table.snapshot)


def take_snapshot(table: Table, state: TableState, new_events: EventsById) -> None:
    """Sets the table's fields, without saving. `new_events` are from `append_events`, since the last snapshot."""
    game = table.workshop.rules
    if has_outdated_snapshot(table):
        references = CardReferences().after(_log_of(table), state)
    else:
        references = _references_of(table).after(new_events, state)
    held = _snapshot_writer(cast(type, game.state), *left_out_of_snapshots(game))(state)
    table.snapshot, table.snapshot_format = held | {REFERENCES: as_json(references)}, SNAPSHOT_FORMAT


def append_events(table: Table, events: Sequence[Event]) -> EventsById:
    """Returns those that a snapshot must know of."""
    placing = {}
    for event in events:
        players = _players_by_seat(table) if isinstance(event, Outcome | GameEnded) else None
        row = {"format": EVENT_FORMAT, "type": type(event).__name__, "data": as_json(event), "players": players}
        if isinstance(event, PLACES_CARDS):  # few do, and only they need their ID
            placing[StoredEvent.objects.create(table=table, **row).pk] = event
        else:
            move_rows.insert(StoredEvent, table=table.pk, **row)
    return placing


def events_of(table: Table) -> list[Event]:
    return list(_log_of(table).values())


def _log_of(table: Table) -> EventsById:
    game, rows = table.workshop.rules, list(table.events.all())
    with _reading_log(table):
        return {stored.pk: _read_event(game, stored.format, stored.type, stored.data) for stored in rows}


def _read_event(game: Game[Any], stored_format: int, name: str, data: Any) -> Event:
    if stored_format != EVENT_FORMAT and stored_format not in EVENT_UPGRADES:
        raise UnknownEventFormat(stored_format)
    for older in range(stored_format, EVENT_FORMAT):
        name, data = EVENT_UPGRADES[older]((name, data))
    return _structure(game, data, game.event_types[name])


def _references_of(table: Table) -> CardReferences:
    return _converter(TableSettings).structure(table.snapshot.get(REFERENCES, {}), CardReferences)


def _structure(game: Game[Any], data: Any, kind: type[Stored]) -> Stored:
    return _converter(cast(type, game.settings)).structure(data, kind)


@cache
def _snapshot_writer(state: type[TableState], *left_out: str) -> Callable[[TableState], dict[str, Any]]:
    omitted: dict[str, Any] = dict.fromkeys(left_out, override(omit=True))
    return make_dict_unstructure_fn(state, _converter(TableSettings), **omitted)


@cache
def _converter(own_settings: type[TableSettings]) -> JsonConverter:
    """Where a shared event or state says `TableSettings`, it holds its game's own type."""
    converter = make_converter()
    converter.register_unstructure_hook_func(_is_shared_settings, converter.unstructure_attrs_asdict)
    converter.register_structure_hook_func(_is_shared_settings, converter.get_structure_hook(own_settings))
    return converter


def _is_shared_settings(kind: object) -> bool:
    return kind is TableSettings


def _players_by_seat(table: Table) -> dict[str, int]:
    """A team counts as one of its players: a figure may rest on more people than it says, never on fewer."""
    players = sorted(move_rows.values(Player, "id", "seat", table=table.pk), reverse=True)
    return {str(seat): player for player, seat in players if seat is not None}
