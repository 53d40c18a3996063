"""What a player takes away."""

import lxml.html
import pytest
from django.test import Client

from sessions.models import Workshop, WorkshopCard
from sessions.room import ending
from tests.api import NAMES, Room, play_debate, play_question, play_scenario
from tests.cards import deck, dilemma, dilemma_decks, quiz, scenario, whom_scenario
from tests.sessions.people.phones import browser_of

PAGE, FILE = "/play/recap/", "/play/recap/file/"


def recap_of(device, address=FILE):
    return lxml.html.fromstring(browser_of(device).get(address).text).find(".//main")


def words(element):
    return " ".join(element.text_content().split())


def questions(element):
    return [words(question) for question in element.find_class("question")]


@pytest.mark.parametrize("address", [PAGE, FILE])
def test_it_has_guidance_sources_and_whom_to_call_at_this_site(game_master, organisation, address):
    role = organisation.roles.create(name="Secret-role")
    role.holders.create(name="Noor", reach="0700 1")
    role.holders.create(name="Sam", reach="0700 2", site="Hills")
    room = Room.playing(game_master.api, deck(whom_scenario(source="Rules, 4.2", guidance="<b>Stay</b>")))
    Workshop.objects.update(site="Coast")
    drawer, *others = room.devices
    drawer.play("draw")
    drawer.play("name_contact", contact="My cousin")
    drawer.play("choose", option=1)
    for device in others:
        device.play("bet", option=1, stake=1)
    drawer.play("reveal")
    ending.end_play(Workshop.objects.get())

    said = words(recap_of(others[0], address))
    for expected in ("Stay, and call Secret-role ✓ Our policy", "<b>Stay</b>", "Rules, 4.2", "Noor · 0700 1"):
        assert expected in said
    assert [word for word in ("My cousin", "as named", "The player said", "Sam", *NAMES) if word in said] == []


def test_other_choices_in_another_order_give_the_same_recap(game_master):
    recaps = []
    for keys, option in [("ab", 1), ("ba", 3)]:
        room = Room.playing(game_master.api, deck(*map(scenario, keys)))
        for _card in keys:
            play_scenario(room.devices, choice=option, guess=2, would=[option] * 3)
        room.end()
        recaps.append([lxml.html.tostring(card) for card in recap_of(room.devices[0]).iter("article")])
    assert len(recaps[0]) == 2
    assert recaps[0] == recaps[1]


def test_it_has_only_the_cards_that_this_table_revealed(game_master):
    cards = map(scenario, ["passed", "revealed", "unfinished", "unseen"])
    room = Room.playing(game_master.api, deck(*cards), tables=2, seats=4)
    here, there = room.devices[::2], room.devices[1::2]
    here[0].play("draw")
    here[0].ask("pass")
    play_scenario(here)
    here[1].play("draw")
    room.end()
    assert questions(recap_of(here[0])) == ["Situation revealed. What do you do?"]
    assert questions(recap_of(there[0])) == []
    assert "Your table finished no card." in words(recap_of(there[0]))


@pytest.mark.parametrize("address", [PAGE, FILE])
def test_it_is_closed_during_play_and_to_strangers(game_master, address):
    room = Room.playing(game_master.api)
    play_scenario(room.devices)
    assert browser_of(room.devices[0]).get(address).url == "/play/"
    room.end()
    assert Client().get(address).url == "/play/"
    assert f'href="{PAGE}"' in browser_of(room.devices[0]).get("/play/").text


def test_sensitive_cards_are_folded_away(game_master):
    room = Room.playing(game_master.api, deck(scenario("hard"), scenario()))
    WorkshopCard.objects.filter(number=0).update(content=scenario("hard", sensitive=True, content_note="Abuse"))
    for _card in range(2):
        play_scenario(room.devices)
    room.end()
    [fold] = recap_of(room.devices[0]).iter("details")
    assert (questions(fold), fold.get("open")) == (["Situation hard. What do you do?"], None)


def test_a_dilemma_that_the_table_wrote_leaves_the_room_only_if_it_is_kept(game_master):
    room = Room.playing(game_master.api, *dilemma_decks(quiz(source="Atlas")), game="dilemma", triangles=[2])
    me = room.devices[0]
    me.api.post("play/cards/", dilemma("ours"), 201)
    play_question(room.devices, True)
    play_debate(room.devices, "aaa")
    room.end()
    assert questions(recap_of(me)) == ["Question gas?"]
    assert "Secret-answer Secret-explanation Source: Atlas" in words(recap_of(me))
    Workshop.objects.get().cards.exclude(written_at=None).update(kept=True)
    assert questions(recap_of(me)) == ["Situation ours.", "Question gas?"]


def test_the_file_needs_nothing_from_the_server(game_master):
    room = Room.playing(game_master.api)
    play_scenario(room.devices)
    room.end()
    file = browser_of(room.devices[0]).get(FILE)
    assert file["Content-Disposition"] == 'attachment; filename="followthrough-recap.html"'
    assert list(lxml.html.fromstring(file.text).iterlinks()) == []
    assert room.devices[0].api.token not in file.text
