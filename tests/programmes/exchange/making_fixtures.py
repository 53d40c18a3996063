"""Writes the fixtures of a new format. All that they hold is made up. Never write an earlier folder again.

Run: ./run-tests tests/programmes/exchange/making_fixtures.py
"""

import json

from accounts import logos
from decks import pictures
from decks.formats import redrawing
from decks.policies.citing import citation
from programmes import changes
from programmes.exchange.shapes import FORMATS
from programmes.figures.picture import Picture
from reports.actions import lifecycle, revising
from tests.accounts.pictures import png
from tests.api import Room, play_question
from tests.cards import deck, dilemma_decks, scenario, whom_scenario
from tests.decks.policies.making import store
from tests.programmes import holding
from tests.programmes.every_site import set_change
from tests.programmes.exchange.places import Place, debriefed
from tests.programmes.exchange.test_fixtures import FIXTURES


def test_write_them(db):
    office, laptop, jpeg = Place("office"), Place("laptop"), redrawing.redrawn(png(60, 30))
    pictures.store(office.organisation.pk, [jpeg])
    logos.replace(office.organisation, logos.redrawn(png(60, 30)))
    pictured = {"picture": redrawing.name_of(jpeg), "picture_description": "A gate"}
    cited = citation(store(office.organisation)["5.1"])
    cards = [
        holding.CARDS[0] | {"clause": cited},
        holding.CARDS[1],
        scenario("gate", translations={"ar": {"text": "ماذا تفعل؟"}}, **pictured),
        whom_scenario("x"),
    ]
    holding.new_programme(office.owner, {"Coast": 20, "Delta": 9}, deck(*cards))
    office.organisation.programmes.update(keeps_register=True)
    office.organisation.roles.create(name="Guard").holders.create(name="Wei", reach="0700 000", site="Coast")
    set_change(office.programme, office.member)
    laptop.read(kit := office.kit())

    workshop = debriefed(laptop, in_a_room=True)
    lifecycle.complete(laptop.programme.actions.get(), None, lifecycle.Evidence("It hangs by the door"))
    revising.revise(workshop, laptop.member, cited["id"])
    changes.revise_clause(Picture(laptop.programme, laptop.member), cited["id"])
    paper = laptop.api.post(f"programmes/{laptop.programme.pk}/workshops/", {"site": "Coast", "mode": "paper"}, 201)
    laptop.api.post(f"workshops/{paper['id']}/tally/", {"people": 9, "cards": [{"key": "gift", "would": [2, 5, 1, 0]}]})
    laptop.api.post(f"workshops/{paper['id']}/end/")
    room = Room.playing(laptop.api, *dilemma_decks(), game="dilemma", seats=4)
    play_question(room.devices, True)
    room.end()

    (folder := FIXTURES / str(max(FORMATS.values()))).mkdir(parents=True)
    (folder / "kit.zip").write_bytes(kit)
    (folder / "results.zip").write_bytes(laptop.results(register=True))
    reports = {workshop.title: laptop.report(workshop) for workshop in laptop.organisation.workshops.all()}
    (folder / "reports.json").write_text(json.dumps(reports, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
