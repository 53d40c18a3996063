"""Bytes on the wire, both ways, in the language that takes the most of them."""

from random import Random

from playwright.sync_api import expect

from tests.api import NAMES, Device
from tests.browser.chromium import HOST
from tests.browser.play.starter_deck import starter_room
from tests.browser.stage import PHONE, in_phase

HEARTBEATS_OF_AN_HOUR = 240 * 100
MOVES = {"drawing": "draw", "naming": "name_contact", "choosing": "choose", "betting": "bet", "answering": "reveal"}
MOVES |= {"voting": "vote", "talking": "next"}


def play_the_game(devices, random):
    """Yields each move's name and view. Half of the guesses are right, and the first seat answers in private too."""
    view, asked = devices[0].view, None
    while view["phase"] != "over":
        seat, move = view["waiting_for"][0], MOVES[view["phase"]]
        if move == "bet" and seat == view["drawer"]:
            move = "reveal"
        elif move == "choose" and asked != view["step"]:
            seat, move, asked = 0, "own_answer", view["step"]
        option = random.randint(1, 2) if move == "bet" else 1
        body = {"id": f"{view['step']}/{move}", "step": view["step"], "move": move, "option": option}
        view = devices[seat].api.post("play/", body | {"stake": random.randint(1, 3), "right": True, "contact": None})
        yield move, view


def test_a_first_load_is_under_100_kb_and_a_whole_game_under_1_mb(stage):
    api, link = stage.api, stage.link()
    room = starter_room(api, shuffle=False)
    phone = stage.open(PHONE | {"locale": "ar"}, f"http://{HOST}:{link.port}/j/{room.workshop['code']}")
    phone.locator("input[name=name]").fill("ليلى")
    phone.keyboard.press("Enter")
    in_phase(phone, "lobby")
    token = next(cookie["value"] for cookie in phone.context.cookies() if cookie["name"] == "device")
    devices = [Device(api.with_token(token), room.table_id, 0), *map(room.join, NAMES[:5])]
    room.start()
    in_phase(phone, "drawing")
    phone.wait_for_load_state("networkidle")  # its scripts may still be on their way
    first_load = link.bytes_carried

    cards = 0
    for move, view in play_the_game(devices, Random(1)):
        cards += move == "draw"
        expect(phone.locator("#live")).to_have_attribute("data-version", str(view["version"]))
    whole_game = link.bytes_carried + HEARTBEATS_OF_AN_HOUR
    print(f"First load: {first_load} bytes. A game of {cards} cards: {whole_game} bytes.")
    assert first_load < 100_000
    assert whole_game < 1_000_000
    assert cards >= 10
