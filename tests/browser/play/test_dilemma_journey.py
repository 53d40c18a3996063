import re
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.api import NAMES
from tests.browser.console import code_on, end_with_no_discussion, lead_on
from tests.browser.stage import PHONE, in_phase, mark, press


def test_three_phones_play_with_a_clue_a_doubt_and_a_debate(stage):
    laptop = stage.owners_laptop()
    laptop.get_by_role("link", name="Dilemma").click()
    laptop.get_by_label("How many minutes").fill("110")
    expect(laptop.get_by_text("70 minutes of play")).to_be_visible()
    expect(laptop.get_by_label("Short: 12 steps")).to_be_checked()
    expect(laptop.get_by_label("Time limit")).to_have_value("70")
    stage.look(laptop, "set-up")
    press(laptop, "Create the workshop")
    code, projector = code_on(laptop), stage.projector_of(laptop)
    amina, jonas, priya = phones = [stage.join(code, name) for name in NAMES[:3]]
    stage.look(projector, "projector-lobby")
    lead_on(laptop, "Start the game")

    ask(phones, 0, "✓ Right")
    press(jonas, "Draw a question")
    expect(amina.locator(".clue.unread")).to_have_count(2)
    press(amina, "Not right")
    expect(projector.get_by_text("worth 2 steps")).to_be_visible()
    expect(jonas.locator(".clue")).to_have_count(1)
    look_at(stage, "clue", projector=projector, reader=amina, answerer=jonas)
    press(priya, "Call a vote")
    expect(priya.get_by_text("Was Jonas close enough?")).to_be_visible()
    look_at(stage, "doubt", voter=priya)
    press(priya, "I vote right")
    press(amina, "I vote not right")
    expect(projector.get_by_text("Jonas moves 2 steps")).to_be_visible()
    in_phase(jonas, "talking")
    look_at(stage, "answer", projector=projector, phone=jonas)
    press(jonas, "Done talking")
    ask(phones, 2, "✓ Right")
    ask(phones, 0, "✓ Right")

    press(amina, "Draw a dilemma")
    expect(jonas.get_by_text("You argue for this")).to_be_visible()
    press(amina, "Start the five minutes")
    press(amina, "+1 minute")
    expect(projector.get_by_role("timer")).to_have_text(re.compile(r"5:[0-5]\d"))
    look_at(stage, "debate", projector=projector, moderator=amina, debater=priya)
    stage.server.kill()
    stage.server.start()
    projector.reload()
    expect(projector.get_by_role("timer")).to_have_text(re.compile(r"5:[0-5]\d"))
    press(amina, "End and judge")
    for criterion, side in [("Analysis", "A"), ("Convincing", "B"), ("Rationality", "B")]:
        mark(amina, criterion, side)
    look_at(stage, "ballot", phone=amina)
    press(amina, "Send my vote")
    expect(projector.get_by_text("Priya wins the debate for B")).to_be_visible()
    expect(projector.get_by_role("row", name="Analysis").get_by_role("cell")).to_have_text(["1", "0"])
    in_phase(amina, "talking")
    look_at(stage, "result", projector=projector, phone=amina)
    press(amina, "Done talking")

    write_a_dilemma(stage, priya, meanwhile=lambda: ask(phones, 1, *["Not right"] * 3))
    for seat in (2, 0, 1, 2, 0):  # only Amina answers right: from 6 to 9, and to the centre
        ask(phones, seat, *["Not right"] * 3 if seat else ["✓ Right"])
    expect(projector.get_by_role("heading", name="Amina wins!")).to_be_visible()
    expect(jonas.get_by_text("What should change where you work or study?")).to_be_visible()
    save_the_recap(stage, jonas)
    end_with_no_discussion(laptop)
    laptop.get_by_role("link", name="Every card").click()
    expect(laptop.get_by_text("Debated once")).to_be_visible()
    stage.look(laptop, "report")
    laptop.get_by_role("link", name="In brief").click()
    laptop.get_by_role("link", name="Read the tables' own cards").click()
    stage.look(laptop, "written-cards")
    press(laptop, "Keep it")
    expect(laptop.get_by_text("The card is kept")).to_be_visible()


def ask(phones, seat, *verdicts):
    press(phones[seat], "Draw a question")
    for clues, verdict in enumerate(verdicts):
        expect(phones[seat - 1].locator(".clue.unread")).to_have_count(2 - clues)
        press(phones[seat - 1], verdict)
    press(phones[seat], "Done talking")


def write_a_dilemma(stage, phone, meanwhile):
    phone.get_by_role("link", name="Write a dilemma").click()
    for label, text in [
        ("Situation", "The lab's freezers are old."),
        ("Position A", "Replace them"),
        ("Position B", "Keep them"),
    ]:
        phone.get_by_label(label).fill(text)
    meanwhile()
    expect(phone.get_by_role("alert").get_by_text("It is your turn")).to_be_in_viewport()
    stage.look(phone, "write")
    press(phone, "Put it on the pile")
    phone.get_by_role("link", name="Back to the game").first.click()


def save_the_recap(stage, phone):
    phone.get_by_role("link", name="Take your cards with you").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save on this phone").click()
    with TemporaryDirectory() as folder, stage.browser.new_context(offline=True, **PHONE) as at_home:
        file = Path(folder, download.value.suggested_filename)
        download.value.save_as(file)
        saved = at_home.new_page()
        saved.goto(file.as_uri())
        expect(saved.locator("article")).to_have_count(11)  # ten questions and one debate
        expect(saved.locator(".side-a .number")).to_have_css("color", "rgb(255, 255, 255)")
        stage.look(saved, "saved-recap")


def look_at(stage, moment, **pages):
    for name, page in pages.items():
        stage.look(page, f"{moment}-{name}")
