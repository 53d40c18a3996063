"""A table at one version, read once for all who watch it, and the view that each of them gets."""

import json
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Prefetch
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.directory import common_roles
from accounts.directory.lookup import Directory
from decks.cards import translations
from games.protocol import Game
from games.table.state import TableState
from games.table.views import CardView, View
from sessions.models import Device, Player, PrivateReceipt, Table, TypedText, Workshop, WorkshopCard
from sessions.play import allowed_asks, departed, move_rows, storage
from sessions.play.company import Company, holder_among
from sessions.play.directories import directory_of
from sessions.play.move_bodies import takes_a_role

ViewJSON = dict[str, Any]

TIMES_AND_LISTS = ("ends_at", "card_ends_at", "waiting_for", "finishers", "winners")
ON_EVERY_FACE = ("type", "language", "sensitive", "content_note", "picture", "picture_description")


@dataclass(frozen=True)
class Scene(Company):
    directory: Directory | None = None
    departed_names: dict[int, str] = field(default_factory=dict)  # by seat
    other_card: dict[str, Any] = field(default_factory=dict)  # in a tutorial, for a bot's wrong answer
    card_id: int | None = None
    # What was worked out from the card, by languages. It lasts while the card is on the table.
    _cards: dict[tuple[str, ...], dict[str, Any]] = field(default_factory=dict, compare=False)
    _wordings: dict[Hashable, dict[str, Any]] = field(default_factory=dict, compare=False)

    def view(self, device_id: int | None) -> ViewJSON:
        """The only way out for a table's state. With no device, it is the projector's view."""
        sharing = self.on_device(device_id)
        player = holder_among(sharing)
        view = self.table.workshop.rules.view(self.state, player.seat if player else None)
        return {
            **vars(view),
            **self._common(view),
            "card": view.card and self._wording(view.card),
            "turn": storage.as_json(view.turn),
            "moves": self._still_open(view.moves, player),
            "directory": self._roles_to_pick_from(view.moves),
            "asks": allowed_asks.to_device(self, sharing, player, view),
        }

    def view_for_screens(self, device_id: int | None) -> ViewJSON:
        return self.view(device_id) | {"winners": self.crowned}

    @property
    def crowned(self) -> list[int]:
        """The winners whom screens name. By the rules, pieces that are all still at the start share a win too."""
        state = self.state
        return [seat for seat in state.winners if state.is_won or state.seats[seat].position]

    def card_for_player(self) -> dict[str, Any]:
        """With its secrets. It is worked out once for all who want the same languages."""
        if (wanted := translations.player_reads()) not in self._cards:
            self._cards[wanted] = translations.for_player(self.card, self.card.get("language", ""))
        return self._cards[wanted]

    def name_of(self, seat: int) -> str:
        name = self._names.get(seat) or self.departed_names.get(seat)
        return name or _("Player %(number)d") % {"number": seat + 1}

    def followed_by(self, table: Table, state: TableState, texts: dict[int, str], asked: set[int]) -> "Scene":
        """After a move that changed nothing but these. Only a new card needs reading."""
        if state.turn and self.state.turn and self.state.turn.card == state.turn.card:
            return replace(self, table=table, state=state, texts=self.texts | texts, asked=self.asked | asked)
        return _with_its_card(table, state, self.players)

    def brought_up_to_date(self) -> "Scene":
        """Reads only what can have changed. After another process's moves, that is far less than the whole."""
        known, table = self.table, move_rows.get(Table, id=self.table.pk)
        moves = table.revision - known.revision
        if not moves and (self.directory is None or self.directory is directory_of(known.workshop)):
            return self
        if not 0 < moves == table.plain_moves - known.plain_moves:
            return _scene_of(table)
        table.workshop, open_moves = known.workshop, table.version - known.version
        state = storage.state_of(table) if open_moves else self.state
        asked = _asked_about(self.card_id, self.players) if open_moves < moves else set()
        return self.followed_by(table, state, {}, asked)

    def looks_the_same_as(self, earlier: "Scene", device_id: int | None) -> bool:
        """Whether only private answers on other devices lie between the two."""
        if self.state is not earlier.state or self.players is not earlier.players:
            return False
        answered = self.asked - earlier.asked
        return not any(player.pk in answered for player in self.on_device(device_id))

    def _common(self, view: View) -> ViewJSON:
        """The parts that are the same for every viewer, as JSON."""
        if (language := get_language()) not in self._common_parts:
            seats = [{"name": self.name_of(number), **vars(seat)} for number, seat in enumerate(view.seats)]
            self._common_parts[language] = {
                "version": self.table.version,
                "step": str(view.step),
                "seats": seats,
                "message": self.table.message,
                "register": self.table.workshop.keeps_register,
                "register_notice": self.table.workshop.register_notice,
                **{name: storage.as_json(getattr(view, name)) for name in TIMES_AND_LISTS},
            }
        return self._common_parts[language]

    @cached_property
    def _common_parts(self) -> dict[str, ViewJSON]:
        return {}

    @cached_property
    def _names(self) -> dict[int | None, str]:
        named = [player for player in self.players if player.name]
        return {seat: " & ".join(player.name for player in team) for seat, team in groupby(named, attrgetter("seat"))}

    def _wording(self, card: CardView) -> dict[str, Any]:
        """Viewers who may see the same parts get the same object, so it must not be changed."""
        key = (translations.player_reads(), card.shown, *card.first.items(), *card.named.items())
        if key not in self._wordings:
            self._wordings[key] = self._parts_of(card)
        return self._wordings[key]

    def _parts_of(self, card: CardView) -> dict[str, Any]:
        whole = self.card_for_player()
        shown = {name: whole[name] for name in (*ON_EVERY_FACE, *card.shown) if name in whole}
        shown |= {name: whole[name][:count] for name, count in card.first.items()}
        shown |= {name: self._words_for(named) for name, named in card.named.items()}
        if self.directory and "contact_role" in shown:
            shown |= self.directory.contact_for_player(self.card)
        return shown

    def _words_for(self, named: int | str | None) -> str | None:
        if isinstance(named, str):
            role = self.directory.roles.get(named) if self.directory else None
            return common_roles.translated(role.name) if role else _("a role that has been removed")
        return None if named is None else self.texts.get(named)

    def _roles_to_pick_from(self, moves: tuple[str, ...]) -> list[dict[str, Any]]:
        """The whole directory, so the list says nothing about which role is right."""
        if self.directory and _picks_a_role(self.table.workshop.rules, moves):
            return [self.directory.for_player(role) for role in self.directory.roles.values()]
        return []


