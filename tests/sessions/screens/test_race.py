"""The room's screen, as anyone with its link gets it."""

import re
from datetime import UTC, datetime, timedelta
from unittest import mock

import lxml.html
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from sessions.models import Table, Workshop
from tests.api import NAMES, Room, play_scenario
from tests.cards import deck, scenario
from tests.sessions.console.pages import Console
from tests.sessions.play.worlds import phone_page


@pytest.fixture
def room(game_master):
    """Amina, Priya and Wei at the first table; Jonas, Tomás and Olena at the second."""
    return Room.playing(game_master.api, deck(scenario("a"), scenario("b")), seats=6, tables=2, length=6)


def markup(room):
    page = Client().get(f"/room/{Workshop.objects.get(pk=room.workshop['id']).projector_key}/").text
    return re.sub(' data-ticket="[^"]*"', "", page)  # it has a time. test_open_consoles.py says what changes it.


def screen(room):
    return lxml.html.fromstring(markup(room))


def words(page, name):
    return [" ".join(" ".join(element.itertext()).split()) for element in page.find_class(name)]


def steps(page):
    return [int(runner.get("data-step")) for runner in page.find_class("runner")]


def control(room, number, name, **fields):
    room.api.post(f"tables/{room.workshop['tables'][number - 1]['id']}/control/", {"control": name} | fields)


def test_while_people_join_it_says_who_sits_where(game_master):
    room = Room.set_up(game_master.api, tables=3)
    for name, table in [("Amina", 0), ("<b>Jo</b>", 1), ("Priya", 0)]:
        room.join(name, room.workshop["tables"][table]["code"])
    page = screen(room)
    seating = [table.xpath("h2/text() | .//bdi/text()") for table in page.find_class("seating")[0]]
    assert seating == [["Table 1", "Amina", "Priya"], ["Table 2", "<b>Jo</b>"], ["Table 3"]]
    assert words(page, "news") == ["3 people are here"]


def test_fifty_tables_take_turns_while_people_join(game_master):
    room, shown = Room.set_up(game_master.api, tables=50), []
    for seconds in range(0, 40, 8):
        with mock.patch.object(timezone, "now", return_value=datetime(2027, 1, 1, 9, 0, seconds, tzinfo=UTC)):
            shown.append(screen(room).find_class("seating")[0].xpath("li/h2/text()"))
    assert list(map(len, shown)) == [10] * 5
    assert {table for page in shown for table in page} == {f"Table {number}" for number in range(1, 51)}


def test_each_piece_stands_on_its_step_and_a_winner_is_named(room):
    first_table = room.devices[::2]
    play_scenario(first_table, stake=3)  # two right guesses move Amina 2, and each of the others 3
    page = screen(room)
    assert steps(page) == [2, 3, 3, 0, 0, 0]
    assert (words(page, "winner"), words(page, "bottom-line")) == ([], ["1 card talked over"])
    play_scenario(first_table, stake=3)  # Wei alone reaches 6
    page = screen(room)
    assert steps(page) == [5, 5, 6, 0, 0, 0]
    assert (words(page, "winner"), words(page, "news")) == (["★ Wei"], ["★ Table 1 · Wei wins!"])
    room.end()
    assert not any(name in markup(room) for name in NAMES)
    assert "hx-trigger" not in markup(room)


def test_no_screen_crowns_a_table_whose_pieces_are_all_at_the_start(room, game_master):
    play_scenario(room.devices[1::2])  # at the second table, Jonas moves 2 and the others 1
    for number in (1, 2):
        control(room, number, "last_card")
    page = screen(room)
    assert (words(page, "winner"), len(page.find_class("confetti"))) == (["★ Jonas"], 1)
    assert Console(game_master, room).of_class("doing") == ["The game has ended.", "★ Jonas wins!"]
    projector = Client().get(f"/projector/{Table.objects.get(pk=room.table_id).projector_key}/").text
    for shown in (projector, phone_page(room.devices[0])):
        assert ("The game has ended." in shown, "crown" in shown) == (True, False)
    assert room.projector["winners"] == [0, 1, 2]


def test_no_card_choice_bet_or_answer_changes_a_byte_of_it(room):
    amina, priya, wei = room.devices[::2]
    with mock.patch.object(timezone, "now", return_value=timezone.now()):
        before = markup(room)
        amina.play("draw")
        priya.play("own_answer", option=3)
        amina.play("choose", option=2)
        priya.play("bet", option=2, stake=1)
        wei.play("bet", option=1, stake=4)
        assert markup(room) == before
    amina.play("reveal")
    assert not any(secret in markup(room) for secret in ("Situation", "Send it back", "option", "/o/"))


def test_its_clock_is_that_of_most_tables(game_master):
    room = Room.playing(game_master.api, seats=6, tables=3, minutes=20)
    control(room, 1, "add_time", minutes=5)
    [ends_at] = screen(room).xpath("//time/@datetime")
    assert timedelta(minutes=19) < datetime.fromisoformat(ends_at) - timezone.now() <= timedelta(minutes=20)
    control(room, 1, "pause")
    assert (words(screen(room), "time-left"), markup(room).count("Paused")) == ([""], 1)
    for number in (2, 3):
        control(room, number, "pause")
    assert (words(screen(room), "time-left"), markup(room).count("Paused")) == (["Paused 20 min left"], 1)


def test_a_game_on_time_alone_has_a_track_and_no_finish(game_master):
    page = screen(Room.playing(game_master.api, length=None, minutes=20))
    assert "steps:20" in page.get_element_by_id("race").get("data-layout")
    assert page.find_class("flag") == []


def test_more_tables_take_no_more_queries(game_master):
    counts = []
    for tables in (1, 5):
        room = Room.set_up(game_master.api, deck(scenario(f"for-{tables}")), tables=tables)
        for table in room.workshop["tables"]:
            room.join("Amina", table["code"])
            room.join("Jonas", table["code"])
        room.start()
        for drawer in room.devices[::2]:
            drawer.play("draw")
        markup(room)  # the first visit stores the address
        with CaptureQueriesContext(connection) as queries:
            assert len(screen(room).find_class("lane")) == tables
        counts.append(len(queries))
    assert counts[0] == counts[1]
