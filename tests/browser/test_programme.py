"""A programme lead's year: a new programme, three sites, one change for all, and the PDF for a donor."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.api import NAMES, Room, play_scenario
from tests.browser.access.axe import barriers
from tests.browser.stage import press, unfold_set_up
from tests.cards import deck
from tests.programmes.holding import CARDS

ANSWERS_TO_THE_GIFT = {"Coast": "11123", "Delta": "111122", "Hills": "13334"}  # the policy is option 2


def test_from_a_new_programme_through_three_sites_to_the_donors_pdf(stage):
    gifts = stage.api.post("decks/", deck(CARDS[0]), 201)["id"]
    laptop = stage.owners_laptop("programmes/")
    laptop.get_by_role("link", name="New programme").click()
    laptop.get_by_label("Title").fill("Conduct for all")
    laptop.get_by_label("New sites").fill("Coast\nDelta\nHills\nLake")
    unfold_set_up(laptop)
    for box in laptop.locator("input[name=conduct]").all():
        box.set_checked(box.input_value() == gifts)
    press(laptop, "Create the programme")
    laptop.wait_for_url("**/workshops/")
    by_site = laptop.url

    for site, answers in ANSWERS_TO_THE_GIFT.items():
        laptop.get_by_role("listitem").filter(has_text=site).get_by_role("button", name="Start a workshop").dblclick()
        laptop.wait_for_url(lambda url: "/programmes/" not in url)
        laptop.goto(by_site)  # before anyone joins: an open console reloads itself at each stage
        (workshop,) = [listed for listed in stage.api.get("workshops/")["results"] if listed["site"] == site]
        room = Room(stage.api, workshop)
        for name in NAMES[: len(answers)]:
            room.join(name, workshop["tables"][0]["code"])
        room.start()
        play_scenario(room.devices, would=map(int, answers))
        room.end()

    laptop.reload()
    laptop.get_by_role("link", name="In brief").click()
    expect(laptop.locator(".findings h3")).to_have_text(
        ["The sites share a gap on “Gifts”, so look at the rule.", "Lake has not played yet."]
    )
    laptop.get_by_role("link", name="Set a change for every site").click()
    laptop.get_by_label("What will change").fill("Open a gift register")
    for owner in laptop.get_by_label("Owner's name or role").all():
        owner.fill("Head of office")
    laptop.locator("form .button").last.click()
    expect(laptop.get_by_text("0 of 4 verified")).to_be_visible()
    laptop.get_by_role("link", name="Lake").click()
    expect(laptop.get_by_text("The sites share a gap on “Gifts”")).to_be_visible()

    laptop.set_viewport_size({"width": 320, "height": 640})
    for page in ("changes/", "standard/", "cards/", "cards/0/", "contacts/", "method/", ""):
        laptop.goto(by_site.removesuffix("workshops/") + page)
        assert barriers(laptop) == [], page
        stage.look(laptop, page.replace("/", "") or "brief")
    menu = laptop.get_by_role("navigation", name="Main menu")
    assert menu.bounding_box()["height"] < 2 * 44, "on a phone, the menu is one row"
    menu.get_by_role("link").last.focus()
    expect(menu.get_by_role("link").last).to_be_in_viewport(ratio=0.99)
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="PDF for a donor").click()
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(download.value.path()).pages).split())
    for part in (
        "Conduct for all",
        "16 people, 0 of 4 changes verified",
        "19% 3 of 16 answers",
        "Open a gift register",
    ):
        assert part in text
