"""Two tables of either game, through the real database, while everything goes wrong."""

from contextlib import suppress
from dataclasses import fields
from random import Random

import pytest

from accounts.credentials import new_secret
from games.table.views import OWN_ANSWER
from sessions.live.feed import next_scene
from sessions.models import Part, Player, Workshop
from sessions.people import joining, seating
from sessions.play import storage, writer
from sessions.play.scenes import load_scene
from sessions.refusals import Refusal
from sessions.room import controls
from tests.api import Room
from tests.cards import DECKS
from tests.games.random_play import VALUES

CONTROLS = ["pause", "resume", "resume", "undo", "skip", "away", "back", "back", "play_on", "remove"]


def upset(workshop, table, random):
    someone, other = (random.choice(list(Player.objects.all())) for _draw in range(2))
    upsets = [
        lambda: controls.apply_control(table, controls.Order(random.choice(CONTROLS), seat=random.randrange(4))),
        lambda: joining.join(workshop, None, "Late", new_secret()),
        lambda: seating.move_to(someone, table),
        lambda: seating.give_part(someone, random.choice(list(Part))),
        lambda: someone.removed or seating.join_team(someone, other),
    ]
    with suppress(Refusal):
        random.choices(upsets, weights=[5, 2, 1, 1, 1])[0]()


def move_someone_waited_for(scene, random, held):
    """`held` is what a feed would hold: the scene after its last move, which an upset has often outdated."""
    view = scene.view(None)
    if view["phase"] == "over" or view["paused"] or view["too_few_seats"]:
        return False
    player = random.choice(scene.on_seat(random.choice(view["waiting_for"])))
    name = random.choice(scene.moves_of(player))
    move = next((move for move in scene.table.workshop.rules.moves if move.name == name), None)
    values = {"name_contact": {"contact": "The nurse"}, OWN_ANSWER: {"option": 1}}.get(name) or {
        field.name: random.choice(VALUES[field.name]) for field in fields(move)
    }
    body = {"id": new_secret(), "step": view["step"], "move": name} | values
    known = held.get(scene.table.pk)
    made = writer.make_move(player.device, body, known and known.last_read)
    following = known and next_scene(known, made)
    stored = load_scene(scene.table.pk)
    held[scene.table.pk] = following or stored
    # Another process hears only of revisions, and not of each one.
    before = elsewhere = held.get((scene.table.pk, "elsewhere"), stored)
    if random.random() < 0.6:
        elsewhere = held[scene.table.pk, "elsewhere"] = before.brought_up_to_date()
    for device in (None, *(player.device_id for player in stored.players)):
        view = stored.view(device)
        assert held[scene.table.pk].view(device) == view
        if elsewhere is not before:
            assert (before if elsewhere.looks_the_same_as(before, device) else elsewhere).view(device) == view
    return True


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "settings"), [("conduct", {}), ("dilemma", {"triangles": [1, 3, 5]})])
def test_no_table_gets_stuck_loses_a_seats_players_or_replays_differently(game_master, game, settings, seed):
    random, moves, held = Random(seed), 0, {}
    Room.playing(game_master.api, *DECKS[game], game=game, seats=6, tables=2, **settings)
    workshop = Workshop.objects.get()
    tables = list(workshop.tables.all())
    for _step in range(200):
        table = random.choice(tables)
        scene = load_scene(table.pk)
        assert [bool(scene.on_seat(seat)) for seat in range(len(scene.state.seats))] == [
            not seat.vacant for seat in scene.state.seats
        ]
        if random.random() > 0.25 and move_someone_waited_for(scene, random, held):
            moves += 1
        else:
            upset(workshop, table, random)
    assert moves > 30
    for table in workshop.tables.all():
        assert workshop.rules.replay(storage.events_of(table)) == storage.state_of(table)
