"""What sends the console and the room's screen back to the server, and what that costs."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.directory import pasting
from sessions.live.following.subjects import SUBJECTS
from sessions.models import Device, Table, Workshop
from tests.api import Room, play_scenario
from tests.sessions.clock import later
from tests.sessions.live.open_pages import OpenPage


def seated(game_master, tables):
    room = Room.set_up(game_master.api, tables=tables, minutes=30)
    for table in room.workshop["tables"]:
        for name in ("Amina", "Jonas"):
            room.join(name, table["code"])
    room.start()
    Workshop.objects.update(address="http://laptop.example")  # or the first page would tell each table of one
    return room


def pages_of(game_master, room):
    key = Workshop.objects.get(pk=room.workshop["id"]).projector_key
    return [
        OpenPage(game_master.pages, game_master.home + room.path),
        OpenPage(game_master.pages, f"{game_master.home}tables/{room.table_id}/"),
        OpenPage(Client(), f"/room/{key}/"),
    ]


def templates_of(answer):
    return [template.name.rpartition("/")[2] for template in answer.templates]


@pytest.fixture
def room(game_master):
    return seated(game_master, 3)


def test_a_move_makes_them_stale_and_a_private_answer_or_a_note_does_not(game_master, room):
    pages = pages_of(game_master, room)
    room.devices[0].play("draw")
    assert [page.is_stale for page in pages] == [True] * 3
    assert [page.look().status_code for page in pages] == [200, 200, 204]  # no piece has moved
    room.devices[1].play("own_answer", option=2)
    assert [(page.is_stale, page.look().status_code) for page in pages] == [(False, 204)] * 3
    room.devices[1].ask("note", kind="idea", text="A register")
    assert [page.is_stale for page in pages] == [False] * 3
    assert "1 note is waiting" in pages[0].look().text


def test_only_the_table_that_changed_is_rendered_again(game_master, room):
    console, _table, screen = pages_of(game_master, room)
    assert (templates_of(console.look()), templates_of(screen.look())) == ([], [])
    play_scenario(room.devices[:2])
    assert templates_of(console.look()).count("tile.html") == 1
    assert (console.text.count("card 1"), console.text.count("card 2")) == (2, 1)
    assert "<strong>1</strong> card talked over" in screen.look().text


def test_what_changes_with_time_alone_shows_when_the_ticket_has_run_out(game_master, room):
    console, table, _screen = pages_of(game_master, room)
    assert [round(page.ticket.ends - page.ticket.issued) for page in (console, table)] == [5, 5]
    with later(minutes=2, seconds=1):
        assert "has waited 2 minutes for <bdi>Amina</bdi>, whose phone is offline" in console.look().text
        assert ("28 min left" in console.text, console.text.count("in-need")) == (True, 3)
        assert table.look().text.count('pill bad">offline') == 2


def test_no_summary_is_made_for_an_unchanged_page_or_for_a_new_stage(game_master, room, django_assert_num_queries):
    console, table, _screen = pages_of(game_master, room)
    with mock.patch("sessions.room.overview.of_room", side_effect=AssertionError):
        # Four for the reader's rights. Then the workshop, its revision, its tables, the notes and the silent phones.
        with django_assert_num_queries(4 + 5):
            assert console.look().status_code == 204
        room.devices[2].play("draw")  # at another table
        assert table.look().status_code == 204
        room.end()
        assert console.look()["HX-Refresh"] == "true"


def test_each_clock_and_a_silent_phone_show_with_nothing_else_changed(game_master, monkeypatch):
    monkeypatch.setattr(timezone, "now", mock.Mock(return_value=timezone.now()))  # however slow the test
    room = seated(game_master, 1)
    Table.objects.update(waiting_since=timezone.now() - timedelta(seconds=30))
    Device.objects.update(seen_at=timezone.now() + timedelta(hours=1))
    table = pages_of(game_master, room)[1]

    def after(seconds):
        with later(seconds=seconds):
            return table.look().text

    assert "waited on for 1 min" in after(31)
    assert (after(31), "30 min left" in table.text) == ("", True)
    assert "29 min left" in after(61)
    Device.objects.update(seen_at=timezone.now())
    assert after(61).count('pill bad">offline') == 2


def test_a_safeguarding_contact_shows_while_people_join(game_master, organisation):
    room = Room.set_up(game_master.api)
    room.join("Amina")
    console = OpenPage(game_master.pages, game_master.home + room.path)
    assert (console.look().status_code, "safeguarding contact yet" in console.text) == (204, True)
    pasting.add_rows(organisation, pasting.read_rows("Safeguarding focal point\tMade Up\t555 0100"))
    assert (console.look().status_code, "safeguarding contact yet" in console.text) == (200, False)


def test_someone_who_has_signed_out_gets_no_new_ticket(game_master, room):
    console = pages_of(game_master, room)[0]
    game_master.pages.logout()
    answer = console.look()
    assert (answer["HX-Refresh"], "Ticket" in answer) == ("true", False)


def test_twice_the_tables_take_no_more_queries(game_master):
    def counted(job):
        with CaptureQueriesContext(connection) as queries:
            job()
        return len(queries)

    def counts(tables):
        room, pages = seated(game_master, tables), []
        loading = counted(lambda: pages.extend(pages_of(game_master, room)))
        unchanged = [counted(page.look) for page in pages]
        rounds = [
            counted(lambda page=page: [SUBJECTS[name].read(key) for name, key in page.ticket.revisions])
            for page in pages
        ]
        for device in room.devices[::2]:
            device.play("draw")
        return loading, unchanged, rounds, [counted(page.look) for page in pages]

    assert counts(2) == counts(4)
