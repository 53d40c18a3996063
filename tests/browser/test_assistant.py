import re

from playwright.sync_api import expect

from tests.browser.stage import press
from tests.cards import deck, scenario

ANSWER = """Certainly! Here is your card:

**Scenario:** Someone takes fuel home. What do you do?

a) Say nothing
b) Ask why
c) Tell {whom}

**Policy:** c
**Source:** CODE
"""


def test_a_name_is_replaced_and_an_assistant_completes_the_card(stage):
    laptop = stage.owners_laptop(f"decks/{stage.api.post('decks/', deck(scenario()), 201)['id']}/")
    press(laptop, "+ Scenario")
    situation = laptop.get_by_label("Situation")
    situation.fill("Tendai Moyo takes fuel home. What do you do?")
    press(laptop, "Replace with “someone”")
    expect(situation).to_have_value("Someone takes fuel home. What do you do?")
    laptop.get_by_role("link", name="Done").click()
    laptop.get_by_text("More", exact=True).click()
    laptop.get_by_role("link", name="Draft with an assistant").click()
    press(laptop, "Copy the request")
    answer = laptop.get_by_label("The assistant’s answer")
    answer.press("ControlOrMeta+v")
    expect(answer).to_have_value(re.compile("decent, tired colleague.*Someone takes fuel home", re.DOTALL))
    answer.fill(ANSWER.replace("CODE", re.search(r"S-\w{8}", answer.input_value())[0]))
    expect(laptop.locator(".problems")).to_contain_text("Certainly!")
    stage.look(laptop, "preview")
    press(laptop, "Save the drafts")
    expect(laptop.get_by_role("article").last).to_contain_text(re.compile("Model-written.*Ask why", re.DOTALL))
    press(laptop, "Accept it")
    expect(laptop.get_by_text("Model-written")).to_have_count(0)
