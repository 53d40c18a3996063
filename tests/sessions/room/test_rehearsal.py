import random
from datetime import timedelta

import pytest
from django.urls import reverse

from sessions.models import Table, Workshop
from sessions.room import bots
from tests.api import Room
from tests.cards import DECKS
from tests.sessions.room.console import for_room


@pytest.mark.parametrize(
    ("game", "settings"), [("conduct", {"length": 6}), ("dilemma", {"length": 6, "triangles": [2]})]
)
def test_bots_play_either_game_to_a_winner(game_master, manager, monkeypatch, game, settings):
    for pause in ("PAUSE", "PAUSE_FOR_READING", "PAUSE_FOR_A_CLOCK"):
        monkeypatch.setattr(bots, pause, timedelta())
    random.seed(1)
    room = Room.set_up(game_master.api, *DECKS[game], game=game, **settings)
    for_room(game_master, room, "bots")
    room.start()
    for _second in range(300):
        bots.play_due_moves()
    assert len(room.projector["seats"]) == 4
    assert room.projector["winners"]
    room.end()
    assert "rehearsal with bots" in game_master.pages.get(f"{game_master.home}{room.path}report/").text
    assert "Spring workshop" not in manager.pages.get(manager.home).text


def test_one_click_seats_the_game_master_among_bots_and_starts(game_master):
    page = f"{game_master.home}workshops/new/"
    form = game_master.pages.get(page).context["form"]
    phone = game_master.pages.post(
        page, {field.name: field.value() for field in form if field.value()} | {"rehearse": ""}, follow=True
    )
    assert "Baobab (bot)" in phone.text
    assert Table.objects.get().phase == "drawing"
    assert Table.objects.get().players.count() == 5


def test_an_ended_rehearsal_is_not_listed_as_being_followed_up(game_master):
    Room.playing(game_master.api).end()
    pill, workshops = ">Follow-up</span>", reverse("workshops", args=["relief"])
    assert pill in game_master.pages.get(workshops).text
    Workshop.objects.update(rehearsal=True)
    assert pill not in game_master.pages.get(workshops).text


def test_bots_never_join_a_game_in_progress(game_master):
    assert "only before play starts" in for_room(game_master, Room.playing(game_master.api), "bots").text
    assert not Workshop.objects.get().rehearsal
