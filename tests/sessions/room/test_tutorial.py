"""Trying a game alone, from the set-up page to the report."""

import random
from datetime import timedelta

import lxml.html
import pytest

from reports.timelines import timelines_of
from sessions.models import Workshop
from sessions.room import bots
from tests.api import Device, Room, marks
from tests.cards import deck, dilemma, quiz, scenario, whom_scenario, wild
from tests.forms import opened

MOST_MOVES_OF_BOTS = 6  # rounds in a row, between two taps of the newcomer


@pytest.fixture(autouse=True)
def _bots_never_pause(monkeypatch):
    """So whatever they wait for, it is not a clock."""
    random.seed(1)
    for pause in ("PAUSE", "PAUSE_FOR_READING", "PAUSE_FOR_A_CLOCK"):
        monkeypatch.setattr(bots, pause, timedelta())


class Newcomer:
    def __init__(self, person, game, *decks, **typed):
        self.pages = person.pages
        typed |= {given["kind"]: person.api.post("decks/", given, 201)["id"] for given in decks}
        form = opened(self.pages, f"{person.home}workshops/new/?game={game}", "Try it alone", **typed)
        assert self.pages.post(*form, follow=True).request["PATH_INFO"] == "/play/"
        self.workshop = Workshop.objects.latest("created_at")
        self.device = Device(person.api.with_token(self.pages.cookies["device"].value), "", 0)
        self._let_the_bots_play()

    @property
    def reads(self):
        return " ".join(lxml.html.fromstring(self.pages.get("/play/").text).find(".//main").text_content().split())

    def play(self, move, **fields):
        self.device.play(move, **fields)
        return self._let_the_bots_play()

    def tap(self, **fields):
        self.device.ask("cue", **fields)
        return self._let_the_bots_play()

    def open_the_report(self, button):
        return self.pages.post(*opened(self.pages, "/play/", button), follow=True)

    def _let_the_bots_play(self):
        for _round in range(MOST_MOVES_OF_BOTS):
            bots.play_due_moves()
        return self.device.view


def at_dilemma(person, *questions):
    questions = questions or [
        quiz(key, text=f"Which river is {key}?", answer=f"Answer-{key} (or the like)")
        for key in ("one", "two", "three")
    ]
    dilemmas = [dilemma(key, position_a="Build. It gives light.", position_b="Wait. It floods farms.") for key in "xy"]
    return Newcomer(person, "dilemma", deck(*questions, kind="quiz"), deck(*dilemmas, kind="dilemma"))


def test_a_newcomer_bets_draws_names_a_contact_reveals_and_gets_a_report(game_master):
    # In the deck's own order, the newcomer would bet on nothing and name nobody.
    me = Newcomer(game_master, "conduct", deck(wild(), wild("exit"), whom_scenario(), scenario()))
    assert all(words in me.reads for words in ("Try it now", "bet 1 to 4 steps", "Situation gift"))
    me.play("own_answer", option=1)
    assert me.play("bet", option=1, stake=1)["phase"] == "talking"
    assert all(words in me.reads for words in ("Secret-guidance", "Go on"))

    assert me.tap()["moves"] == ["draw"]
    assert "Try it now" not in me.reads
    assert me.play("draw")["card"]["text"] == "Situation driver. What do you do?"
    me.play("name_contact", contact="The guard")
    me.play("choose", option=2)
    assert "See the report" not in me.reads
    me.play("reveal")

    report = me.open_the_report("See the report")
    assert all(words in report.text for words in ("Its figures are made up", "Set up a real workshop"))
    figures = game_master.api.get(f"workshops/{me.workshop.pk}/report/")
    # Five at the newcomer's table, and three at each of five made-up tables.
    assert [sum(card["would"]) for card in figures["cards"] if card["key"] == "gift"] == [20]
    assert figures["findings"]


@pytest.mark.parametrize(("is_right", "position"), [(True, 2), (False, 0)])
def test_a_newcomer_judges_their_own_wild_card(game_master, is_right, position):
    me = Newcomer(game_master, "conduct", deck(wild(), wild("exit")))
    assert "I would ask my line manager." in me.reads
    me.play("vote", right=True)
    me.tap()
    me.play("draw")
    assert me.play("reveal")["phase"] == "voting"
    assert me.tap(yes=is_right)["seats"][0]["position"] == position


