import re

from playwright.sync_api import expect

from tests.api import NAMES
from tests.browser.console import end_with_no_discussion, lead_on
from tests.browser.stage import PHONE, in_phase, pick, press, unfold_set_up


def test_from_first_run_to_a_winner_and_the_report(stage):
    laptop = stage.first_run()
    laptop.get_by_role("link", name="Members").click()
    laptop.get_by_label("Smallest group behind a figure").fill("4")
    press(laptop, "Save the settings")
    stage.look(laptop, "members")
    laptop.get_by_role("link", name="Workshops").click()
    laptop.get_by_role("link", name="New workshop").click()
    unfold_set_up(laptop)
    laptop.get_by_label("Shuffle the cards").uncheck()
    stage.look(laptop, "set-up")
    press(laptop, "Create the workshop")
    check_the_room(stage, laptop)
    lead_on(laptop, "Let people join")
    code = laptop.locator(".invitation .code").inner_text()
    projector = stage.projector_of(laptop)

    first = stage.open(PHONE, "/join/")
    assert first.evaluate("isSecureContext") is False
    first.get_by_label("The code on the screen").fill("OOO OOO")
    press(first, "Continue")
    expect(first.get_by_role("alert")).to_contain_text("No workshop has this code")
    stage.look(first, "wrong-code")
    first.get_by_label("The code on the screen").fill(code.lower())
    press(first, "Continue")
    expect(first.get_by_text("if at least 4 people answered")).to_be_visible()
    first.get_by_label("Your first name").fill(NAMES[0])
    stage.look(first, "name")
    press(first, "Take a seat")
    phones = [first, *(stage.join(code.replace(" ", ""), name) for name in NAMES[1:4])]
    expect(projector.locator(".seats li")).to_have_count(4)
    expect(laptop.locator(".tile .piece")).to_have_count(4)
    for page, name in [(projector, "projector-lobby"), (first, "phone-lobby"), (laptop, "console-lobby")]:
        stage.look(page, name)
    laptop.get_by_role("link", name="Table 1").click()
    expect(laptop.get_by_role("button", name="Start with")).to_have_count(4)
    press(laptop, "Start with Amina")

    # The starter deck opens with four scenarios and a wild card. Jonas guesses right with the highest stake, Priya
    # with the lowest, and Tomás and Amina guess wrong.
    for turn in range(4):
        play_scenario(stage, phones, projector, drawer=turn, skipping=first if turn == 3 else None)
    play_wild_card(stage, phones, projector, drawer=0)
    expect(laptop.get_by_text("Waiting for Jonas")).to_be_visible()
    stage.look(laptop, "console-playing")
    for turn in (1, 2, 3):
        play_scenario(stage, phones, projector, drawer=turn)

    expect(projector.get_by_role("heading", name="Jonas wins!")).to_be_visible()
    expect(phones[1].get_by_role("heading", name="You win!")).to_be_visible()
    stage.look(projector, "projector-over")
    stage.look(phones[1], "phone-over")
    expect(laptop.get_by_text("Jonas wins!")).to_be_visible()
    end_with_no_discussion(laptop)
    expect(laptop.get_by_text("4 people ·")).to_be_visible()
    laptop.get_by_role("link", name="How it is counted").click()
    expect(laptop.get_by_text("8 cards played")).to_be_visible()
    laptop.go_back()
    # Seven scenarios with three bets each. Jonas and Priya each drew two, and guessed the other five.
    laptop.get_by_role("link", name="All findings").click()
    expect(laptop.get_by_text("10 of 21 guesses about a colleague were right.")).to_be_visible()
    laptop.go_back()
    laptop.get_by_role("link", name="Every card").click()
    expect(laptop.get_by_text("From 4 private answers.")).to_have_count(6)
    expect(laptop.get_by_text("a figure needs at least 4 people")).to_have_count(1)
    expect(laptop.locator(".answers").first.locator(".bar")).to_have_text(["1", "2", "1", "0"])
    assert not re.search("|".join(NAMES), laptop.content())
    stage.look(laptop, "report")
    expect(first.get_by_role("paragraph").filter(has_text="the names are erased")).to_be_visible()


def check_the_room(stage, laptop):
    laptop.get_by_role("link", name="Room check").click()
    expect(laptop.get_by_text("Waiting for a phone")).to_be_visible()
    stage.look(laptop, "room-check")
    phone = stage.open(PHONE, laptop.locator(".qr").get_attribute("aria-label"))
    expect(phone.get_by_role("heading", name="This phone gets through")).to_be_visible()
    laptop.get_by_role("link", name="Back to the workshop").click()


def play_scenario(stage, phones, projector, drawer, skipping=None):
    press(phones[drawer], "Draw a card")
    for phone, option in zip(phones, [2, 1, 2, 3], strict=True):
        pick(phone, "option", option)
        stage.look(phone, "phone-private")
        press(phone, "Skip" if phone is skipping else "Answer in private")
        expect(phone.locator(".private")).to_have_count(0)
    phone = phones[drawer]
    if phone.locator("[data-move=name_contact]").count():
        phone.get_by_label("Whom would you tell?").fill("Finance manager")
        stage.look(phone, "phone-naming")
        press(phone, "That is who")
        expect(projector.locator("mark").first).to_have_text("Finance manager")
    expect(phone.get_by_text("sees it when you reveal")).to_be_visible()
    pick(phone, "option", 2)
    stage.look(phone, "phone-choosing")
    press(phone, "Choose option 2")
    for seat, (option, stake) in enumerate([(1, 1), (2, 4), (2, 1), (3, 2)]):
        if seat != drawer:
            pick(phones[seat], "option", option)
            pick(phones[seat], "stake", stake)
            stage.look(phones[seat], "phone-betting")
            press(phones[seat], f"Bet {stake} on option {option}")
            expect(phones[seat].get_by_text("Your bet is in")).to_be_visible()
            stage.look(phones[seat], "phone-bet-placed")
            stage.look(projector, f"projector-betting-{drawer}")
    if skipping:
        change_bet(stage, skipping)
    press(phone, "Reveal")
    expect(projector.get_by_text(f"{NAMES[drawer]} chose option 2.")).to_be_visible()
    in_phase(phone, "talking")
    stage.look(projector, f"projector-reveal-{drawer}")
    stage.look(phone, "phone-reveal")
    press(phone, "Done talking")


def change_bet(stage, phone):
    """From one wrong guess to another, so the scores stay as they are."""
    expect(phone.get_by_text("Your new bet is in")).to_have_count(0)
    phone.get_by_text("See or change your bet").click()
    pick(phone, "option", 3)
    press(phone, "Bet 1 on option 3")
    expect(phone.get_by_role("alert").get_by_text("Your new bet is in")).to_be_visible()
    stage.look(phone, "phone-bet-changed")


def play_wild_card(stage, phones, projector, drawer):
    in_phase(projector, "drawing")
    in_phase(phones[drawer], "drawing")
    stage.look(projector, "projector-drawing")
    stage.look(phones[drawer], "phone-drawing")
    press(phones[drawer], "Draw a card")
    press(phones[drawer], "I have answered")
    for phone in phones[1:]:
        expect(phone.get_by_text("Was Amina right?")).to_be_visible()
        stage.look(phone, "phone-voting")
        press(phone, "I vote right")
    expect(projector.get_by_text("The vote: 3 for, 0 against.")).to_be_visible()
    stage.look(projector, "projector-wild")
    press(phones[drawer], "Done talking")