def load_scene(table_id: UUID) -> Scene:
    # The table comes first, so the rows read after it are never behind its state.
    return _scene_of(move_rows.get(Table, id=table_id))


def _scene_of(table: Table) -> Scene:
    table.workshop = move_rows.get(Workshop, id=table.workshop_id)
    return _with_its_card(table, storage.state_of(table), _players_at(table))


def _players_at(table: Table) -> list[Player]:
    """With their devices, in the order of their seats."""
    players = move_rows.instances(Player, table=table.pk, removed=False)
    devices = {device.pk: device for device in move_rows.instances(Device, id=[each.device_id for each in players])}
    players = [player for player in players if player.device_id in devices]  # unless it was deleted in between
    for player in players:
        player.table, player.device = table, devices[player.device_id]
    return sorted(players, key=lambda player: (player.seat is None, player.seat, player.pk))


def _with_its_card(table: Table, state: TableState, players: list[Player]) -> Scene:
    departed_names = departed.names_by_seat({table: state})[table]
    if state.turn is None:
        return Scene(table, state, players, departed_names=departed_names)
    workshop, rules = table.workshop, table.workshop.rules
    [(card_id, content, language)] = move_rows.values(
        WorkshopCard, "id", "content", "language", workshop=workshop.pk, number=state.turn.card
    )
    card = json.loads(content)
    views = [rules.view(state, viewer) for viewer in (None, *range(len(state.seats)))]
    named = {named for view in views if view.card for named in view.card.named.values()} - {None}
    typed = [text_id for text_id in named if isinstance(text_id, int)]
    needs_roles = named or card.get("contact_role") or any(_picks_a_role(rules, view.moves) for view in views)
    return Scene(
        table,
        state,
        players,
        card | ({"language": language} if language else {}),
        dict(move_rows.values(TypedText, "id", "text", table=table.pk, id=typed)) if typed else {},
        frozenset(_asked_about(card_id, players)),
        directory_of(workshop) if needs_roles else None,
        departed_names,
        _other_card(workshop, card_id, card) if workshop.tutorial else {},
        card_id,
    )


def _asked_about(card_id: int | None, players: list[Player]) -> set[int]:
    receipts = move_rows.values(PrivateReceipt, "player", card=card_id, player=[player.pk for player in players])
    return {player for (player,) in receipts}


def _other_card(workshop: Workshop, card_id: int, card: dict[str, Any]) -> dict[str, Any]:
    others = workshop.cards.filter(content__type=card["type"]).exclude(pk=card_id).order_by("number")
    return dict(workshop.profile.tutorial.other_card(card, list(others.values_list("content", flat=True))))


def _picks_a_role(rules: Game[Any], moves: tuple[str, ...]) -> bool:
    return any(move.name in moves and takes_a_role(move) for move in rules.moves)


def load_room(workshop: Workshop, only: list[UUID] | None = None) -> list[Scene]:
    """Every table that can be read, in a few queries: no contacts or private questions."""
    present = Player.objects.filter(removed=False).select_related("device")
    tables = workshop.tables.defer(None).prefetch_related(Prefetch("players", present))
    states = storage.readable_states_of(list(tables if only is None else tables.filter(pk__in=only)))
    numbers = [state.turn.card for state in states.values() if state.turn]
    cards = dict(workshop.cards.filter(number__in=numbers).values_list("number", "content"))
    departed_names = departed.names_by_seat(states)
    return [
        Scene(
            table,
            state,
            list(table.players.all()),
            cards.get(state.turn.card, {}) if state.turn else {},
            departed_names=departed_names[table],
        )
        for table, state in states.items()
    ]
