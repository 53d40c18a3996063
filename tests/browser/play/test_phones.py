"""Phones that are shared, tapped twice, or old."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.api import Room
from tests.browser.stage import PHONE, in_phase, pick, press, with_cookie
from tests.cards import dilemma_decks
from tests.server.process import wait_until

# All that the page has, and all that its tab has stored.
HELD = """() => JSON.stringify([
  document.body.innerHTML,
  [...document.querySelectorAll("input, textarea")].map((field) => field.value),
  { ...sessionStorage },
])"""
STOP_HEARING = """async () => {
  (await import("/static/live/connection.js")).Connection.prototype.receive = () => {};
}"""
LIE_UNDER_THE_BUTTON = """(link) => {
  Object.assign(link.style, { position: "fixed", bottom: 0, width: "100%", height: "6rem" });
  link.addEventListener("click", (event) => { window.wasTapped = true; event.preventDefault(); });
}"""


def share_with(phone, name):
    phone.get_by_role("link", name="Share this phone").click()
    phone.get_by_label("Their first name").fill(name)
    press(phone, "Give them a seat")
    in_phase(phone, "lobby")


def write_a_note(phone, text):
    phone.get_by_text("Add a note.").click()
    phone.get_by_label("Your note").fill(text)


def holds_nothing_secret(phone):
    phone.wait_for_function(f"() => document.readyState === 'complete' && !({HELD})().includes('Hush')")


def test_a_covered_phone_holds_nothing_of_the_last_player(stage):
    room = Room.set_up(stage.api)
    phone = stage.join(room.workshop["code"], "Amina")
    share_with(phone, "Jonas")
    room.start()
    for button in ("I am Amina", "Draw a card"):
        press(phone, button)
    pick(phone, "option", 4)
    write_a_note(phone, "Hush, said Amina")
    phone.goto("/play/?again")
    expect(phone.get_by_label("Your note")).to_have_value("Hush, said Amina")
    press(phone, "Cover the screen")
    expect(phone.get_by_text("Pass the phone on")).to_be_visible()
    holds_nothing_secret(phone)
    press(phone, "I am Jonas")
    expect(phone.get_by_text("what would you really do?")).to_be_visible()
    phone.go_back()
    expect(phone.locator(".you")).to_contain_text("Jonas")
    holds_nothing_secret(phone)
    expect(phone.locator("[name=option]:checked")).to_have_count(0)

    write_a_note(phone, "Hush, said Jonas")
    stage.server.cue.add_note(stage.slug, "Open a gift register")
    stage.server.cue.open_the_vote(stage.slug)
    expect(phone.get_by_text("Jonas’s turn to vote").last).to_be_visible()
    expect(phone.get_by_label("Your note")).to_have_value("Hush, said Jonas")
    phone.get_by_role("checkbox").first.check()
    press(phone, "Pass")
    expect(phone.get_by_role("button", name="I am Amina")).to_be_visible()
    holds_nothing_secret(phone)
    stage.look(phone, "between-two-voters")
    phone.reload()
    press(phone, "I am Amina")
    expect(phone.get_by_text("Dots left: 3")).to_be_visible()
    holds_nothing_secret(phone)


def test_a_second_tap_goes_nowhere_another_tab_forgets_and_the_end_takes_the_tools_away(stage):
    stage.keeps_the_double_tap_guard = True
    room = Room.set_up(stage.api, *dilemma_decks(), game="dilemma")
    phone = stage.join(room.workshop["code"], "Amina")
    for name in ("Jonas", "Priya"):
        room.join(name)
    room.start()
    draw = phone.get_by_role("button", name="Draw a question")
    draw.hover()
    phone.get_by_role("link", name="Share this phone").evaluate(LIE_UNDER_THE_BUTTON)
    phone.clock.pause_at(datetime.now(UTC) + timedelta(days=1))  # however slow the test, the second tap comes at once
    draw.click()
    expect(draw).to_be_hidden()
    phone.mouse.down()
    phone.mouse.up()
    assert not phone.evaluate("window.wasTapped")
    phone.clock.resume()

    other_tab = phone.context.new_page()
    other_tab.goto("/play/write/")
    other_tab.get_by_role("textbox").first.fill("Hush, said Amina")
    phone.goto("/play/share/")
    phone.get_by_label("Their first name").fill("Wei")
    press(phone, "Give them a seat")
    holds_nothing_secret(other_tab)

    expect(phone.get_by_text("Add a note.")).to_be_visible()
    room.end()
    for offer in ("Add a note.", "Share this phone"):
        expect(phone.get_by_text(offer)).to_be_hidden()


def test_a_browser_that_is_too_old_is_told_before_it_takes_a_seat(stage):
    code = Room.set_up(stage.api).workshop["code"]
    phone = stage.new_page(PHONE)
    phone.add_init_script("delete Array.prototype.flatMap")
    for page in ("check", "j"):
        phone.goto(f"/{page}/{code}")
        expect(phone.locator("#too-old")).to_be_visible()
        expect(phone.locator(".panel .button:visible")).to_have_count(0)
        stage.look(phone, f"too-old-{page}")


def test_a_phone_that_cannot_run_htmx_follows_the_debrief_votes_and_writes(stage):
    room = Room.playing(stage.api, seats=2)
    stage.server.cue.end_play(stage.slug)
    phone = stage.new_page(PHONE | with_cookie("device", room.devices[0].api.token))
    phone.route("**/{htmx,idiomorph}-*.js", lambda route: route.abort())
    phone.goto("/play/debrief/")
    write_a_note(phone, "From an old phone")
    press(phone, "Send the note")
    expect(phone.get_by_text("The game master has it")).to_be_visible()
    expect(phone.get_by_label("Your note")).to_have_value("")
    stage.server.cue.open_the_vote(stage.slug)
    phone.get_by_role("checkbox").first.check()
    press(phone, "Send my dots")
    expect(phone.get_by_text("Answered: 1 of 2")).to_be_visible()


def test_with_no_answer_from_the_server_a_cover_comes_down_and_a_note_is_stored_once(stage):
    room = Room.set_up(stage.api)
    phone = stage.join(room.workshop["code"], "Amina")
    share_with(phone, "Jonas")
    room.start()
    for button in ("I am Amina", "Draw a card"):
        press(phone, button)
    expect(phone.get_by_text("Situation gift")).to_be_visible()
    write_a_note(phone, "Only once")
    phone.evaluate(STOP_HEARING)
    press(phone, "Send the note")
    wait_until(lambda: stage.server.cue.notes(stage.slug))
    phone.reload()
    expect(phone.get_by_label("Your note")).to_have_value("Only once")
    press(phone, "Send the note")
    expect(phone.get_by_text("The game master has it")).to_be_visible()
    assert len(stage.server.cue.notes(stage.slug)) == 1

    phone.get_by_label("Your note").fill("Hush")
    phone.evaluate(STOP_HEARING)
    press(phone, "Cover the screen")
    expect(phone.get_by_text("Situation gift")).to_be_hidden()
    holds_nothing_secret(phone)


def test_a_tap_before_the_scripts_have_come_does_not_send_the_form_as_a_page(stage):
    room = Room.playing(stage.api)
    phone, held = stage.new_page(PHONE | with_cookie("device", room.devices[0].api.token)), []
    phone.route("**/live/forms*.js", lambda request: held.append(request))
    with phone.expect_request("**/live/forms*.js"):
        phone.goto("/play/", wait_until="commit")
    draw = phone.get_by_role("button", name="Draw a card")
    expect(draw).to_have_css("pointer-events", "none")
    held[0].continue_()
    draw.click()
    expect(phone.get_by_role("button", name="Pick an option")).to_be_visible()
    assert phone.url.endswith("/play/")
