import json

import pytest
from django.test import Client

from accounts.models import FirstAnswer
from decks.models import Deck
from sessions.models import Player, Table, Workshop
from tests.api import Room
from tests.cards import deck, scenario

# Their bodies say which request they are: a move's or an ask's `id`, a written card's words, a signer's name.
KNOWN_BY_THEIR_BODY = {"/api/v1/play/", "/api/v1/play/asks/", "/api/v1/play/cards/", "/api/v1/play/register/"}


def send(person, path, body, key="key-1"):
    headers = {"Idempotency-Key": key} | ({"Authorization": f"Bearer {person.api.token}"} if person else {})
    response = Client().post(f"/api/v1/{path}", json.dumps(body), "application/json", headers=headers)
    return response.status_code, response.json()


def own_decks():
    return Deck.objects.exclude(organisation=None).count()


def test_every_post_takes_a_key(client):
    paths = client.get("/api/v1/schema/").json()["paths"]
    posts = {
        path: [each["name"] for each in at["post"].get("parameters", [])] for path, at in paths.items() if "post" in at
    }
    assert {path for path, names in posts.items() if "Idempotency-Key" not in names} == KNOWN_BY_THEIR_BODY


def test_a_key_belongs_to_one_member(game_master, owner):
    first = send(game_master, "decks/", deck(scenario()))
    assert first[0] == 201
    assert send(game_master, "decks/", deck(scenario())) == first
    assert own_decks() == 1
    assert send(owner, "decks/", deck(scenario())) != first
    assert send(game_master, "decks/", deck(scenario()), "key-2") != first
    assert own_decks() == 3


@pytest.mark.parametrize(("key", "status", "cause"), [("key-1", 409, "another body"), ("k" * 65, 400, "at most 64")])
def test_a_key_that_cannot_be_used_says_why(game_master, key, status, cause):
    send(game_master, "decks/", deck(scenario()))
    found, error = send(game_master, "decks/", deck(scenario("other")), key)
    assert (found, cause in error["detail"], own_decks()) == (status, True, 1)


def test_a_refused_request_does_not_use_its_key_up(game_master):
    assert send(game_master, "decks/", deck({"type": "scenario"}), "k" * 64)[0] == 400
    assert send(game_master, "decks/", deck(scenario()), "k" * 64)[0] == 201


def test_a_workshop_is_made_once_and_its_code_is_not_kept_with_the_answer(game_master):
    body = {
        "title": "Spring",
        "game": "conduct",
        "decks": [game_master.api.post("decks/", deck(scenario()), 201)["id"]],
    }
    first = send(game_master, "workshops/", body)
    assert send(game_master, "workshops/", body) == first
    assert FirstAnswer.objects.get().place == str(Workshop.objects.get().pk)


def test_time_is_added_once(game_master):
    room = Room.playing(game_master.api, minutes=30)
    before = Table.objects.get().deadline
    for _time in range(2):
        assert send(game_master, f"tables/{room.table_id}/control/", {"control": "add_time"})[0] == 200
    assert (Table.objects.get().deadline - before).total_seconds() == 300
    assert "Amina" not in str(list(FirstAnswer.objects.values()))


def test_a_repeated_join_takes_one_seat_and_stores_no_answer(game_master):
    joining = {"code": Room.set_up(game_master.api).workshop["code"], "name": "Amina"}
    first = send(None, "join/", joining)
    assert send(None, "join/", joining) == first
    assert send(None, "join/", joining | {"name": "Jonas"})[1]["token"] != first[1]["token"]
    assert (Player.objects.count(), FirstAnswer.objects.count()) == (2, 0)
