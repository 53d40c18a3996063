"""Who is at a table at one moment, on which seats and devices, and which moves are open to them."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property

from games.table.state import TableState
from games.table.views import OWN_ANSWER
from sessions.models import Player, Table


def holder_among(players: list[Player]) -> Player | None:
    """Whom a device acts for just now. A shared one that nobody has picked up shows no secrets and makes no moves."""
    if len(players) == 1 and not players[0].device.stays_covered:
        return players[0]
    return next((player for player in players if player.pk == player.device.holder_id), None)


@dataclass(frozen=True)
class LastRead:
    """What a caller has read of a table already. The writer trusts it only if the locked row has the same revision."""

    table: Table
    state: TableState
    players: list[Player]

    def on_device(self, device_id: int) -> list[Player]:
        return [player for player in self.players if player.device_id == device_id]


@dataclass(frozen=True)
class Company:
    table: Table
    state: TableState
    players: list[Player]
    card: dict[str, Any] = field(default_factory=dict)  # the whole of the card on the table, secrets too
    texts: dict[int, str] = field(default_factory=dict)
    asked: frozenset[int] = frozenset()  # the players who have had the private question on that card

    @property
    def last_read(self) -> LastRead:
        return LastRead(self.table, self.state, self.players)

    def on_device(self, device_id: int | None) -> list[Player]:
        return self._by_device.get(device_id, [])

    def on_seat(self, seat: int) -> list[Player]:
        return [player for player in self.players if player.seat == seat]

    def moves_of(self, player: Player | None) -> list[str]:
        if player is None or player.seat is None:
            return []
        return self._still_open(self.table.workshop.rules.view(self.state, player.seat).moves, player)

    @cached_property
    def needed_seats(self) -> tuple[int, ...]:
        """Those that must move or speak before the table can go on."""
        rules = self.table.workshop.rules
        awaited = rules.view(self.state, None).waiting_for
        return (*awaited, *rules.also_needed(self.state)) if awaited else ()

    @cached_property
    def has_absentees(self) -> bool:
        return any(player.device.is_absent for player in self.players)

    @cached_property
    def has_seatless(self) -> bool:
        return any(player.seat is None for player in self.players)

    @cached_property
    def _by_device(self) -> dict[int | None, list[Player]]:
        by_device: dict[int | None, list[Player]] = {}
        for player in self.players:
            by_device.setdefault(player.device_id, []).append(player)
        return by_device

    def _still_open(self, moves: tuple[str, ...], player: Player | None) -> list[str]:
        return [move for move in moves if player and (move != OWN_ANSWER or player.pk not in self.asked)]
