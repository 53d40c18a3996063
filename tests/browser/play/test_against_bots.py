import re

from playwright.sync_api import expect

from tests.browser.access.axe import barriers
from tests.browser.stage import in_phase, mark, pick, press

COUNT_CLICKS = """addEventListener("pointerdown", () => {
  sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


def test_six_clicks_lead_from_the_printed_link_to_a_bet_against_bots(stage):
    laptop = stage.first_run()  # it makes one click
    laptop.context.add_init_script(COUNT_CLICKS)
    laptop.wait_for_url("**/workshops/new/")
    laptop.reload()
    press(laptop, "Try it alone, against bots")
    laptop.locator("[data-move=own_answer] [name=option]").first.check()
    press(laptop, "Answer in private")
    laptop.locator("[data-move=bet] [name=option]").first.check()
    press(laptop, "Bet 1 on option 1")
    expect(laptop.get_by_text("Your bet is in").or_(laptop.locator("#live[data-phase=talking]"))).to_be_visible()
    assert 1 + int(laptop.evaluate("sessionStorage.clicks")) == 6


def test_a_newcomer_bets_plays_a_whole_turn_and_sees_a_report(stage):
    laptop = stage.owners_laptop()
    press(laptop, "Try it alone, against bots")
    expect(laptop.get_by_role("heading", name="How to play")).to_be_in_viewport()
    expect(laptop.get_by_text("what would you really do?")).to_be_visible()
    assert barriers(laptop) == []
    press(laptop, "Skip")
    expect(laptop.locator(".private")).to_have_count(0)
    pick(laptop, "option", 1)
    press(laptop, "Bet 1 on option 1")
    expect(laptop.locator(".eyebrow", has_text="Elm (bot) chose")).to_be_visible()
    expect(laptop.get_by_role("heading", name="You guessed")).to_be_visible()
    press(laptop, "Go on")

    press(laptop, "Draw a card")
    pick(laptop, "option", 1)
    press(laptop, "Answer in private")
    laptop.get_by_label("Whom would you tell?").fill("The guard")
    press(laptop, "That is who")
    expect(laptop.get_by_text("Now in the open")).to_be_visible()
    pick(laptop, "option", 2)
    laptop.locator(".how-to-play summary").click()
    expect(laptop.get_by_text("The others guess your choice")).to_be_visible()
    laptop.keyboard.press("Escape")
    press(laptop, "Choose option 2")  # the pick has outlasted the rules
    press(laptop, "Reveal")
    in_phase(laptop, "talking")
    expect(laptop.locator(".eyebrow", has_text="You chose")).to_be_visible()
    expect(laptop.get_by_role("heading", name=re.compile("guessed right|Nobody guessed it"))).to_be_visible()
    laptop.get_by_role("button", name="See the report").dblclick()
    expect(laptop.get_by_text("Its figures are made up")).to_be_visible()
    expect(laptop.get_by_role("link", name="Make this an action").first).to_be_visible()

    laptop.go_back()
    laptop.go_back()
    press(laptop, "Try it alone, against bots")
    expect(laptop.get_by_text("The bots wait for you.")).to_be_visible()


def test_a_newcomer_answers_leads_a_debate_and_judges_a_bot(stage):
    laptop = stage.owners_laptop("workshops/new/?game=dilemma")
    for button in ("Try it alone", "Draw a question", "Get a clue"):
        press(laptop, button)
    expect(laptop.get_by_text("worth 2 steps")).to_be_visible()
    for button in ("Check my answer", "I was right", "Done talking", "Draw a dilemma", "Start the five minutes"):
        press(laptop, button)
    expect(laptop.locator(".bot-line")).to_contain_text(["Choosing from old data", "Help that is too small"])
    assert barriers(laptop) == []
    press(laptop, "End and judge")
    for criterion in ("Analysis", "Convincing", "Rationality"):
        mark(laptop, criterion, "A")
    press(laptop, "Send my vote")
    press(laptop, "Done talking")
    expect(laptop.get_by_role("heading", name="a human disease had been eradicated")).to_be_visible()
    expect(laptop.locator(".bot-line")).to_contain_text("Cholera")
    press(laptop, "Not right")
    expect(laptop.locator(".bot-line")).to_contain_text("Smallpox")
    press(laptop, "✓ Right")
    expect(laptop.get_by_role("heading", name="Right! Baobab (bot)")).to_be_visible()
