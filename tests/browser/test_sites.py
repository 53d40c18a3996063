"""Head office sets a change for nine sites, and a manager of one of them sees only their own."""

from playwright.sync_api import expect

from tests.browser.access.axe import barriers
from tests.browser.stage import PASSWORD, PHONE, press
from tests.cards import deck, scenario

SITES = ["Coast", "Delta", "Hills", "Lakes", "North", "Plains", "Port", "South", "Valley"]


def check(stage, page, name):
    stage.look(page, name)
    assert not barriers(page), name


def follow(page, link):
    page.get_by_role("link", name=link).first.click()


def test_a_change_for_nine_sites_and_a_manager_of_one(stage):
    for site in SITES[1:]:
        stage.api.post("sites/", {"name": site}, 201)
    laptop = stage.owners_laptop("sites/")
    laptop.get_by_label("Name").fill("Coast")
    laptop.get_by_label("Number of staff").fill("40")
    laptop.get_by_role("button", name="Add the site").dblclick()
    expect(laptop.locator(".rows li").first).to_have_text("Coast 40 people")
    check(stage, laptop, "sites")
    follow(laptop, "Coast")
    check(stage, laptop, "site")

    laptop.goto(f"{stage.home}organisation/")
    laptop.get_by_label("Email").fill(f"coast.{stage.email}")
    laptop.locator("#id_role").select_option("manager")
    laptop.get_by_text("Only for some sites").click()
    laptop.get_by_label("Coast").check()
    check(stage, laptop, "inviting")
    press(laptop, "Make an invitation link")
    phone = stage.open(PHONE, "/invitation/" + laptop.inner_text(".secret").split("/invitation/")[1])
    phone.get_by_label("Your name").fill("Made-up Manager")
    phone.get_by_label("Choose a password").fill(PASSWORD)
    with phone.expect_navigation():
        phone.keyboard.press("Enter")
    laptop.goto(f"{stage.home}organisation/")
    stage.look(laptop, "members")
    follow(laptop, "The sites of Made-up Manager")
    expect(laptop.get_by_label("Coast")).to_be_checked()
    check(stage, laptop, "limit")

    cards = stage.api.post("decks/", deck(scenario()), 201)["id"]
    programme = {"title": "Conduct 2027", "game": "conduct", "decks": [cards], "sites": SITES}
    changes = f"{stage.home}programmes/{stage.api.post('programmes/', programme, 201)['id']}/changes/"
    laptop.goto(f"{stage.home}directory/")
    laptop.fill(
        "[name=rows]", "\n".join(["Role\tName\tSite", *(f"Finance\tClerk of {site}\t{site}" for site in SITES)])
    )
    with laptop.expect_navigation():
        press(laptop, "Add to the directory")
    laptop.goto(changes)
    follow(laptop, "Set a change for every site")
    laptop.locator("[name=title]").fill("Keep a register of gifts")
    laptop.locator("[name=role]").select_option(label="Finance")
    expect(laptop.locator(".site-owner input").first).to_have_value("Clerk of Coast")
    check(stage, laptop, "new-change")
    press(laptop, "Give it to every site")
    expect(laptop.locator("#common")).to_contain_text("0 of 9 verified")
    actions = {action["site"]: action for action in stage.api.get("actions/")["results"]}
    for site in SITES[3:]:
        done = stage.api.post(f"actions/{actions[site]['id']}/complete/", {"evidence": "It is at the front desk"})
        stage.api.post(f"actions/{done['id']}/verify/", {"by": "Made-up Auditor", "on": done["history"][-1]["at"][:10]})
    laptop.reload()
    expect(laptop.locator("#common")).to_contain_text("6 of 9 verified")
    check(stage, laptop, "changes")

    phone.goto(changes)
    expect(phone.locator("#common")).to_contain_text("6 of 9 verified")
    expect(phone.locator("#common li a")).to_have_text(["Coast"])
    stage.look(phone, "changes-of-one-site")
    assert phone.goto(f"{stage.home}actions/{actions['Delta']['id']}/").status == 404
