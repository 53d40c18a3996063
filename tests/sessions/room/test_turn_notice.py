"""A player who has left the live page to write a card is still at the table."""

import re
import time
from unittest import mock

import pytest
from django.test import Client

from sessions.people import presence
from tests.api import Room, play_question
from tests.cards import dilemma_decks
from tests.sessions.clock import later

YOUR_TURN = "It is your turn"


class OpenPage:
    """Asks for the notice as the page's script does."""

    def __init__(self, device, path="/play/write/"):
        self.browser = Client()
        self.browser.cookies["device"] = device.api.token
        self.notice, self.ticket = self.browser.get(path).text, ""

    def poll(self):
        answer = self.browser.get(re.search(r'hx-get="(.*?)"', self.notice)[1], headers={"Ticket": self.ticket})
        self.notice, self.ticket = answer.text or self.notice, answer["Ticket"]
        return answer


@pytest.fixture
def room(game_master):
    return Room.playing(game_master.api, *dilemma_decks(), game="dilemma", seats=4, triangles=[1])


@pytest.mark.parametrize("path", ["/play/write/", "/play/share/"])
def test_a_player_on_another_page_is_told_once_that_it_is_their_turn(room, path):
    page = OpenPage(room.devices[1], path)
    assert YOUR_TURN not in page.poll().text
    play_question(room.devices, False, False, False)
    assert YOUR_TURN in page.poll().text
    assert page.poll().status_code == 204


def test_the_game_is_read_once_for_each_change_though_the_news_stays_the_same(room, django_assert_num_queries):
    page = OpenPage(room.devices[1])
    page.poll()
    room.devices[0].play("draw")
    assert page.poll().status_code == 204
    # The ticket has run out. Only the device, its player and the table's version are read.
    with mock.patch("time.time", return_value=time.time() + 11), django_assert_num_queries(3):
        assert page.poll().status_code == 204
    room.control("message", text="Tea")
    assert "Tea" in page.poll().text


def test_readers_and_debaters_are_called_too_and_nobody_is_in_a_pause(room):
    pages = [OpenPage(device) for device in room.devices]

    def called():
        for page in pages:
            page.poll()
        return [seat for seat, page in enumerate(pages) if YOUR_TURN in page.notice]

    room.devices[0].play("draw")
    assert called() == [0, 3]
    room.devices[3].play("judge", right=True)
    room.devices[0].play("next")
    room.devices[0].play("draw")
    assert called() == [0, 1, 3]
    room.control("pause")
    room.control("message", text="<b>Tea</b>")
    assert (called(), "&lt;b&gt;Tea" in pages[0].notice) == ([], True)


def test_a_player_who_is_writing_cannot_be_passed_over(room):
    page = OpenPage(room.devices[0])
    with later(minutes=2):
        page.poll()
        presence.review()
        assert room.devices[1].asks == []


def test_a_written_card_leads_to_a_page_that_can_be_reloaded(room):
    card = {"text": "Ours", "position_a": "Yes", "position_b": "No"}
    page = OpenPage(room.devices[0]).browser.post("/play/write/", card, follow=True)
    assert (len(page.redirect_chain), "on top of the pile" in page.text) == (1, True)
