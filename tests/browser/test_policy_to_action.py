"""From a made-up policy and 15 made-up incidents to a deck, and from play back to a clause."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.stage import PHONE, in_phase, pick, press
from tests.decks.incidents.made_up_log import STORIES, as_csv, rows
from tests.sessions.own_pace.links import Link

POLICY = Path(__file__).parents[1] / "decks" / "samples" / "policy.txt"
PLANTED = re.compile("Tobias|Renquist|Okello|Marwa|Perpetua|Nandwa|Wanjiru|Kamande|Lokori|KDA 482X")
GIFTS = "Staff must not accept gifts, meals or favours from a supplier"
# By incident: the borrowed option that is our policy, and the number of its clause. No clause is about fire doors.
DECIDED = {
    1: (2, "1.1"),
    2: (2, "5.2"),
    3: (4, "2.1"),
    4: (3, "4.1"),
    6: (2, "1.4"),
    7: (2, "4.2"),
    8: (2, "2.3"),
    9: (1, "1.3"),
    10: (2, None),
    11: (2, "1.2"),
    12: (2, "3.2"),
    14: (4, "4.1"),
    15: (4, "2.2"),
}
UNDECIDED, WAITING = 5, 13


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def send(page, name):
    with page.expect_navigation():
        press(page, name)


def test_from_a_policy_and_incidents_to_an_action_on_a_clause(stage):
    laptop = stage.owners_laptop("decks/")
    follow(laptop, "Bring in a policy")
    laptop.locator("[type=file]").set_input_files(POLICY)
    send(laptop, "Show the clauses")
    laptop.locator("[name=title]").fill("Riverbend code of conduct")
    send(laptop, "Save the policy")
    follow(laptop, "Next: bring in your incidents")
    laptop.get_by_label("Your log").set_input_files(
        {"name": "log.csv", "mimeType": "text/csv", "buffer": as_csv(rows())}
    )
    expect(laptop.get_by_text("15 incidents found")).to_be_visible()
    stage.look(laptop, "log")
    send(laptop, "Start with the first")

    situation, beside = laptop.get_by_label("The situation, in your own words"), laptop.locator("#beside")
    clauses = laptop.locator("select[name=clause]")
    choices = {choice.split()[0]: choice for choice in clauses.locator("optgroup option").all_text_contents()}
    for number, (account, retold) in enumerate(STORIES, 1):
        expect(laptop.locator(".incident")).to_contain_text(account)
        if number != WAITING:
            laptop.locator(".starter", has_text="jar of her own honey" if number == 1 else None).first.click()
        if number == 1:  # the lazy way is refused
            situation.fill(account)
            send(laptop, "Save")
            expect(beside).to_contain_text("nearly the incident’s own text")
        elif number == 2:  # a first name that only the log has, and a number plate
            situation.fill("A soldier with a rifle asks Okello for a ride in KDA 482X. What do you do?")
            send(laptop, "Save")
            expect(beside.locator(".identifying mark")).to_have_text(["Okello", "KDA 482X"])
            stage.look(laptop, "warned")
            press(laptop, "Replace with “someone”")
            expect(situation).to_have_value(re.compile("asks someone for"))
        elif number == 3:  # an allegation of abuse
            expect(laptop.get_by_label("Sensitive")).to_be_checked()
            situation.fill(retold)
            follow(laptop, "Skip")
            laptop.go_back()
            expect(situation).to_have_value(retold)
        situation.fill(retold)
        if number == 1:
            expect(laptop.locator(".option-row :checked")).to_have_count(0)
            expect(laptop.get_by_label("The right contact")).to_be_empty()
            laptop.get_by_label("Our policy: option 2").check()
            expect(beside).to_contain_text("Our policy: option 2")  # the suggestions are redrawn with it
            laptop.locator("#likeliest button", has_text=GIFTS).click()
            expect(beside).to_contain_text(GIFTS)
            laptop.locator(".contacts button").first.click()
        elif number in DECIDED:
            option, clause = DECIDED[number]
            laptop.locator(f"[name=policy_options][value='{option}']").press("Space")
            if clause:
                clauses.select_option(label=choices[clause])
            laptop.locator(".contacts button").first.press("Enter")
        send(laptop, "Save")
    follow(laptop, "Review and publish")
    expect(laptop.get_by_text("1 unfinished card stays in the draft.")).to_be_visible()
    stage.look(laptop, "review")
    send(laptop, "Publish version 1")
    expect(laptop.get_by_text("Version 1 is ready")).to_be_visible()
    expect(laptop.locator(".flags li", has_text="not in the directory")).to_have_count(1)
    checks = laptop.locator(".deck-checks")
    expect(checks.get_by_role("link", name=STORIES[UNDECIDED - 1][1])).to_have_count(0)
    checks.get_by_text("Policy not decided yet 1 card").click()
    expect(checks.get_by_role("link", name=STORIES[UNDECIDED - 1][1])).to_be_visible()
    stage.look(laptop, "deck")
    assert not PLANTED.search(laptop.evaluate("JSON.stringify([sessionStorage, localStorage])"))

    deck_id = laptop.url.split("/")[-2]
    cards = stage.api.get(f"decks/{deck_id}/")["cards"]
    published = dict(zip(sorted([*DECIDED, UNDECIDED]), cards, strict=True))
    assert [card["text"] for card in cards] == [STORIES[number - 1][1] for number in published]
    assert not PLANTED.search(json.dumps(cards))
    assert cards[2]["sensitive"]
    undecided = published.pop(UNDECIDED)
    assert undecided["undecided"]
    assert not any(map(undecided.get, ("policy_options", "clause", "contact_role")))  # no guess is filled in
    decisions = {n: (*card["policy_options"], card.get("clause", {}).get("number")) for n, card in published.items()}
    assert decisions == DECIDED
    assert all(card["contact_role"] and not card.get("undecided") for card in published.values())

    body = {
        "title": "Coast",
        "game": "conduct",
        "decks": [deck_id],
        "mode": "self_paced",
        "settings": {"shuffle": False},
    }
    link = Link(stage.api, stage.api.post("workshops/", body, 201))
    phone = stage.open(PHONE, link.page)
    press(phone, "Start")
    press(phone, "I don't know")
    for phase, button in [("choosing", "Answer in private"), ("guessing", "Guess option")]:
        in_phase(phone, phase)
        expect(phone.locator("#live")).not_to_contain_text(GIFTS)
        pick(phone, "option", 1)
        press(phone, button)
    expect(phone.locator(".clause")).to_contain_text(GIFTS)
    stage.look(phone, "clause")
    for _colleague in range(4):
        colleague = link.join()
        colleague.play("name_contact", contact=None)
        colleague.take_scenario(would=1)
    link.end()

    laptop.goto(f"{stage.home}workshops/{link.workshop['id']}/report/clauses/")
    expect(laptop.locator(".clause-gap")).to_contain_text([GIFTS])
    send(laptop, "Revise this clause")
    expect(laptop.get_by_role("heading", level=1)).to_contain_text("1.1")
    expect(laptop.get_by_role("main")).to_contain_text(GIFTS)
    stage.look(laptop, "action")
