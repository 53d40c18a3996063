from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sessions.models import Device, Player, Table, Workshop
from sessions.play import storage
from tests.api import NAMES, Api, Room, play_scenario
from tests.cards import deck, dilemma_decks, scenario
from tests.sessions.play.worlds import phone_page
from tests.sessions.room.console import for_player, for_room, names_at


@pytest.fixture
def room(game_master):
    """Amina, Priya and Wei at the first table; Jonas, Tomás and Olena at the second."""
    return Room.playing(game_master.api, deck(scenario("a"), scenario("b")), seats=6, tables=2)


def console_of(person, room):
    return person.pages.get(f"{person.home}{room.path}").text


def table_page(person, room):
    return person.pages.get(f"{person.home}tables/{room.table_id}/").text


def rooms_screen():
    return Client().get(f"/room/{Workshop.objects.get().projector_key}/").text


def test_seats_are_reordered_and_people_moved_before_the_start(game_master):
    room = Room.set_up(game_master.api, tables=2)
    amina, *_others = [room.join(name, room.workshop["tables"][0]["code"]) for name in NAMES[:4]]
    room.control("move_up", seat=2)
    for_player(game_master, "Amina", table=2)
    assert (names_at(room), names_at(room, 1), amina.view["you"]) == (["Priya", "Jonas", "Tomás"], ["Amina"], 0)


def test_evening_out_leaves_no_table_too_small_for_its_game(game_master):
    room = Room.set_up(game_master.api, *dilemma_decks(), game="dilemma", tables=8)
    for number in range(11):
        room.join(f"Player {number}")
    for_room(game_master, room, "even_out")
    assert sorted(len(names_at(room, index)) for index in range(8)) == [0] * 5 + [3, 4, 4]
    assert "too few" not in for_room(game_master, room, "start").text
    assert room.join("Late").view["phase"] == "drawing"


def test_a_drawer_moved_to_another_running_table_frees_both(game_master, room):
    amina, before = room.devices[0], room.devices[0].play("draw")["version"]
    for_player(game_master, "Amina", table=2)
    assert (names_at(room), names_at(room, 1)[3]) == ([None, "Priya", "Wei"], "Amina")
    assert room.devices[2].view["moves"] == ["draw"]
    assert (amina.view["you"], amina.view["version"] > before) == (3, True)


def test_a_move_to_a_full_table_changes_nothing(game_master, room):
    for name in "XYZ":
        room.join(name, room.workshop["tables"][1]["code"])
    assert "This table is full" in for_player(game_master, "Amina", table=2).text
    assert names_at(room) == ["Amina", "Priya", "Wei"]


def test_someone_who_drew_at_two_tables_is_one_drawer_in_the_report(game_master):
    room = Room.playing(game_master.api, seats=4, tables=2)
    amina, jonas, priya, tomas = room.devices
    for devices in ([amina, priya], [jonas, tomas]) * 2:
        play_scenario(devices)
    for_player(game_master, "Amina", table=2)
    for _turn in range(3):
        play_scenario([jonas, tomas, amina])
    assert room.report()["guesses"] is None


def test_a_removed_player_is_shut_out_until_readmitted(game_master, room, client):
    wei = room.devices[4]
    for_player(game_master, "Wei", remove="")
    wei.api.get("play/", 401)
    client.cookies["device"] = wei.api.token
    assert "no longer in this workshop" in client.get(f"/j/{room.workshop['code']}", follow=True).text
    for_player(game_master, "Wei", part="player")
    for_player(game_master, "Wei", name="amina")
    assert (wei.view["you"], names_at(room)) == (2, ["Amina", "Priya", "amina 2"])


def test_a_one_time_code_hands_a_seat_to_a_new_phone(game_master, room):
    old = room.devices[2]
    code = for_player(game_master, "Priya", handover="").context["player"].handover_code
    room.control("lock")
    assert room.join("ignored", code).view["seats"][1]["name"] == "Priya"
    old.api.get("play/", 401)
    Api.in_process().post("join/", {"code": code, "name": "Again"}, 404)


def test_a_one_time_code_on_a_neighbours_phone_shares_it(game_master, room, client):
    amina = room.devices[0]
    code = for_player(game_master, "Priya", handover="").context["player"].handover_code
    client.cookies["device"] = amina.api.token
    assert "keeps their seat" in client.get(f"/j/{code}").text
    for _tap in range(2):
        assert "I am <bdi>Amina</bdi>" in client.post(f"/j/{code}", {"share": ""}, follow=True).text
    assert Player.objects.get(name="Priya").device == Player.objects.get(name="Amina").device
    room.devices[2].api.get("play/", 401)


def test_a_one_time_code_does_not_take_a_phone_from_another_table(game_master, room, client):
    code = for_player(game_master, "Priya", handover="").context["player"].handover_code
    client.cookies["device"] = room.devices[1].api.token
    assert "in use at another table" in client.post(f"/j/{code}").text
    assert client.cookies["device"].value == room.devices[1].api.token
    assert room.join("ignored", code).seat == 1


def test_a_one_time_code_expires(game_master, room):
    code = for_player(game_master, "Priya", handover="").context["player"].handover_code
    Player.objects.update(handover_until=timezone.now())
    Api.in_process().post("join/", {"code": code, "name": "Late"}, 404)


