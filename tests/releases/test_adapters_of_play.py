"""The writer, the settings and the games' names, called as a program for release 0.1 calls them."""

import pytest
from sessions.scenes import load_scene
from sessions.set_up_form import BOARD_NAMES
from sessions.workshops import propose

from games.catalogue import GAMES
from games.table.events import SeatWentAway
from games.table.moves import Pause, WrongSettings
from games.table.state import BoardSize, Settings
from sessions import storage
from sessions.live.watchers import device_with_token
from sessions.models import GameName, Table
from sessions.play import OpenTable, make_move, open_table, open_table_of
from tests.api import Room


@pytest.fixture
def room(game_master):
    return Room.playing(game_master.api)


@pytest.fixture
def watcher(room):
    return device_with_token(room.devices[0].api.token)


def test_propose_still_keeps_a_quarter_of_an_hour_around_play():
    board, minutes = propose(GAMES["dilemma"], class_minutes=90, seats=3)
    assert (board.name, minutes) == ("normal", 75)


def test_make_move_gives_the_next_scene_only_from_a_current_one(room, watcher):
    scene, draw = load_scene(room.table_id), room.devices[0].body("draw")
    following = make_move(watcher.device, draw, known=scene)
    assert following.view(None) == room.projector
    assert make_move(watcher.device, draw, following) is None
    assert make_move(watcher.device, room.devices[0].body("own_answer", option=1), scene) is None
    assert make_move(watcher.device, room.devices[0].body("choose", option=1)) is None
    assert room.projector["phase"] == "betting"


def test_a_watcher_answers_with_a_pair(room, watcher):
    ack, scene = watcher.answer(room.devices[0].body("draw", id="a"), load_scene(room.table_id))
    assert (ack, scene.state.phase) == ({"ack": "a"}, "choosing")
    refusal, nothing = watcher.answer(room.devices[0].body("draw"), known=scene)
    assert (refusal["code"], nothing) == ("illegal_move", None)


def test_a_table_opens_from_a_known_scene_while_that_is_current(room, watcher):
    scene = load_scene(room.table_id)
    assert OpenTable(scene.table, known=scene).state is scene.state
    with open_table(room.table_id, known=scene) as opened:
        assert opened.known is scene
        opened.control(Pause())
    with open_table_of(watcher.device, known=scene) as (opened, players):
        assert (opened.known, opened.state.running, [player.seat for player in players]) == (None, False, [0])


def test_events_can_be_appended(room):
    table = Table.objects.get()
    storage.append_events(table, [SeatWentAway(1)])
    assert storage.events_of(table)[-1] == SeatWentAway(1)


def test_one_type_of_settings_serves_both_games():
    conduct, dilemma = GAMES["conduct"], GAMES["dilemma"]
    assert conduct.agree_settings({"triangles": []}) == Settings(20, 60)
    assert conduct.agree_settings({}).triangles == ()
    assert {dilemma.agree_settings({})} == {Settings(length=18, triangles=(6, 12))}
    assert dilemma.agree_settings({}) != Settings(length=18)
    assert dilemma.board(Settings(length=4, triangles=(2,))).fields[2].kind == "triangle"
    assert dilemma.board_sizes[0] == BoardSize("short", 12, (6,), {3: 35, 4: 45, 5: 55})
    with pytest.raises(WrongSettings, match="no_triangles"):
        conduct.agree_settings({"triangles": [3]})


def test_the_games_and_boards_keep_their_names():
    assert GameName.choices == [("conduct", "Code of Conduct"), ("dilemma", "Dilemma")]
    assert BOARD_NAMES == {"short": "Short", "normal": "Normal", "long": "Long"}
