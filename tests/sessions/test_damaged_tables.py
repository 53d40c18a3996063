"""One table that fails holds up no other."""

import asyncio
from itertools import chain, repeat
from unittest import mock
from uuid import uuid4

import pytest
from django.test import Client

from sessions import sweeper
from sessions.live.feed import Feed
from sessions.models import Device, Player, StoredEvent, Table, Workshop
from sessions.people import presence
from sessions.play import storage, writer
from sessions.room import bots, ending
from sessions.set_up import projector_links
from tests.api import Room, play_scenario
from tests.sessions.clock import later
from tests.sessions.damage import damage
from tests.sessions.play.worlds import phone_page
from tests.sessions.room.console import for_room


@pytest.fixture
def room(game_master):
    """Amina and Priya are at the damaged first table, and Jonas and Tomás at the second."""
    room = Room.playing(game_master.api, seats=4, tables=2)
    damage(room.table_id)
    return room


@pytest.mark.parametrize("snapshot", [{"card_references": {}, "seats": 7}, {"card_references": {"dealt_in": [0]}}, 7])
def test_a_damaged_snapshot_is_rebuilt_from_the_log(game_master, snapshot):
    room = Room.playing(game_master.api, seats=2)
    play_scenario(room.devices, stake=3)
    Table.objects.update(snapshot=snapshot)
    assert room.positions == [1, 3]
    room.control("pause")
    StoredEvent.objects.filter(type="PiecesMoved").delete()  # a replay would now leave both on the start
    assert room.positions == [1, 3]


def test_the_other_tables_deadlines_are_kept(room):
    with later(minutes=61):
        sweeper.settle_deadlines()
    assert room.devices[1].view["phase"] == "over"


def test_a_failing_table_is_tried_less_and_less_often_and_logged_once(room, caplog):
    tried_at = []
    with later(minutes=61), mock.patch.object(writer, "settle_deadline", wraps=writer.settle_deadline) as settle:
        for second in range(200):
            settle.reset_mock()
            with later(seconds=second):
                sweeper.settle_deadlines()
            tried_at += [second] * settle.called
    assert tried_at == [0, 1, 3, 7, 15, 31, 63, 123, 183]
    assert caplog.text.count(f"Settling the deadline of table {room.table_id} failed") == 1


def test_a_table_that_is_mended_is_taken_up_again(game_master):
    room = Room.playing(game_master.api)
    with later(minutes=61), mock.patch.object(storage, "state_of", side_effect=OSError):
        sweeper.settle_deadlines()
    with later(minutes=62):
        sweeper.settle_deadlines()
    assert room.projector["phase"] == "over"


def test_the_other_tables_bots_play(game_master):
    room = Room.set_up(game_master.api, tables=2)
    for_room(game_master, room, "bots")
    room.start()
    damage(room.table_id)
    with later(seconds=2):
        bots.play_due_moves()
    assert Table.objects.get(number=2).phase == "choosing"


def test_absences_are_noted_at_the_other_tables(room):
    with later(minutes=2):
        presence.review()
    assert set(Device.objects.filter(is_absent=True).values_list("players__name", flat=True)) == {"Jonas", "Tomás"}


def test_an_order_to_all_reaches_the_others_and_names_the_table_that_it_missed(game_master, room):
    assert "Table 1: The stored game of a table cannot be read" in for_room(game_master, room, "pause").text
    assert room.devices[1].view["paused"]


def test_an_order_to_all_goes_on_after_any_error(game_master):
    room = Room.playing(game_master.api, seats=4, tables=2)
    first_fails = chain([KeyError], repeat(mock.DEFAULT))
    with mock.patch.object(storage, "take_snapshot", side_effect=first_fails, wraps=storage.take_snapshot):
        assert "Table 1: The server could not save this" in for_room(game_master, room, "pause").text
    assert [device.view["paused"] for device in room.devices[:2]] == [False, True]


def test_the_console_and_the_rooms_screen_show_the_other_tables(game_master, room):
    console = game_master.pages.get(f"{game_master.home}{room.path}").text
    assert (console.count("has stopped"), "Jonas" in console) == (1, True)
    assert "cannot be read" in game_master.pages.get(f"{game_master.home}tables/{room.table_id}/").text
    screen = Client().get(f"/room/{Workshop.objects.get().projector_key}/").text
    assert ("Amina" in screen, "Jonas" in screen) == (False, True)


def test_the_projectors_links_can_still_be_replaced(room, organisation):
    before = set(Table.objects.values_list("projector_key", flat=True))
    projector_links.replace_all(organisation)
    assert before.isdisjoint(Table.objects.values_list("projector_key", flat=True))


def test_a_newcomer_is_seated_at_another_table(room):
    assert room.join("Wei").table == room.workshop["tables"][1]["id"]


def test_the_damaged_tables_phones_are_told_what_is_wrong(room):
    assert room.devices[0].api.get("play/", 409)["code"] == "table_unreadable"
    assert "stored game of a table cannot be read" in phone_page(room.devices[0])


def test_the_workshop_ends_and_every_name_is_erased(room):
    assert room.end()["status"] == "follow_up"
    assert set(Player.objects.values_list("name", flat=True)) == {""}
    assert set(Table.objects.values_list("phase", "deadline")) == {("over", None)}


def test_a_debrief_that_cannot_be_counted_offers_to_end_the_workshop(game_master, room):
    ending.end_play(Workshop.objects.get())
    page = game_master.pages.get(f"{game_master.home}{room.path}", follow=True).text
    assert f'action="{game_master.home}{room.path}end/"' in page


def test_follow_up_opens_without_a_workshop_that_cannot_be_counted(game_master):
    room = Room.playing(game_master.api, seats=5)
    play_scenario(room.devices, would=[1, 2, 2, 2, 3])
    damage(room.table_id)
    room.end()
    with later(days=31):
        game_master.pages.force_login(game_master.member.user)
        assert game_master.pages.get(f"{game_master.home}follow-up/").status_code == 200


def test_an_idle_workshop_that_cannot_be_ended_holds_up_no_other(game_master):
    for _workshop in range(2):
        Room.playing(game_master.api, seats=2)
    with later(days=8), mock.patch.object(ending.typed_contacts, "settle", side_effect=[KeyError, None]):
        ending.end_idle_workshops()
    assert Workshop.objects.exclude(ended_at=None).count() == 1


def test_a_feed_that_cannot_read_its_table_says_so_once(caplog):
    async def three_rounds():
        reads = asyncio.Queue()

        async def fail(*job):
            reads.put_nowait(job)
            raise KeyError

        with mock.patch("sessions.live.feed.in_database", fail):
            feed = Feed(uuid4())
            for _round in range(3):
                feed.has_reached(1)
                await reads.get()
            feed.close()

    asyncio.run(three_rounds())
    assert caplog.text.count("could not be read") == 1
