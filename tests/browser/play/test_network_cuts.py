import time

from playwright.sync_api import expect

from tests.api import Room
from tests.browser.stage import in_phase, pick, press
from tests.cards import deck, dilemma_decks, scenario
from tests.server.process import wait_until


def bet(phone, option, stake):
    pick(phone, "option", option)
    pick(phone, "stake", stake)
    press(phone, f"Bet {stake}")


def a_minute_passes_for(stage, name):
    # Until it is marked, since the server may still have its last heartbeat to note.
    wait_until(lambda: not stage.server.cue.age_last_heartbeat(stage.slug, name))


def test_an_offline_phone_says_so_and_sends_its_move_and_note_when_it_is_back(stage):
    room, link = Room.set_up(stage.api), stage.link()
    amina, phone = room.join("Amina"), stage.join(room.workshop["code"], "Jonas", link=link)
    room.start()
    amina.play("draw")
    amina.play("choose", option=2)
    press(phone, "Skip")
    expect(phone.get_by_text("What will Amina do?")).to_be_visible()
    link.cut()
    expect(phone.get_by_text("No connection")).to_be_visible()
    bet(phone, 2, 3)
    phone.get_by_text("Add a note.").click()
    phone.get_by_label("Your note").fill("We need a gift register")
    press(phone, "Send the note")
    stage.look(phone, "offline")
    assert "reveal" not in amina.view["moves"]
    link.restore()
    expect(phone.get_by_text("The game master has it")).to_be_visible()
    assert amina.play("reveal")["seats"][1]["position"] == 3


def test_a_phone_that_slept_shows_the_present_on_waking_without_waiting_for_any_timer(stage):
    room, link = Room.set_up(stage.api), stage.link()
    amina, phone = room.join("Amina"), stage.join(room.workshop["code"], "Jonas", link=link)
    phone.clock.install()
    phone.reload()
    room.start()
    in_phase(phone, "drawing")
    phone.clock.pause_at(time.time() + 2)
    link.sleep()
    amina.play("draw")
    phone.clock.set_system_time(time.time() + 600)
    link.restore()
    in_phase(phone, "drawing")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.get_by_text("what would you really do?")).to_be_visible()
    expect(phone.get_by_text("60 min left")).to_be_visible()


def test_where_sockets_are_blocked_polling_plays_the_whole_game(stage):
    room = Room.set_up(stage.api, deck(scenario("a"), scenario("b")), length=5)
    phones = [
        stage.join(room.workshop["code"], name, link=stage.link(blocks_sockets=True)) for name in ("Amina", "Jonas")
    ]
    room.start()
    for drawer, other in (phones, phones[::-1]):
        press(drawer, "Draw a card")
        for phone in phones:
            press(phone, "Skip")
        expect(drawer.get_by_text("Now in the open")).to_be_visible()
        pick(drawer, "option", 1)
        press(drawer, "Choose option 1")
        expect(other.get_by_text("What will")).to_be_visible()
        bet(other, 1, 4)
        press(drawer, "Reveal")
        press(drawer, "Done talking")
    expect(phones[0].get_by_role("heading", name="share the win")).to_be_visible()


def lose(stage, link, name, witness):
    link.cut()
    a_minute_passes_for(stage, name)
    expect(witness.get_by_role("button", name=f"{name} is offline")).to_be_visible()
    stage.look(witness, "pass-over")
    press(witness, f"{name} is offline")


def come_back(link, name, phone):
    link.restore()
    press(phone, f"{name} is back")
    expect(phone.get_by_text("You are marked as away")).to_have_count(0)


def test_a_table_goes_on_without_its_drawer_and_without_its_last_bet(stage):
    room, link = Room.set_up(stage.api), stage.link()
    amina, jonas = stage.join(room.workshop["code"], "Amina", link=link), stage.join(room.workshop["code"], "Jonas")
    priya = room.join("Priya")
    room.start()
    press(amina, "Draw a card")
    press(jonas, "Skip")
    lose(stage, link, "Amina", jonas)
    come_back(link, "Amina", amina)
    press(jonas, "Draw a card")
    pick(jonas, "option", 1)
    press(jonas, "Choose option 1")
    in_phase(jonas, "betting")
    priya.play("bet", option=1, stake=2)
    lose(stage, link, "Amina", jonas)
    press(jonas, "Reveal")
    expect(jonas.get_by_role("heading", name="1 player guessed right")).to_be_visible()


def test_a_table_goes_on_without_its_reader_its_moderator_and_a_debater(stage):
    room, link = Room.set_up(stage.api, *dilemma_decks(), game="dilemma", triangles=[1]), stage.link()
    amina = room.join("Amina")
    jonas = stage.join(room.workshop["code"], "Jonas", link=link)
    priya, tomas = room.join("Priya"), stage.join(room.workshop["code"], "Tomás")
    room.start(first_seat=2)

    priya.play("draw")
    lose(stage, link, "Jonas", tomas)  # the reader
    come_back(link, "Jonas", jonas)
    press(jonas, "✓ Right")
    in_phase(tomas, "talking")
    for move in ("next", "draw", "start_debate"):
        priya.play(move)
    expect(jonas.get_by_text("You argue for this")).to_be_visible()
    lose(stage, link, "Jonas", tomas)  # a debater
    expect(tomas.get_by_text("this debate has no winner")).to_be_visible()
    come_back(link, "Jonas", jonas)

    priya.play("next")
    for seat in (3, 0):  # on to Jonas's turn
        room.control("away", seat=seat)
        room.control("back", seat=seat)
    press(jonas, "Draw a question")
    in_phase(tomas, "asking")
    amina.play("judge", right=True)
    press(jonas, "Done talking")
    press(jonas, "Draw a dilemma")
    in_phase(tomas, "briefing")
    lose(stage, link, "Jonas", tomas)  # the moderator
    expect(tomas.get_by_text("Waiting for Priya to draw a question")).to_be_visible()
