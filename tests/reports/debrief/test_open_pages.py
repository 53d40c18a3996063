"""What sends a debrief's open pages back to the server, and what that costs."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from reports.debrief.following import DEBRIEF
from sessions.room import ending
from tests.api import Room
from tests.cards import deck, scenario
from tests.reports.debrief.debriefing import PHONE, Debriefing
from tests.sessions.live.open_pages import HTMX, OpenPage


def at_the_vote(game_master, notes=2, seats=3):
    keys = [f"card-{number}" for number in range(notes)]
    room = Debriefing(game_master, Room.playing(game_master.api, deck(*map(scenario, keys)), seats=seats))
    room.notes = [room.note(f"About {key}", card=key) for key in keys]
    room.lead(action="start")
    room.lead(step="vote:0")
    room.lead(action="open_vote")
    return room


def pages_of(room):
    screen = OpenPage(Client(), f"/projector/{room.workshop.projector_key}/debrief/")
    return [OpenPage(room.pages, room.url), screen, OpenPage(room.phone(0), PHONE), OpenPage(room.phone(1), PHONE)]


@pytest.fixture
def room(game_master):
    return at_the_vote(game_master)


def test_the_first_page_of_a_debrief_is_up_to_date_and_its_screen_stops_following_at_the_end(game_master):
    played = Room.playing(game_master.api)
    room = Debriefing(game_master, played)
    ending.end_play(room.workshop)
    assert not OpenPage(room.phone(0), PHONE).is_stale
    screen = OpenPage(Client(), f"/projector/{room.workshop.projector_key}/debrief/")
    played.end()
    last = screen.browser.get(screen.part, headers=HTMX).text
    assert ("Thank you for taking part" in last, "data-ticket" in last) == (True, False)


def test_a_vote_changes_the_turnout_and_reaches_no_open_ballot(room):
    room.vote(0, room.notes[0])
    pages, before = pages_of(room), DEBRIEF.read(room.workshop.pk)
    room.vote(2, room.notes[1])
    assert [page.is_stale for page in pages] == [True, True, True, False]
    assert ["Answered: 2 of 3" in page.look().text for page in pages[:3]] == [True] * 3
    assert ([page.is_stale for page in pages], DEBRIEF.read(room.workshop.pk)) == ([False] * 4, before)


def test_in_a_large_room_only_the_screens_follow_the_turnout(room, monkeypatch):
    monkeypatch.setattr("reports.views.screens.MOST_PEOPLE_FOR_A_TURNOUT", 2)
    thanks = room.vote(0, room.notes[0])
    assert ("Thank you" in thanks, "Answered" in thanks) == (True, False)
    pages = pages_of(room)
    room.vote(2, room.notes[1])
    assert [page.is_stale for page in pages] == [True, True, False, False]


def test_a_withheld_note_leaves_an_open_ballot_and_another_step_does_not_send_it_again(room):
    ballot = OpenPage(room.phone(0), PHONE)
    room.note("Not read yet", status="waiting")
    assert not ballot.is_stale
    room.lead(step="notes:0")
    assert (ballot.is_stale, ballot.look().status_code, ballot.is_stale) == (True, 204, False)
    room.review(room.notes[0], "withhold")
    assert ballot.is_stale
    sent = ballot.look().text
    assert [note.text in sent for note in room.notes] == [False, True]


def test_an_unchanged_page_renders_nothing_and_a_ballot_is_rendered_once_for_all(room):
    assert [page.look().templates for page in pages_of(room)] == [[]] * 4
    another = room.phone(2).get(PHONE)
    assert "About card-1" in another.text
    assert "reports/debrief/ballot_items.html" not in [template.name for template in another.templates]


def test_more_notes_and_people_take_no_more_queries(game_master):
    def counted(job):
        with CaptureQueriesContext(connection) as queries:
            job()
        return len(queries)

    def counts(notes, seats):
        room, pages = at_the_vote(game_master, notes, seats), []
        found = [counted(lambda: pages.extend(pages_of(room))), counted(lambda: room.vote(0, room.notes[0]))]
        found += [counted(lambda page=page: (page.is_stale, page.look())) for page in pages]
        room.lead(action="close_vote")
        for step in ("vote:0", "notes:0", "changes:0"):
            found += [counted(lambda step=step: room.lead(step=step)), *(counted(page.look) for page in pages)]
        return found

    assert counts(notes=2, seats=2) == counts(notes=6, seats=4)
