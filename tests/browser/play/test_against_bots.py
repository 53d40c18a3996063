import re

from playwright.sync_api import expect

from tests.browser.stage import in_phase, pick, press, unfold_set_up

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


def bet_on_a_bot(stage, laptop):
    stage.server.cue.hurry_the_bots(stage.slug, "betting")
    in_phase(laptop, "betting")
    press(laptop, "Skip")
    expect(laptop.locator(".private")).to_have_count(0)
    pick(laptop, "option", 1)
    press(laptop, "Bet 1 on option 1")
    expect(laptop.get_by_text("Your bet is in").or_(laptop.locator("#live[data-phase=talking]"))).to_be_visible()
    stage.server.cue.hurry_the_bots(stage.slug, "talking")


def test_a_newcomer_bets_on_each_bot_and_then_plays_a_whole_turn(stage):
    laptop = stage.owners_laptop()
    unfold_set_up(laptop)
    laptop.get_by_label("Steps to the finish").fill("60")  # beyond the luckiest bot
    press(laptop, "Try it alone, against bots")
    expect(laptop.get_by_text("what would you really do?")).to_be_visible()
    for bot in ("Baobab", "Cedar", "Date palm", "Elm"):
        bet_on_a_bot(stage, laptop)
        expect(laptop.locator(".eyebrow", has_text=f"{bot} (bot) chose")).to_be_visible()
        expect(laptop.get_by_role("heading", name="You guessed")).to_be_visible()
    stage.server.cue.hurry_the_bots(stage.slug, "drawing")

    # The starter deck's fifth card is a wild one, which has no bets. From here the bots keep their own pace.
    for button in ("Draw a card", "Pass, and draw another card", "Draw a card"):
        press(laptop, button)
    expect(laptop.locator(".question")).to_contain_text("You work in finance.")
    pick(laptop, "option", 1)
    press(laptop, "Answer in private")
    expect(laptop.get_by_text("Now in the open")).to_be_visible()
    pick(laptop, "option", 2)
    press(laptop, "Choose option 2")
    expect(laptop.get_by_text("All bets are in")).to_be_visible()
    press(laptop, "Reveal")
    in_phase(laptop, "talking")
    expect(laptop.locator(".eyebrow", has_text="You chose")).to_be_visible()
    expect(laptop.get_by_role("heading", name=re.compile("guessed right|Nobody guessed it"))).to_be_visible()
    press(laptop, "Done talking")
    expect(laptop.locator(".question")).to_contain_text("You arrive with 200 shelter kits")
    expect(laptop.get_by_text("what would you really do?")).to_be_visible()
