"""A clause's words show with the answer and never before, and go wherever their card goes."""

import io
import json
import zipfile

import pytest

from decks.formats.exports import export
from decks.models import Clause, Policy
from decks.policies.citing import citation
from installation import deleting, exporting
from tests.api import Room
from tests.cards import CLAUSE, deck, scenario, wild
from tests.decks.formats.making import errors, read, warnings
from tests.decks.policies.making import store
from tests.programmes import holding
from tests.programmes.exchange.places import Place

LONG = CLAUSE | {"heading": "", "number": "1.10", "text": "=Never, “ever”.\n\n" * 200 + "The end."}


def test_no_device_has_the_clause_before_the_reveal(game_master):
    room = Room.playing(game_master.api, deck(scenario(clause=CLAUSE)), seats=2)
    drawer, other = room.devices
    drawer.play("draw")
    drawer.play("choose", option=1)
    other.play("bet", option=1, stake=1)
    assert "amper" not in str([drawer.view, other.view, room.projector])
    drawer.play("reveal")
    assert [view["card"]["clause"] for view in (drawer.view, other.view, room.projector)] == [CLAUSE] * 3


def test_at_ones_own_pace_it_follows_the_guess(game_master):
    made = game_master.api.post("decks/", deck(scenario(clause=CLAUSE)), 201)
    body = {"title": "Alone", "game": "conduct", "decks": [made["id"]], "mode": "self_paced"}
    code = game_master.api.post("workshops/", body, 201)["code"]
    phone = game_master.api.with_token(game_master.api.with_token(None).post("join/", {"code": code}, 201)["token"])
    for move in ("own_answer", "guess"):
        view = phone.get("play/")
        assert "amper" not in str(view)
        phone.post("play/", {"id": move, "step": view["step"], "move": move, "option": 1})
    assert phone.get("play/")["card"]["clause"] == CLAUSE


@pytest.mark.parametrize("extension", ["json", "xlsx", "csv"])
def test_it_survives_an_export(extension):
    reading = read(export(deck(scenario(clause=CLAUSE), wild(clause=LONG)), extension), f"deck.{extension}")
    assert reading.problems == []
    assert [card.content["clause"] for card in reading.cards] == [CLAUSE, LONG]


def test_a_faulty_card_keeps_a_sound_clause_and_a_faulty_clause_is_named():
    cards = [scenario(clause=CLAUSE, options=["Yes"]), scenario("other", clause="4.2")]
    reading = read(json.dumps(deck(*cards)), "deck.json")
    assert [card.content.get("clause") for card in reading.cards] == [CLAUSE, None]
    assert errors(reading)[-1][1].startswith("Cited clause:")
    sheet = read("Text,Option 1,Option 2,Option 3,Cited clause\nA gift?,Keep,Return,Ask,4.2")
    assert "“4.2” is not a clause" in warnings(sheet)[0][1]


def test_a_kit_carries_the_cited_policy_one_way(db):
    office, laptop = Place("office"), Place("laptop")
    clauses = store(office.organisation)
    store(office.organisation, "Leave\n1. Ask for it first.\n2. Take it in the year.")
    holding.new_programme(office.owner, {"Coast": 20}, deck(scenario(clause=citation(clauses["1.1"]))))

    def words(place):
        return [citation(clause) for clause in Clause.objects.of(place.organisation)]

    laptop.read(older := office.kit())
    assert words(laptop) == words(office)[:20]
    Clause.objects.filter(pk=clauses["1.2"].pk).update(text="Pay nothing.")
    laptop.read(office.kit())
    laptop.read(older)
    assert words(laptop)[1]["text"] == "Pay nothing."
    Clause.objects.of(laptop.organisation).filter(number="1.2").update(text="Pay.")
    office.read(laptop.kit())
    assert words(office)[1]["text"] == "Pay nothing."


def test_an_organisations_export_has_its_policies_and_deleting_it_leaves_none(owner, organisation):
    store(organisation)
    exporting.export(owner.member, file := io.BytesIO())
    (policy,) = json.loads(zipfile.ZipFile(file).read("policies.json"))
    assert (len(policy["clauses"]), policy["clauses"][16]["heading"]) == (20, "Weapons")
    deleting.delete(organisation)
    assert not Policy.objects.exists()
