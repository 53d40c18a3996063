from random import Random

import pytest
from django.utils import translation

from games.conduct.moves import NameContact
from sessions import sweeper
from sessions.models import StoredEvent, Table
from sessions.play import move_bodies, storage
from sessions.refusals import Malformed
from tests.api import Room, play_scenario
from tests.cards import deck, scenario, whom_scenario, wild
from tests.games.random_play import VALUES
from tests.sessions.clock import later


@pytest.fixture
def room(game_master):
    return Room.playing(game_master.api)


@pytest.fixture
def betting(room):
    room.devices[0].play("draw")
    room.devices[0].play("choose", option=2)
    return room


def test_a_view_has_the_shape_of_the_contract(betting):
    view = betting.devices[2].view
    assert {name: view[name] for name in ("phase", "you", "active", "moves", "winners")} == {
        "phase": "betting",
        "you": 2,
        "active": 0,
        "moves": ["bet", "own_answer"],
        "winners": [],
    }
    assert (view["seats"][0]["name"], view["seats"][0]["position"]) == ("Amina", 0)
    assert view["card"] == {name: scenario()[name] for name in ("type", "text", "options")}


def test_bets_made_on_the_same_step_all_count(betting):
    bodies = [device.body("bet", option=2, stake=3) for device in betting.devices[1:]]
    for device, body in zip(betting.devices[1:], bodies, strict=True):
        device.api.post("play/", body)
    betting.devices[0].play("reveal")
    assert betting.positions == [2, 3, 3]


def test_a_move_sent_again_gets_200_and_is_not_applied_again(betting):
    device = betting.devices[1]
    first = device.body("bet", option=1, stake=1)
    device.api.post("play/", first)
    after_change = device.play("bet", option=2, stake=4)
    assert device.api.post("play/", first) == after_change


def test_two_devices_may_use_the_same_id(betting):
    for device in betting.devices[1:]:
        device.play("bet", id="1", option=1, stake=1)
    assert "reveal" in betting.devices[0].view["moves"]


def test_a_refused_move_does_not_use_up_its_id(betting):
    betting.devices[1].play("bet", 400, id="1", option=1, stake=9)
    assert betting.devices[1].play("bet", id="1", option=1, stake=1)["turn"]["your_bet"] == {"option": 1, "stake": 1}


@pytest.mark.parametrize(
    ("fields", "status", "said"),
    [
        ({"move": "reveal"}, 409, "cannot do that"),
        ({"move": "fly"}, 409, "cannot do that"),
        ({"step": "1"}, 409, "moved on"),
        ({"stake": 5}, 400, "stake must be from 1 to 4"),
        ({"option": 0}, 400, "option must be from 1 to 4"),
        ({"option": "2"}, 400, "option"),
        ({"stake": True}, 400, "stake"),
        ({"stake": None}, 400, "stake"),
        ({"id": "x" * 65}, 400, "id"),
        ({"step": None}, 400, "step"),
        ({"move": ["bet"]}, 400, "move"),
    ],
)
def test_a_bad_move_gets_its_cause_and_changes_nothing(betting, fields, status, said):
    device = betting.devices[1]
    before = (device.view, StoredEvent.objects.count())
    error = device.api.post("play/", device.body("bet", option=1, stake=1) | fields, status)
    assert set(error) == {"code", "detail"}
    assert said in error["detail"]
    assert (device.view, StoredEvent.objects.count()) == before


def test_a_typed_contact_is_shown_to_the_table_and_kept_out_of_the_log(game_master):
    room = Room.playing(game_master.api, deck(whom_scenario()))
    room.devices[0].play("draw")
    room.devices[0].play("name_contact", 400, contact=" ")
    room.devices[0].play("name_contact", contact="Made-up Person")
    assert room.projector["card"]["contact"] == "Made-up Person"
    assert "Made-up" not in str([*StoredEvent.objects.values(), *Table.objects.values()])


def test_the_sweeper_ends_a_game_whose_time_is_up(room):
    play_scenario(room.devices, stake=4)
    with later(minutes=61):
        sweeper.settle_deadlines()
    assert (room.projector["phase"], room.projector["winners"]) == ("over", [1, 2])
    assert room.api.get(room.path)["status"] == "debrief"


def test_a_move_after_the_deadline_does_not_wait_for_the_sweeper(room):
    with later(minutes=61):
        room.devices[0].play("draw", 409)


def test_controls_pause_mark_away_and_undo(room):
    room.control("undo", 409)
    play_scenario(room.devices)
    room.control("pause")
    assert room.devices[1].play("draw", 409)["code"] == "paused"
    room.control("resume")
    room.control("away", 400)
    room.control("away", 400, seat=3)
    assert room.control("away", seat=1)["active"] == 2
    room.control("back", seat=1)
    assert (room.control("undo")["active"], room.positions) == (0, [0, 0, 0])


def test_a_step_never_recurs_after_an_undo(room):
    old = room.devices[0].body("draw")
    play_scenario(room.devices)
    room.control("undo")
    assert room.devices[0].api.post("play/", old, 409)["code"] == "stale_step"


@pytest.mark.parametrize("seats", range(2, 7))
def test_replaying_the_stored_events_gives_the_stored_snapshot(game_master, seats):
    random = Random(seats)
    room = Room.playing(game_master.api, deck(scenario(), whom_scenario(), wild()), seats=seats, shuffle=True)
    view = room.projector
    for _move in range(50):
        device = room.devices[random.choice(view["waiting_for"])]
        values = {name: random.choice(choices) for name, choices in VALUES.items()} | {"contact": "The guard"}
        view = device.play(device.view["moves"][0], **values)
        table = Table.objects.get(pk=room.table_id)
        assert table.workshop.rules.replay(storage.events_of(table)) == storage.state_of(table)


def test_a_refusal_names_the_field_in_the_players_language():
    with translation.override("es"), pytest.raises(Malformed) as refusal:
        move_bodies.read_move(NameContact, {"contact": "x" * 101}, len, bool)
    assert refusal.value.detail.startswith("contacto: ")
