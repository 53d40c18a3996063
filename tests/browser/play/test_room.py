from playwright.sync_api import expect

from tests.api import Api, Room
from tests.browser.console import code_on, lead_on, write_a_message
from tests.browser.stage import PHONE, PROJECTOR, in_phase, pick, press, unfold_set_up


def test_namesakes_two_tabs_a_team_a_latecomer_a_dead_phone_and_a_move(stage):
    laptop = stage.owners_laptop()
    laptop.get_by_label("How many people?").fill("10")
    unfold_set_up(laptop)
    laptop.get_by_label("Shuffle the cards").uncheck()
    press(laptop, "Create the workshop")
    code = code_on(laptop)
    sam = stage.join(code, "Sam")
    for name in ("Kim", "Sam", "Lee"):
        Api.over_http(stage.server.url).post("join/", {"code": code, "name": name}, 201)
    room = stage.open(PROJECTOR, laptop.get_by_role("link", name="Show the room").get_attribute("href"))
    expect(room.get_by_text("Sam 2")).to_be_visible()
    expect(laptop.get_by_role("link", name="Table 2")).to_contain_text("Lee")
    stage.look(sam, "go-to-table")
    stage.look(room, "room-lobby")
    stage.look(laptop, "console-lobby")
    press(laptop, "Start all tables")

    second_tab = sam.context.new_page()
    second_tab.goto(f"/j/{code}")
    press(second_tab, "Draw a card")
    sam.bring_to_front()
    press(sam, "Skip")
    teammate = stage.join(code, "Noor", way="In a team")
    stage.look(teammate, "asking-a-team")
    teammate.get_by_role("link", name="My team is at another table").click()
    expect(teammate.get_by_role("button", name="Ask Kim")).to_be_visible()
    stage.look(teammate, "teams-at-all-tables")
    teammate.get_by_role("button", name="Ask Sam", exact=True).click()
    expect(sam.get_by_text("Noor asks to join your team")).to_be_visible()
    stage.look(sam, "answering-a-team")
    press(sam, "Yes")
    press(teammate, "Skip")
    press(teammate, "Pass, and draw another card")
    expect(sam.get_by_role("button", name="Draw a card")).to_be_visible()

    link = stage.link()
    late = stage.join(code, "Ola", link=link)
    expect(late.locator(".where")).to_contain_text("Table 2")
    link.cut()
    console = stage.open(PHONE | {"storage_state": laptop.context.storage_state()}, laptop.url)
    write_a_message(console, "Tea in ten minutes")
    press(console, "Send")
    expect(sam.get_by_text("Tea in ten minutes")).to_be_visible()
    stage.look(console, "console-on-a-phone")
    console.get_by_role("link", name="Table 2").click()
    console.get_by_role("link", name="Ola", exact=True).click()
    press(console, "Make a one-time code")
    new_phone = stage.open(PHONE, "/j/" + console.locator(".invitation .code").inner_text().replace(" ", ""))
    stage.look(console, "player")
    press(new_phone, "Go on as Ola")
    in_phase(new_phone, "drawing")
    press(console, "Table 1")
    expect(new_phone.get_by_text("You have been moved. Go to Table 1")).to_be_visible()
    stage.look(new_phone, "moved")
    press(new_phone, "I am there")
    expect(new_phone.get_by_text("Go to Table")).to_be_hidden()
    new_phone.get_by_text("Safeguarding contact").click()
    stage.look(new_phone, "safeguarding")
    stage.look(laptop, "console-playing")
    stage.look(room, "room-playing")
    stage.look(stage.join(code, "Eva", way="As an evaluator"), "evaluator")

    laptop.route("**/*", lambda route: route.abort())
    room.route("**/*", lambda route: route.fulfill(status=502))  # a proxy's answer
    for screen, name in [(laptop, "console"), (room, "room")]:
        expect(screen.get_by_text("No connection to the server")).to_be_visible()
        stage.look(screen, f"{name}-with-no-server")
        screen.unroute("**/*")
    for screen in (laptop, room):
        expect(screen.get_by_text("No connection to the server")).to_be_hidden()


def test_two_players_pass_one_phone_around(stage):
    laptop = stage.owners_laptop()
    unfold_set_up(laptop)
    laptop.get_by_label("Shuffle the cards").uncheck()
    press(laptop, "Create the workshop")
    phone = stage.join(code_on(laptop), "Amina")
    phone.get_by_role("link", name="Share this phone").click()
    phone.get_by_label("Their first name").fill("Jonas")
    press(phone, "Give them a seat")
    lead_on(laptop, "Start the game")
    for button in ("I am Amina", "Draw a card"):
        press(phone, button)
    pick(phone, "option", 4)
    for button in ("Cover the screen", "I am Jonas"):
        press(phone, button)
    expect(phone.get_by_text("what would you really do?")).to_be_visible()
    expect(phone.locator("[name=option]:checked")).to_have_count(0)
    for button in ("Skip", "I am Amina", "Skip", "I don't know"):
        press(phone, button)
    expect(phone.get_by_text("Now in the open")).to_be_visible()
    pick(phone, "option", 2)
    press(phone, "Choose option 2")
    expect(phone.get_by_text("Pass the phone on")).to_be_visible()
    expect(phone.get_by_text("See your choice")).to_have_count(0)
    stage.look(phone, "cover")
    press(phone, "I am Jonas")
    pick(phone, "option", 2)
    pick(phone, "stake", 2)
    for button in ("Bet 2", "I am Amina", "Reveal"):
        press(phone, button)
    expect(phone.get_by_role("heading", name="1 player guessed right")).to_be_visible()


def test_a_half_written_note_and_evaluation_outlive_a_reload_and_the_end_of_play(stage):
    room = Room.playing(stage.api, seats=2)
    room.devices[0].play("draw")
    phone = stage.join(room.workshop["code"], "Eva", way="As an evaluator")
    phone.get_by_text("Evaluate the table").click()
    pick(phone, "honest", 3)
    phone.get_by_label("A comment").fill("Lively")
    phone.get_by_text("Add a note.").click()
    phone.get_by_label("A gap in our policy").check()
    phone.get_by_label("Your note").press_sequentially("No rule")
    phone.reload()
    expect(phone.get_by_label("A comment")).to_have_value("Lively")
    expect(phone.locator("[name=honest]:checked")).to_have_value("3")

    stage.server.cue.end_play(stage.slug)
    phone.wait_for_url("**/play/debrief/")
    expect(phone.get_by_label("A comment")).to_have_value("Lively")
    for name in ("everyone_spoke", "listened", "practical"):
        pick(phone, name, 2)
    stage.look(phone, "evaluating-in-the-debrief")
    press(phone, "Send the evaluation")
    expect(phone.get_by_text("Evaluate the table")).to_be_hidden()
    press(phone, "Send the note")
    expect(phone.get_by_label("Your note")).to_have_value("")
    stage.look(phone, "sent-in-the-debrief")
    phone.get_by_label("Your note").fill("Later")
    press(phone, "Send the note")
    expect(phone.get_by_label("Your note")).to_have_value("")
    notes = stage.server.cue.notes(stage.slug)
    assert ["No rule", "gap", "gift"] in notes
    assert ["Later", "question", None] in notes
    assert ["Lively", "dialogue", None] in notes
    room.end()
    expect(phone.get_by_text("Add a note.")).to_be_hidden()
