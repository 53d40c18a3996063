"""The gap by clause in one workshop's report, and the action that revises a clause. Worked out by hand:

Card      Clause   Answers        In line
gift      Gifts    [6, 1, 1, 0]   1 of 8
dinner    Gifts    [2, 1, 0, 3]   4 of 6: options 2 and 4
cousin    Gifts    [2, 2, 2, 2]   undecided
driver    Driving  [1, 6, 0, 0]   6 of 7
holiday   Leave    four answers   withheld
"""

import io
from datetime import timedelta
from urllib.parse import urlsplit

import openpyxl
import pytest
from pypdf import PdfReader

from reports.actions import lifecycle, owner_links
from reports.models import Action
from tests.api import Room, play_scenario
from tests.cards import deck, scenario
from tests.reports.clauses import CARDS, DECK, DRIVING, GIFTS, LEAVE, counted, on_paper, store_policy, words

WOULD = {"gift": [6, 1, 1, 0], "dinner": [2, 1, 0, 3], "cousin": [2, 2, 2, 2], "driver": [1, 6, 0, 0]}
WOULD |= {"holiday": [4, 0, 0, 0], "uncited": [8, 0, 0, 0]}


def held(person, given=DECK, **would):
    body = {"title": "Spring", "game": "conduct", "decks": [person.api.post("decks/", given, 201)["id"]]}
    return on_paper(person, "workshops/", 8, body, **would)


@pytest.fixture
def workshop(game_master):
    return held(game_master, **WOULD)


def revise(person, workshop, clause=GIFTS):
    return person.pages.post(f"{person.home}workshops/{workshop}/actions/revise/", {"clause": clause["id"]})


def test_the_api_the_page_and_the_exports_add_up_only_cards_that_have_a_figure(workshop, manager):
    clauses = manager.api.get(f"workshops/{workshop}/report/")["clauses"]
    assert counted(clauses) == [(GIFTS["id"], (5, 14, 8)), (DRIVING["id"], (6, 7, 7)), (LEAVE["id"], None)]
    assert {card["key"]: card["undecided"] for card in clauses[0]["cards"] if not card["answers"]} == {"cousin": True}

    report = f"{manager.home}workshops/{workshop}/report"
    page = words(manager.pages.get(f"{report}/clauses/"))
    assert "4.10 Gifts 36% in line" in page
    assert "These cards together 5 of 14 From at least 8 people. On 1 card, our policy is not decided yet." in page
    assert "Ask for leave. 1 card has no figure" in page
    assert "Gifts" not in words(manager.pages.get(f"{report}/"))
    assert "right answer" not in words(manager.pages.get(f"{report}/cards/"))

    workbook = openpyxl.load_workbook(io.BytesIO(manager.pages.get(f"{report}.xlsx").getvalue()))
    assert [(row[1], row[4], row[5], row[7]) for row in list(workbook["Clauses"].values)[1:]] == [
        ("4.10", 5, 14, 8),
        ("4.2", 6, 7, 7),
        ("7", None, None, None),
    ]
    pages = PdfReader(io.BytesIO(manager.pages.get(f"{report}.pdf").getvalue())).pages
    printed = " ".join(" ".join(page.extract_text() for page in pages).split())
    for part in ("Staff code · 4.2 Driving Stop at dusk.", "These cards together 5 of 14", "Not decided yet"):
        assert part in printed
    assert "right answer" not in printed


def test_a_room_has_it_too(game_master):
    room = Room.playing(game_master.api, deck(CARDS[0], CARDS[2]), seats=5)
    play_scenario(room.devices, would=[1, 1, 2, 2, 3])
    play_scenario(room.devices, would=[1, 2, 4, 4, 4])
    room.end()
    assert counted(game_master.api.get(f"{room.path}report/")["clauses"]) == [(GIFTS["id"], (6, 10, 5))]


def test_a_report_that_cites_no_clause_says_nothing_of_clauses(game_master):
    report = f"{game_master.home}workshops/{held(game_master, deck(scenario()), gift=[6, 1, 1, 0])}/report/"
    assert "lause" not in words(game_master.pages.get(report))
    assert game_master.pages.get(f"{report}clauses/").url == report


def test_one_press_makes_one_action_which_shows_whether_the_words_have_changed(
    workshop, game_master, manager, settings
):
    settings.PUBLIC_URL = "https://play.example.org"
    organisation = manager.member.organisation
    clause = store_policy(organisation)
    clause.text = "Return every gift."  # after the workshop, and before the action
    clause.save()
    page = revise(game_master, workshop).url
    assert revise(manager, workshop).url == page
    action = Action.objects.get()
    assert (action.title, action.owner_email) == ("Revise clause 4.10 of Staff code", game_master.member.user.email)
    assert action.due == organisation.today() + timedelta(days=30)
    listed = words(manager.pages.get(f"{manager.home}workshops/{workshop}/report/clauses/"))
    assert (listed.count("It became an action"), listed.count("The clause has other words now.")) == (1, 1)
    assert "Return every gift." in words(manager.pages.get(urlsplit(owner_links.link_to(action)).path))
    assert f'{game_master.home}clauses/{GIFTS["id"]}/">Edit the clause' in game_master.pages.get(page).text

    def verifier_is_told():
        shown = words(manager.pages.get(page))
        assert "Return every gift." in shown
        assert "Edit the clause" not in shown
        return shown, manager.api.get(f"actions/{action.pk}/")["clause_changed"]

    lifecycle.complete(action, None, lifecycle.Evidence("It is rewritten."))
    clause.number = "5"
    clause.save()
    shown, changed = verifier_is_told()
    assert ("have not changed yet" in shown, changed) == (True, False)
    clause.text = "Record any gift over 10 euros."
    clause.save()
    shown, changed = verifier_is_told()
    assert ("over 10 euros. The clause's words have changed." in shown, changed) == (True, True)
    clause.delete()
    shown, changed = verifier_is_told()
    assert ("This clause is not here" in shown, changed) == (True, None)


def test_the_api_makes_it_from_an_origin_and_only_for_a_cited_clause(workshop, manager):
    plan = {"workshop": workshop, "title": "Allow driving at night", "owner_name": "Fleet", "due": "2031-03-01"}
    assert manager.api.post("actions/", plan | {"origin": f"clause:{DRIVING['id']}"}, 201)["clause"] == DRIVING
    manager.api.post("actions/", plan | {"origin": "clause:4.2"}, 404)
    refused = revise(manager, workshop, {"id": "4.2"})
    assert "No scenario in this report cites that clause." in words(manager.pages.get(refused.url))
    assert Action.objects.count() == 1
