from playwright.sync_api import expect

from tests.browser.access.axe import barriers
from tests.reports.clauses import DECK, on_paper


def test_a_programmes_clause_becomes_an_action_with_one_press(stage):
    stage.api.post("sites/", {"name": "Coast", "staff": 9}, 201)
    body = {"title": "Conduct", "game": "conduct", "decks": [stage.api.post("decks/", DECK, 201)["id"]]}
    programme = f"programmes/{stage.api.post('programmes/', body, 201)['id']}/"
    would = {"gift": [6, 1, 1, 0], "dinner": [2, 1, 0, 3], "driver": [1, 6, 0, 0]}
    on_paper(stage, f"{programme}workshops/", 8, {"site": "Coast"}, **would)

    page = stage.owners_laptop(f"{programme}clauses/")
    page.set_viewport_size({"width": 320, "height": 640})
    assert barriers(page) == []
    stage.look(page, "clauses")
    page.get_by_role("button", name="Revise this clause").first.dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("Revise clause 4.10 of Staff code")
    assert barriers(page) == []
    stage.look(page, "action")
    assert len(stage.api.get("actions/")["results"]) == 1
