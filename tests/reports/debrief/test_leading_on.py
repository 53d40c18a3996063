"""What the console asks and offers agrees with what the room has in front of it."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.api import Room, play_debate, play_question, play_scenario
from tests.cards import deck, dilemma, quiz, scenario
from tests.forms import opened
from tests.reports.debrief.debriefing import Debriefing
from tests.sessions.console.pages import Console


def started(person, playing):
    room = Debriefing(person, playing)
    room.lead(action="start")
    return room, Console(person, playing)


@pytest.fixture(scope="module")
def playing(lasting_game_master):
    return Room.playing(lasting_game_master.api)


@pytest.fixture
def led(game_master, playing):
    return started(game_master, playing)


def titles(room):
    return [change["title"] for change in room.room.report()["proposed_changes"]]


def test_changes_that_were_said_aloud_reach_the_report_and_each_can_get_an_owner(led):
    room, console = led
    console.press("Next")
    for _again in range(2):
        console.press("Add the change", change="Lock the\r\nstore")
    assert "Lock the store" in room.screen
    assert "at most 200" in console.press("End and open", change="x" * 201).text
    report = console.press("End and open", change="Train the drivers").text
    assert titles(room) == ["Lock the store", "Train the drivers"]
    first, second = re.findall(r'href="([^"]+origin=change:\d+)"', report)
    assert room.pages.get(second).context["form"]["title"].value() == "Train the drivers"
    room.pages.post(*opened(room.pages, first, "Add the action", owner_name="Amina"))
    assert room.workshop.actions.get().title == "Lock the store"
    assert re.findall(r'href="([^"]+origin=change:\d+)"', room.pages.get(room.report_url).text) == [second]


def test_only_a_proposed_change_has_words_in_its_title(led):
    room, console = led
    room.note("Open a register")
    console.press("Next")
    assert (console.of_class("pill"), console.words("//textarea[@name='title']")) == (["Not proposed"], [""])
    console.press("Propose this change")
    assert console.words("//textarea[@name='title']") == ["Open a register"]
    assert "needs a title" in console.press("Save the title", title="").text
    assert titles(room) == ["Open a register"]


def test_unread_notes_come_before_the_vote_which_needs_two_items(led):
    room, console = led
    room.note("First")
    assert room.pages.get(room.url).context["next"].kind == "changes"
    second = room.note("Second", "waiting")
    assert console.cue == ("Debrief", "Read the notes")
    room.review(second, "approve")
    console.press("Next")
    assert console.cue == ("Debrief", "Open the vote")
    late = room.note("Late", "waiting")
    assert console.cue == ("Debrief", "Read the notes")
    for note in (late, second):
        room.review(note, "withhold")
    assert console.cue == ("Debrief", "Next")
    assert "opens in a moment" not in room.screen


def test_a_vote_with_no_dots_names_no_winner(led):
    room, console = led
    room.note("First")
    room.note("Second")
    for button in ("Next", "Open the vote", "Close the vote"):
        page = console.press(button).text
    assert "matters most to us" not in page + room.screen
    assert console.of_class("say") == ["Say: We will choose our changes by talking."]


@pytest.mark.parametrize(
    ("own", "asked"), [("Who decides?", "Who decides?"), ("", "Where do we meet this choice in our work?")]
)
def test_a_dilemma_asks_one_question(game_master, own, asked):
    decks = deck(quiz(), kind="quiz"), deck(dilemma(discussion=own), kind="dilemma")
    playing = Room.playing(game_master.api, *decks, game="dilemma", seats=3, triangles=[2])
    play_question(playing.devices, True)
    play_debate(playing.devices, "aab")
    _room, console = started(game_master, playing)
    assert console.words("//article//p[contains(., '?')] | //q") == [asked, asked]


@pytest.mark.parametrize(("would", "has_figures"), [([1, 1, 2, 2, 3], True), ([1, 2], False)])
def test_nobody_is_asked_about_answers_that_are_not_shown(game_master, would, has_figures):
    playing = Room.playing(game_master.api, deck(scenario()), seats=6)
    play_scenario(playing.devices, would=would)
    [line] = started(game_master, playing)[1].of_class("say")
    assert ("surprises" in line) is has_figures


def test_every_last_screen_reminds_the_room_to_save_its_cards(led):
    room, _console = led
    room.room.end()
    table = room.workshop.tables.get()
    links = [
        reverse("room-screen", args=[room.workshop.projector_key]),
        reverse("projector", args=[table.projector_key]),
    ]
    for screen in (room.screen, *(Client().get(link).text for link in links)):
        assert "Take your cards with you" in screen