@pytest.mark.parametrize(("clues", "is_right", "position"), [(0, True, 2), (2, True, 1), (0, False, 0)])
def test_a_newcomer_checks_their_own_answer_against_the_card(game_master, clues, is_right, position):
    me = at_dilemma(game_master)
    me.play("draw")
    for _clue in range(clues):
        me.tap()
    assert "Answer-one" not in me.reads
    me.play("doubt")
    assert "reads the answer Answer-one" in me.reads
    view = me.tap(yes=is_right)
    assert (view["phase"], view["seats"][0]["position"]) == ("talking", position)  # a triangle is on step 2


def test_bots_give_answers_to_judge_and_argue_and_wait_for_the_newcomer(game_master):
    me = at_dilemma(game_master)
    me.play("draw")
    me.play("doubt")
    me.tap(yes=True)
    for move in ("next", "draw", "start_debate"):
        me.play(move)
    assert all(line in me.reads for line in ("says · A It gives light. And", "says · B It floods farms. And"))
    me.play("end_debate")
    me.play("ballot", **marks("bbb"))
    me.play("next")

    assert "Baobab (bot) says Answer-three Answer" in me.reads
    me.play("judge", right=False)
    assert "Baobab (bot) says Answer-two Answer" in me.reads
    assert me.play("judge", right=True)["phase"] == "talking"
    assert [me.tap()["phase"] for _tap in range(3)] == ["briefing", "debating", "talking"]
    assert me.device.view["seats"][0]["position"] == 3  # the newcomer argued, and the bots did not throw dice
    assert "Its figures are made up" in me.open_the_report("See the report").text
    assert game_master.api.get(f"workshops/{me.workshop.pk}/report/")["findings"]


@pytest.mark.parametrize(
    ("asked", "bot_gets", "bot_says"),
    [
        (["Which sector?", "Which metal rusts?", "Which city?", "And which metal shines?", "Which gas?"], 1, "Said-3"),
        (["Quel fleuve ?", "Combien de pays ?", "Combien de mers ?"], 1, "Said-2"),
        (["Which kind of tree?", "What is a fen?", "Which kind of law?", "What is a bog?"], 0, "I do not know."),
    ],
)
def test_a_bots_wrong_answer_is_of_the_kind_that_was_asked_for(game_master, asked, bot_gets, bot_says):
    questions = [quiz(f"q{number}", text=text, answer=f"Said-{number}") for number, text in enumerate(asked)]
    me = at_dilemma(game_master, quiz("mine"), *questions)
    me.play("draw")
    me.play("doubt")
    me.tap(yes=False)
    assert me.play("next")["card"]["text"] == asked[bot_gets]
    assert f"Baobab (bot) says {bot_says}" in me.reads


def test_a_tap_that_is_sent_twice_gives_one_clue(game_master):
    me = at_dilemma(game_master)
    step = me.play("draw")["step"]
    assert [me.tap(step=step)["turn"]["clues_given"] for _tap in range(2)] == [1, 1]


def test_a_cue_is_refused_while_no_bot_waits_for_one(game_master):
    assert at_dilemma(game_master).device.ask("cue", 409)["code"] == "illegal_move"
    assert Room.playing(game_master.api).devices[1].ask("cue", 409)["code"] == "illegal_move"


def test_a_second_try_is_a_new_game_and_neither_counts(game_master, manager):
    first = Newcomer(game_master, "conduct", title="First try")
    first.open_the_report("Stop, and see a report")
    second = Newcomer(game_master, "conduct", title="Second try", tables="2")
    assert all(words in second.reads for words in ("Second try", "Try it now"))
    assert (
        "Run it again" not in game_master.pages.get(f"{game_master.home}workshops/{first.workshop.pk}/settings/").text
    )
    second.open_the_report("Stop, and see a report")
    assert manager.api.get("workshops/")["results"] == []
    assert timelines_of(game_master.member.organisation) == []
    Workshop.objects.update(rehearsal=False)
    assert len(timelines_of(game_master.member.organisation)) == 1


def test_a_real_workshop_gets_no_made_up_tables_and_gives_no_seat(game_master):
    room = Room.playing(game_master.api)
    console = game_master.home + room.path
    assert game_master.pages.post(f"{console}alone/finish/").url == console
    assert game_master.pages.get(f"{console}alone/").url == console
    workshop = Workshop.objects.get()
    assert (workshop.tables.count(), workshop.play_ended_at, "device" in game_master.pages.cookies) == (1, None, False)
