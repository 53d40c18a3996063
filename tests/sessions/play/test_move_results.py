import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sessions.live.feed import next_scene
from sessions.models import Player, Workshop
from sessions.play import writer
from sessions.play.directories import directory_of
from sessions.play.scenes import load_scene
from tests.api import Room


@pytest.fixture
def room(game_master):
    room = Room.playing(game_master.api)
    room.devices[0].play("draw")
    room.devices[0].play("choose", option=1)
    return room


@pytest.fixture
def device(room):
    return Player.objects.get(seat=1).device


@pytest.fixture
def bet(room):
    return room.devices[1].body("bet", option=2, stake=3)


def test_a_move_is_applied_once_and_then_called_a_repeat(room, device, bet):
    scene = load_scene(room.table_id)
    first, second = (writer.make_move(device, bet) for _time in range(2))
    assert (first.table.revision, list(first.state.turn.bets)) == (scene.table.revision + 1, [1])
    assert second == writer.Repeated()
    assert next_scene(scene, second) is None


def test_a_move_and_its_next_scene_read_only_the_revision(room, device, bet):
    scene = load_scene(room.table_id)
    with CaptureQueriesContext(connection) as queries:
        following = next_scene(scene, writer.make_move(device, bet, scene.last_read))
    statements = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert statements == ["SELECT", "INSERT", "INSERT", "UPDATE"]
    assert following.view(device.pk)["turn"]["your_bet"] == {"option": 2, "stake": 3}


def test_no_scene_follows_from_one_that_another_move_has_outdated(room, device, bet):
    scene = load_scene(room.table_id)
    room.devices[2].play("bet", option=1, stake=1)
    move = writer.make_move(device, bet, scene.last_read)
    assert sorted(move.state.turn.bets) == [1, 2]
    assert next_scene(scene, move) is None


def statements_of(job):
    with CaptureQueriesContext(connection) as queries:
        result = job()
    return result, len(queries)


def test_another_process_reads_only_the_table_and_its_piles_after_a_bet(room, device):
    scene = load_scene(room.table_id)
    room.devices[1].play("bet", option=2, stake=3)
    following, statements = statements_of(scene.brought_up_to_date)
    assert statements == 2
    assert following.view(device.pk)["turn"]["your_bet"] == {"option": 2, "stake": 3}


def test_a_private_answer_changes_the_view_of_its_own_device_alone(room, device):
    scene = load_scene(room.table_id)
    room.devices[1].play("own_answer", option=1)
    following = scene.brought_up_to_date()
    devices = [None, *(player.device_id for player in scene.players)]
    assert [each for each in devices if not following.looks_the_same_as(scene, each)] == [device.pk]


def test_the_directory_is_kept_only_until_any_of_its_rows_changes(room, organisation):
    workshop = Workshop.objects.get()
    role = organisation.roles.create(name="Nurse")
    holder = role.holders.create(name="Ada")
    kept = directory_of(workshop)
    assert statements_of(lambda: directory_of(workshop)) == (kept, 1)
    role.holders.filter(pk=holder.pk).update(reach="Room 4")
    assert (
        directory_of(workshop).described(directory_of(workshop).role_called("nurse"))["holders"][0]["reach"] == "Room 4"
    )
    role.aliases.create(name="Medic")
    assert directory_of(workshop).name_for("medic") == "Nurse"
