"""Puts workshops in play straight into the database."""

import json
import secrets
import sys
from collections.abc import Sequence
from itertools import cycle, islice

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.credentials import new_secret
from accounts.directory import common_roles
from accounts.members import membership
from accounts.members.tokens import create_token
from accounts.models import MemberRole, Organisation
from benchmarks import workload
from decks.models import Deck
from decks.studio import publishing
from sessions.models import Device, Mode, MoveReceipt, Player, PrivateReceipt, Table, Workshop
from sessions.people import devices, seating
from sessions.play import writer
from sessions.set_up import plans, workshops
from sessions.set_up.selection import Selection
from sessions.set_up.ways import Way

NEVER_ENDING = {"shuffle": False, "length": None, "minutes": workshops.MINUTES[-1]}


def new_organisation() -> tuple[Organisation, Deck]:
    call_command("migrate", verbosity=0)
    organisation = membership.create_organisation(f"benchmark-{secrets.token_hex(4)}", "Made-up benchmark")
    return organisation, new_deck(organisation, workload.cards())


def new_deck(organisation: Organisation, cards: list[workload.Card]) -> Deck:
    document = {"format": 1, "title": "Made up", "kind": "conduct", "language": "en", "cards": cards}
    return publishing.create_published(organisation, document)


def fill_directory(organisation: Organisation) -> dict[str, str]:
    """With the roles that the starter cards name. Returns their IDs."""
    roles = [organisation.roles.create(name=name) for name in common_roles.NAMES]
    for role in roles:
        role.holders.create(name="Made-up Holder")
    return {role.name: str(role.pk) for role in roles}


def new_workshop(organisation: Organisation, deck: Deck, tables: int) -> Workshop:
    selection = Selection([deck], sensitive=True)
    return workshops.create_workshop(
        organisation, "Made-up workshop", "conduct", selection, tables, NEVER_ENDING, "", True, False
    )


def seat_and_play(table: Table, seats: int, moves: int) -> list[str]:
    """Returns its devices' tokens, by seat."""
    tokens = [new_secret() for _ in range(seats)]
    seated = [devices.create(token) for token in tokens]
    players = [Player(device=device, name=name) for name, device in zip(_names_at(table), seated, strict=False)]
    with writer.open_table(table.pk) as opened:
        for player in players:
            seating.sit_down(opened, player, seating.NEW_SEAT)
    writer.start(table, first_seat=0)
    cards = {card.number: card for card in table.workshop.cards.all()}
    made = list(islice(workload.moves(cycle(card.content for card in cards.values()), seats), moves))
    with writer.open_table(table.pk) as opened:
        kinds = {kind.name: kind for kind in opened.game.moves}
        state, events, asked = opened.state, [], set()
        for move in made:
            if move.is_private and state.turn:
                asked.add((players[move.seat], cards[state.turn.card]))
            else:
                caused = opened.game.decide(state, move.seat, kinds[move.name](**move.fields), opened.now)
                state = opened.game.replay(caused, state)
                events += caused
        opened.record(events)
    MoveReceipt.objects.bulk_create(MoveReceipt(device=seated[move.seat], move_id=new_secret()) for move in made)
    PrivateReceipt.objects.bulk_create(
        PrivateReceipt(player=player, card=card, move_digest="", skipped=False) for player, card in asked
    )
    return tokens


def _names_at(table: Table) -> list[str]:
    """No two tables have the same names, so that none can be served what was made for another."""
    return [f"{name} {table.number}" for name in workload.NAMES]


def tables_in_play(played: Sequence[int], cards: int | None) -> tuple[list[list[str]], dict[str, str]]:
    """Each table's tokens, and the IDs of the directory's roles."""
    organisation = new_organisation()[0]
    deck, role_ids = new_deck(organisation, workload.starter_cards(cards)), fill_directory(organisation)
    tokens, most = [], workshops.TABLE_COUNTS[-1]
    with transaction.atomic():
        for first in range(0, len(played), most):
            moves = played[first : first + most]
            workshop = new_workshop(organisation, deck, len(moves))
            for table, count in zip(workshop.tables.all(), moves, strict=True):
                tokens.append(seat_and_play(table, workload.SEATS, count))
        Device.objects.filter(players__table__workshop__organisation=organisation).update(seen_at=timezone.now())
    return tokens, role_ids


def print_a_link() -> None:
    """A workshop at people's own pace. Every card asks whom to call, which is the most work."""
    organisation = new_organisation()[0]
    fill_directory(organisation)
    right = {"contact_role": common_roles.SAFEGUARDING}
    cards = [card | right | {"text": card["text"] + " Do you call {whom}?"} for card in workload.cards()]
    selection = Selection([new_deck(organisation, cards)])
    plan = plans.draw_up("conduct", selection, {}, same_order=True, as_colleague=False)
    workshop = workshops.create_from_plan(organisation, "Made-up link", plan, 0, "", way=Way(Mode.SELF_PACED))
    token = create_token(membership.add_member(organisation, "owner@example.org", MemberRole.OWNER), "benchmark")
    json.dump({"workshop": str(workshop.pk), "code": workshop.code, "token": token}, sys.stdout)


def main() -> None:
    json.dump(tables_in_play(**json.load(sys.stdin)), sys.stdout)
