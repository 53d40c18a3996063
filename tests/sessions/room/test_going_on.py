"""A table frees itself: passing on cards, passing over seats, and playing on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.directory import pasting
from sessions.models import Device, MoveReceipt, StoredEvent, Workshop
from sessions.people import presence
from sessions.room import ending
from tests.api import Room, play_scenario
from tests.cards import deck, scenario
from tests.sessions.play.worlds import phone_page


def silent_for(name, seconds):
    Device.objects.filter(players__name=name).update(seen_at=timezone.now() - timedelta(seconds=seconds))
    presence.review()


def test_players_pass_over_the_last_missing_bet_after_a_minute_and_its_seat_comes_back(game_master):
    amina, jonas, priya = Room.playing(game_master.api).devices
    amina.play("draw")
    amina.play("choose", option=1)
    jonas.play("bet", option=1, stake=1)
    silent_for("Priya", 55)
    jonas.ask("pass_over", 409, seat=2)
    silent_for("Priya", 61)
    jonas.ask("pass_over", 409, seat=0)
    jonas.ask("pass_over", seat=2)
    amina.play("reveal")
    assert not priya.ask("come_back", seat=2)["seats"][2]["away"]


def test_a_phone_that_is_back_in_touch_cannot_be_passed_over(game_master):
    amina, jonas, _priya = Room.playing(game_master.api).devices
    silent_for("Amina", 61)
    assert (jonas.asks, amina.asks, jonas.asks) == (["pass_over"], [], [])


def test_only_the_drawer_passes_on_an_ordinary_card_and_a_retry_passes_no_second_one(game_master):
    amina, jonas, _priya = Room.playing(game_master.api, deck(scenario("a"), scenario("b"))).devices
    amina.play("draw")
    jonas.ask("pass", 409)
    body = amina.body(None, ask="pass")
    amina.api.post("play/asks/", body)
    amina.play("draw")
    assert amina.api.post("play/asks/", body)["card"]["text"].startswith("Situation b")


@pytest.mark.parametrize("who", [1, 2])
def test_anyone_passes_on_a_sensitive_card_and_nothing_records_who(game_master, who):
    cards = game_master.api.post("decks/", deck(scenario(sensitive=True, content_note="Violence")), 201)
    body = {"title": "Spring", "game": "conduct", "decks": [cards["id"]], "sensitive": True}
    room = Room(game_master.api, game_master.api.post("workshops/", body, 201))
    devices = [room.join(name) for name in "ABC"]
    room.start()
    devices[0].play("draw")
    assert all(words in phone_page(devices[who]) for words in ("Violence", "Nobody sees who asked"))
    receipts = MoveReceipt.objects.count()
    assert devices[who].ask("pass")["passed"]
    assert (StoredEvent.objects.last().data, MoveReceipt.objects.count()) == ({}, receipts)


def test_a_table_with_an_early_winner_goes_on_drawing_cards(game_master):
    room = Room.playing(game_master.api, seats=2, length=4)
    play_scenario(room.devices, stake=4)
    assert room.devices[0].ask("play_on")["winners"] == [1]
    play_scenario(room.devices, stake=4)
    assert room.api.get(room.path)["status"] == "playing"


def test_the_safeguarding_contact_is_on_every_phone_in_play_and_debrief(game_master, organisation, client):
    pasting.add_rows(organisation, pasting.read_rows("Safeguarding focal point\tMade Up\t555 0100"))
    amina = Room.playing(game_master.api).devices[0]
    assert "555 0100" in phone_page(amina)
    ending.end_play(Workshop.objects.get())
    client.cookies["device"] = amina.api.token
    assert "555 0100" in client.get("/play/debrief/").text
