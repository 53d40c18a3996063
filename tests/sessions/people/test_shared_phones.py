import pytest

from sessions.models import Player
from tests.api import Room
from tests.forms import opened
from tests.sessions.people.phones import browser_of, share, take_up
from tests.sessions.play.worlds import phone_page
from tests.sessions.room.console import for_player, names_at


@pytest.fixture
def room(game_master):
    """Amina and Jonas share the first phone, at the first of two tables. Priya sits with them."""
    room = Room.set_up(game_master.api, tables=2)
    code = room.workshop["tables"][0]["code"]
    share(room.join("Amina", code), "Jonas")
    room.join("Priya", code)
    return room


def amina_chooses_in_secret(room):
    phone = room.devices[0]
    room.api.post(f"tables/{room.table_id}/start/", {"first_seat": 0})
    take_up(phone, "pick_up", name="Amina")
    phone.play("draw")
    phone.play("choose", option=3)
    return phone


def remove_jonas(game_master, room):
    for_player(game_master, "Jonas", remove="")


def give_jonas_a_new_phone(game_master, room):
    room.join("ignored", for_player(game_master, "Jonas", handover="").context["player"].handover_code)


def move_jonas_alone(game_master, room):
    for_player(game_master, "Jonas", alone_to=2)


@pytest.mark.parametrize("leave", [remove_jonas, give_jonas_a_new_phone, move_jonas_alone])
@pytest.mark.parametrize("is_in_his_hand", [True, False])
def test_when_one_of_two_leaves_the_phone_stays_covered(game_master, room, leave, is_in_his_hand):
    phone = amina_chooses_in_secret(room)
    if is_in_his_hand:
        take_up(phone, "pick_up", name="Jonas")
    leave(game_master, room)
    assert (phone.view["you"], phone.view["turn"]["your_choice"]) == (None, None)
    phone.play("own_answer", 409, option=1)
    assert take_up(phone, "pick_up", name="Amina")["turn"]["your_choice"] == 3
    assert "cover" not in phone.asks


def test_whoever_holds_the_phone_plays_on_when_the_other_is_removed(game_master, room):
    phone = amina_chooses_in_secret(room)
    take_up(phone, "pick_up", name="Amina")
    remove_jonas(game_master, room)
    assert phone.view["turn"]["your_choice"] == 3


def test_a_namesake_gets_a_seat_and_a_double_tap_gets_none(room):
    browser = browser_of(room.devices[0])
    for name in ("Amina", "Jonas"):
        form = opened(browser, "/play/share/", "Give them a seat", name=name)
        for _tap in range(2):
            browser.post(*form)
    assert names_at(room) == ["Amina", "Jonas", "Priya", "Amina 2", "Jonas 2"]


def test_the_game_master_sees_who_shares_and_whom_a_move_takes_along(game_master, room):
    console = game_master.pages.get(f"{game_master.home}tables/{room.table_id}/").text
    assert console.count("phone shared with") == 2
    page = game_master.pages.get(f"{game_master.home}players/{Player.objects.get(name='Amina').pk}/").text
    assert "They share a phone with <bdi>Jonas</bdi>." in page
    assert "Move everyone on this phone to" in page
    for_player(game_master, "Amina", table=2)
    assert (names_at(room), names_at(room, 1)) == (["Priya"], ["Amina", "Jonas"])


def test_one_of_two_moves_alone_with_a_code_for_another_phone(game_master, room):
    code = for_player(game_master, "Jonas", alone_to=2).context["player"].handover_code
    assert (names_at(room), names_at(room, 1)) == (["Amina", "Priya"], ["Jonas"])
    assert "Go to Table 2" in phone_page(room.join("ignored", code))
