import re

from tests.api import NAMES, Room, play_scenario
from tests.cards import deck, scenario

THREE_CARDS = deck(scenario("a"), scenario("b"), scenario("c"))


def test_it_opens_only_once_the_workshop_has_ended(game_master, manager):
    room = Room.playing(game_master.api)
    assert manager.api.get(f"{room.path}report/", 409)["code"] == "not_ended"
    assert manager.pages.get(f"{manager.home}{room.path}report/").status_code == 409
    room.end()
    report = manager.api.get(f"{room.path}report/")
    expected = {
        "status": "follow_up",
        "people": 3,
        "minimum_group": 5,
        "guesses": None,
        "cards": [],
        "conclusions": [],
        "notes": [],
        "voters": None,
        "proposed_changes": [],
        "actions": [],
        "findings": [],
    }
    assert {name: report[name] for name in expected} == expected


def test_counts_need_five_players_and_unplayed_cards_are_left_out(game_master, manager):
    room = Room.playing(game_master.api, THREE_CARDS, seats=6)
    play_scenario(room.devices, would=[1, 2, 2, 2, 4])
    play_scenario(room.devices, would=[3, 3, 3, 3])
    assert [(card["key"], card["would"]) for card in room.report()["cards"]] == [("a", [1, 3, 0, 1]), ("b", None)]
    page = manager.pages.get(f"{manager.home}{room.path}report/cards/").text
    assert "From 5 private answers" in page
    assert "a figure needs at least 5 people" in page
    assert "Secret-guidance" in page
    assert not re.search("|".join(NAMES), page)


def test_tables_pool_their_answers(game_master):
    room = Room.playing(game_master.api, seats=6, tables=2)
    play_scenario(room.devices[0::2], would=[1, 1, 2])
    play_scenario(room.devices[1::2], would=[2, 3])
    assert room.report()["cards"][0]["would"] == [2, 2, 1, 0]


def test_guesses_need_five_different_drawers(game_master):
    four, five = (Room.playing(game_master.api, seats=seats) for seats in (4, 5))
    for room in (four, five):
        for guess in (1, 1, 2, 2, 2):
            play_scenario(room.devices, choice=1, guess=guess)
    assert four.report()["guesses"] is None
    assert five.report()["guesses"] == {"right": 8, "total": 20}


def test_an_undone_card_is_not_counted(game_master):
    room = Room.playing(game_master.api, THREE_CARDS)
    play_scenario(room.devices)
    play_scenario(room.devices)
    room.control("undo")
    assert [card["key"] for card in room.report()["cards"]] == ["a"]


def test_the_minimum_group_that_players_were_told_holds(game_master, owner):
    room = Room.playing(game_master.api)
    play_scenario(room.devices, would=[1, 2, 3])
    owner.pages.post(f"{owner.home}organisation/", {"name": "River Relief", "minimum_group": 3})
    later = Room.playing(game_master.api)
    play_scenario(later.devices, would=[1, 2, 3])
    assert (room.report()["cards"][0]["would"], later.report()["cards"][0]["would"]) == (None, [1, 1, 1, 0])


def test_private_answers_are_reported_even_if_their_card_was_undone_or_unfinished(game_master):
    room = Room.playing(game_master.api, THREE_CARDS, seats=5)
    play_scenario(room.devices, would=[1, 1, 1, 1, 2])
    room.control("undo")
    room.devices[0].play("draw")
    assert [card["would"] for card in room.report()["cards"]] == [[4, 1, 0, 0]]
