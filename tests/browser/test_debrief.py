from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.api import NAMES, Room, play_scenario
from tests.browser.console import from_the_menu, lead_on
from tests.browser.stage import PASSWORD, PHONE, press, with_cookie
from tests.cards import deck, scenario

GIFT = scenario(text="A supplier who has just won our tender sends a new phone to your home. What do you do?")


def signed_in_phone(stage):
    link = stage.server.cue.command("reset_link", stage.email)
    phone = stage.open(PHONE, link[link.index("/accounts/") :])
    for field in phone.locator("input[type=password]").all():
        field.fill(PASSWORD)
    press(phone, "Save the password")
    expect(phone.get_by_role("link", name="Workshops")).to_be_visible()
    return phone


def test_from_notes_to_a_proposed_change(stage):
    room = Room.playing(stage.api, deck(GIFT), seats=len(NAMES))
    play_scenario(room.devices, would=[1, 2, 2, 2, 3, 4])
    for text in ("Open a gift register, says Wei", "A supplier threatened me"):
        stage.server.cue.add_note(stage.slug, text)
    leader = signed_in_phone(stage)
    leader.goto(f"{stage.home}{room.path}notes/")

    register = leader.locator("form", has_text="gift register")
    register.get_by_role("textbox").fill("Open a gift register")
    stage.server.cue.add_note(stage.slug, "Tell suppliers our rule")
    press(leader, "Fetch new notes")
    expect(leader.get_by_role("textbox")).to_have_count(3)
    expect(register.get_by_role("textbox")).to_have_value("Open a gift register")
    expect(register).to_contain_text("It has not been saved")
    full_disk = render_to_string("503.html", {"fault": "DISK_FULL"})
    leader.route("**/notes/", lambda route: route.fulfill(status=503, body=full_disk), times=1)
    register.get_by_role("button", name="Approve").click()
    expect(register.get_by_role("alert")).to_contain_text("disk")
    for note in (register, leader.locator("form", has_text="Tell suppliers")):
        note.get_by_role("button", name="Approve").click()
        expect(note.get_by_role("status")).to_have_text("Approved")
    stage.look(leader, "notes")

    leader.get_by_role("link", name="Back to the workshop").click()
    lead_on(leader, "Last card")
    stage.look(leader, "lead-start")
    lead_on(leader, "Start the debrief")
    projector = stage.projector_of(leader)
    leader.get_by_label("The conclusion").fill("We send gifts back, whatever they are worth.")
    from_the_menu(leader, "Notes")
    leader.go_back()
    expect(leader.get_by_text("It has not been saved")).to_be_visible()
    press(leader, "Save the conclusion")
    expect(projector.get_by_text("We send gifts back")).to_be_visible()
    stage.look(projector, "projector-card")
    stage.look(leader, "lead-card")
    leader.get_by_label("The conclusion").fill("We send gifts back, and say so.")
    colleague = leader.context.new_page()
    colleague.goto(leader.url)
    press(colleague, "Next")
    expect(colleague.get_by_text("Step 2 of 4")).to_be_visible()
    colleague.close()
    leader.reload()
    press(leader, "Next")
    expect(leader.get_by_text("Step 3 of 4")).to_be_visible()
    press(leader, "Open the vote")

    phone = stage.open(PHONE | with_cookie("device", room.devices[0].api.token), "/play/debrief/")
    dots = phone.get_by_role("group", name="Open a gift register").get_by_role("checkbox")
    dots.first.check()
    stage.look(phone, "phone-ballot")
    second = leader.context.new_page()
    second.goto(f"{stage.home}{room.path}notes/")
    second.locator("form", has_text="Tell suppliers").get_by_role("button", name="Withhold").click()
    expect(phone.get_by_text("Tell suppliers")).to_be_hidden()
    expect(dots.first).to_be_checked()
    expect(phone.get_by_text("Dots left: 2")).to_be_visible()
    press(phone, "Send my dots")
    expect(projector.get_by_text("Answered: 1 of 6")).to_be_visible()
    stage.look(projector, "projector-vote")
    press(leader, "Close the vote")
    expect(phone.get_by_text("No counts")).to_be_visible()

    press(leader, "Next")
    leader.evaluate("window.confirm = (question) => { window.asked = question; return false; }; null")
    press(leader, "End and open the report")
    assert leader.evaluate("asked").startswith("No change has been proposed.")
    leader.reload()
    leader.get_by_label("Title of the change").first.fill("Start a gift register by June")
    press(leader, "Propose this change")
    expect(projector.get_by_text("Start a gift register by June")).to_be_visible()
    stage.look(leader, "lead-changes")
    leader.get_by_label("Title of the change").last.fill("Write down the rule on gifts")
    press(leader, "End and open the report")
    expect(leader.get_by_text("Write down the rule on gifts")).to_be_visible()
    expect(leader.get_by_text("Start a gift register by June")).to_be_visible()
    leader.get_by_role("link", name="Notes", exact=True).click()
    expect(leader.get_by_text("We send gifts back, and say so.").first).to_be_visible()
    stage.look(leader, "report")
    expect(projector.get_by_text("Thank you for taking part")).to_be_visible()
