"""A programme's gap by clause. Worked out by hand:

Site    gift           dinner         In line with “Gifts”
Coast   [6, 1, 1, 0]   [2, 1, 0, 3]   5 of 14
Coast   [3, 3, 0, 0]   four answers   3 of 6
Delta   [0, 5, 0, 0]   not played     5 of 5
"""

import io

import openpyxl
import pytest
from pypdf import PdfReader

from programmes.set_up import workshops
from reports.actions import lifecycle
from sessions.models import Workshop
from tests.cards import deck, scenario
from tests.conftest import person
from tests.programmes.every_site import limit
from tests.programmes.exchange.places import Place
from tests.programmes.holding import address, new_programme, report
from tests.reports.clauses import DECK, DRIVING, GIFTS, LEAVE, counted, on_paper, store_policy, words


def hold(place, programme, site, people, **would):
    return on_paper(place.owner, f"programmes/{programme.pk}/workshops/", people, {"site": site}, **would)


def revise(place, clause=GIFTS):
    return place.pages.post(address(place.owner, place.programme, "changes/revise/"), {"clause": clause["id"]})


@pytest.fixture
def office(db):
    place = Place("office")
    programme = new_programme(place.owner, {"Coast": 20, "Delta": 9}, DECK)
    hold(place, programme, "Coast", 8, gift=[6, 1, 1, 0], dinner=[2, 1, 0, 3], cousin=[2, 2, 2, 2])
    hold(place, programme, "Coast", 6, gift=[3, 3, 0, 0], dinner=[4, 0, 0, 0])
    hold(place, programme, "Delta", 5, gift=[0, 5, 0, 0])
    return place


def test_it_adds_up_what_the_reports_show_and_one_action_serves_all_sites(office):
    programme, owner = office.programme, office.owner
    found = report(owner, programme)
    assert counted(found["clauses"]) == [(GIFTS["id"], (13, 25, 19)), (DRIVING["id"], None), (LEAVE["id"], None)]
    assert [counted(site["clauses"])[0][1] for site in found["sites"]] == [(8, 20, 14), (5, 5, 5)]
    assert "Site 4.10 Gifts Coast 40% Delta 100% All sites 52%" in words(
        office.pages.get(address(owner, programme, "clauses/"))
    )

    page = revise(office).url
    assert revise(office).url == page
    assert "Send every gift back." in words(office.pages.get(page))
    brief = words(office.pages.get(address(owner, programme)))
    assert "19 of 29 staff, 0 of 1 change verified" in brief
    assert "No site" not in brief
    assert "Revise clause 4.10 of Staff code" in words(office.pages.get(address(owner, programme, "changes/")))

    workbook = openpyxl.load_workbook(io.BytesIO(office.pages.get(address(owner, programme, "report.xlsx")).getvalue()))
    rows = [(row[0], row[5], row[6]) for row in workbook["Clauses"].values if row[2] == "4.10"]
    assert rows == [("Coast", 8, 20), ("Delta", 5, 5), ("All sites", 13, 25)]
    pages = PdfReader(io.BytesIO(office.pages.get(address(owner, programme, "report.pdf")).getvalue())).pages
    printed = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert "These cards together 13 of 25" in printed
    assert "Revise clause 4.10 of Staff code All sites" in printed

    of_delta = limit(person(office.organisation, "delta@example.org", "manager"), "Delta")
    theirs = words(of_delta.pages.get(address(owner, programme, "clauses/")))
    assert "Site 4.10 Gifts Delta 100% All sites 52%" in theirs
    assert not any(part in theirs for part in ("Coast", "Revise this clause", "It became an action"))
    assert of_delta.pages.get(page).status_code == 404


def test_a_clause_with_new_words_is_the_same_clause_in_an_added_workshop_and_in_the_next_run(office):
    programme, reworded = office.programme, deck(scenario("gift", clause=GIFTS | {"text": "Record every gift."}))
    body = {"title": "Extra", "game": "conduct", "site": "Delta"}
    body["decks"] = [office.api.post("decks/", reworded, 201)["id"]]
    extra = on_paper(office.owner, "workshops/", 5, body, gift=[5, 0, 0, 0])
    workshops.add_workshop(programme, Workshop.objects.get(pk=extra))
    assert counted(report(office.owner, programme)["clauses"])[0] == (GIFTS["id"], (13, 30, 24))

    later = new_programme(office.owner, {"Coast": 20}, reworded)
    later.previous = programme
    later.save()
    hold(office, later, "Coast", 20, gift=[1, 19, 0, 0])
    # On the one card that both played, at Coast: 4 of 14 people, and then 19 of 20.
    assert "4.10 Gifts 29% 95% Clearly higher" in words(office.pages.get(address(office.owner, later, "clauses/")))
    assert "4.10" not in words(office.pages.get(address(office.owner, later)))


def test_both_kinds_of_revision_reach_head_office_with_their_words(db):
    office, laptop = Place("office"), Place("laptop")
    new_programme(office.owner, {"Coast": 20}, DECK)
    clause = store_policy(office.organisation)
    laptop.read(office.kit())
    held = hold(laptop, laptop.programme, "Coast", 8, gift=[6, 1, 1, 0], driver=[1, 6, 0, 0])
    revise(laptop)
    laptop.pages.post(f"{laptop.owner.home}workshops/{held}/actions/revise/", {"clause": DRIVING["id"]})
    clause.text = "Record every gift."
    clause.save()

    office.read(results := laptop.results())
    assert not office.read(results).changes_anything
    arrived = [office.api.get(f"actions/{action.pk}/") for action in office.actions.order_by("title")]
    assert [(each["clause"], each["clause_changed"], each["origin"], each["site"]) for each in arrived] == [
        (GIFTS, True, f"clause:{GIFTS['id']}", None),
        (DRIVING, False, f"clause:{DRIVING['id']}", None),
    ]
    assert office.report()["clauses"] == laptop.report()["clauses"]

    lifecycle.complete(office.programme.actions.get(), None, lifecycle.Evidence("It is rewritten."))
    laptop.read(office.kit(site=None))
    assert laptop.programme.actions.get().status == "done"