def test_orders_reach_all_tables_or_one(game_master, room):
    def views():
        return [device.view for device in room.devices[:2]]

    ends = [view["ends_at"] for view in views()]
    for_room(game_master, room, "add_time")
    assert all(view["ends_at"] > before for view, before in zip(views(), ends, strict=True))
    for_room(game_master, room, "pause")
    for_room(game_master, room, "message", text="<b>Tea</b>", table=2)
    assert [(view["paused"], view["message"]) for view in views()] == [(True, ""), (True, "<b>Tea</b>")]
    assert "&lt;b&gt;Tea" in phone_page(room.devices[1])
    for_room(game_master, room, "lock")
    assert Api.in_process().post("join/", {"code": room.workshop["code"], "name": "X"}, 409)["code"] == "table_locked"
    for_room(game_master, room, "end")
    assert [view["phase"] for view in views()] == ["over", "over"]


def test_ending_all_games_leaves_a_table_that_has_not_started_free_to_start(game_master):
    room = Room.set_up(game_master.api, tables=2)
    devices = [room.join(name) for name in NAMES[:4]]
    for_room(game_master, room, "start", table=1)
    assert "Table 2 had not started" in for_room(game_master, room, "end").text
    for_room(game_master, room, "start")
    assert [device.view["phase"] for device in devices[:2]] == ["over", "drawing"]


@pytest.mark.parametrize(("table", "status"), [("9" * 30, 404), ("9" * 5000, 400)], ids=["long", "longer"])
def test_an_order_for_no_such_table_is_refused(game_master, table, status):
    assert for_room(game_master, Room.set_up(game_master.api, tables=2), "lock", table=table).status_code == status
    assert not Table.objects.filter(locked=True).exists()


def test_time_that_is_added_in_a_pause_shows_at_once(game_master, room):
    for_room(game_master, room, "pause")
    assert "Play · 60 min left" in console_of(game_master, room)
    room.control("add_time", minutes=5)
    screens = [console_of(game_master, room), phone_page(room.devices[0]), rooms_screen()]
    assert ["65 min left" in page for page in screens] == [True, True, True]


def test_two_game_masters_pressing_undo_take_back_one_card(game_master, owner, room):
    for _turn in range(2):
        play_scenario(room.devices[0::2])
    pressed = {"control": "undo", "step": room.projector["step"]}
    pages = [
        person.pages.post(f"{person.home}tables/{room.table_id}/control/", pressed, follow=True)
        for person in (game_master, owner)
    ]
    assert "moved on since you looked" in pages[1].text
    assert room.projector["active"] == 1


def test_a_tables_page_shows_the_card_who_is_offline_and_who_is_waited_on(game_master, room):
    room.devices[0].play("draw")
    Device.objects.filter(players__name="Wei").update(seen_at=timezone.now() - timedelta(seconds=40))
    Table.objects.filter(number=1).update(waiting_since=timezone.now() - timedelta(minutes=3))
    page = table_page(game_master, room)
    assert (page.count("offline"), page.count("waited on for 3 min"), "Situation a" in page) == (1, 1, True)
    assert "Secret" not in page


def test_the_consoles_queries_do_not_grow_with_its_tables(game_master, django_assert_max_num_queries):
    room = Room.set_up(game_master.api, tables=50)
    with django_assert_max_num_queries(12):
        assert game_master.pages.get(f"{game_master.home}{room.path}tables/").text.count('id="table-') == 50


def test_the_rooms_screen_needs_no_sign_in_and_shows_no_card_or_choice(room):
    room.devices[0].play("draw")
    room.devices[0].play("choose", option=2)
    page = rooms_screen()
    assert "Table 2" in page
    assert not any(words in page for words in ("Situation", "Send it back", "/o/"))


def test_the_rooms_screen_shows_a_message_to_all_tables_but_not_one_to_a_single_table(game_master):
    room = Room.set_up(game_master.api, tables=3)
    for_room(game_master, room, "message", text="<b>Tea</b>")
    for_room(game_master, room, "message", text="Speak up", table=1)
    assert (rooms_screen().count("&lt;b&gt;Tea"), "Speak up" in rooms_screen()) == (1, False)
    for_room(game_master, room, "message", text="")
    assert "Game master:" not in rooms_screen()


def test_each_table_has_a_sign_with_its_own_code(game_master, room):
    page = game_master.pages.get(f"{game_master.home}{room.path}signs/").text
    assert all(f"/j/{table['code']}" in page for table in room.workshop["tables"])


@pytest.mark.parametrize("same_order", [True, False])
def test_tables_share_an_order_of_scenarios_unless_told_not_to(game_master, same_order):
    room = Room.set_up(game_master.api, deck(*(scenario(str(key)) for key in range(20))), tables=2, shuffle=True)
    Workshop.objects.update(same_order=same_order)
    for name in NAMES[:4]:
        room.join(name)
    room.start()
    first, second = (storage.state_of(table).piles for table in Table.objects.all())
    assert (first == second) is same_order


def test_drawers_can_answer_as_a_typical_colleague(room):
    Workshop.objects.update(as_colleague=True)
    room.devices[0].play("draw")
    room.devices[0].play("own_answer", skip=True)
    assert "what would a typical colleague do?" in phone_page(room.devices[0])
