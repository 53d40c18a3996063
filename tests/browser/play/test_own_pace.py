"""A link, from the set-up page to the report."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.stage import PHONE, in_phase, pick, press, unfold_set_up
from tests.cards import deck, scenario
from tests.sessions.own_pace.links import Link

STORED = "Object.values(localStorage).join()"


def shared_link(stage, laptop, cards):
    laptop.get_by_label("At their own pace").check()
    laptop.get_by_label("How many cards?").fill(str(cards))
    press(laptop, "Create the workshop")
    expect(laptop.get_by_text("People elsewhere cannot reach this computer")).to_be_visible()
    link = Link(stage.api, stage.api.get("workshops/")["results"][0])
    assert urlsplit(laptop.locator("#link").inner_text()).path == link.page
    return link


def go_on(phone, button):
    """Returns the next phase."""
    live = phone.locator("#live")
    step = live.get_attribute("data-step")
    press(phone, button)
    expect(live).not_to_have_attribute("data-step", step)
    return live.get_attribute("data-phase")


def answer(phone, option, button):
    pick(phone, "option", option)
    return go_on(phone, button)


def start(phone):
    press(phone, "Start")
    expect(phone.locator("#live:not(.unready)")).to_be_visible()
    return phone.locator("#live").get_attribute("data-phase")


def lose_the_answer(route, stage):
    sent = route.request
    headers = {name: sent.header_value(name) for name in ("cookie", "x-csrftoken")}
    assert route.fetch(url=stage.server.url + urlsplit(sent.url).path, headers=headers).ok
    route.abort()


def test_code_of_conduct_closes_by_itself_and_is_debriefed_afterwards(stage):
    laptop = stage.owners_laptop()
    unfold_set_up(laptop)
    laptop.get_by_label("Keep a register").check()
    link = shared_link(stage, laptop, cards=10)
    expect(laptop.get_by_text("could add 4 answers of their own")).to_be_visible()

    phone = stage.open(PHONE, link.page.rstrip("/"))
    expect(phone.get_by_text("if at least 5 people answered")).to_be_visible()
    expect(phone.get_by_text("A register of who took part is kept")).to_be_visible()
    phone.get_by_label("Piece 3").check()
    phase, scenarios, places = start(phone), 0, set()
    while phase != "over":
        stage.look(phone, phase)
        places.add(phone.locator("[data-piece]:has(.seat-2)").get_attribute("transform"))
        if phase == "naming":
            phase = go_on(phone, "I don't know")
        elif phase == "choosing":
            phase = answer(phone, 3, "Answer in private")
        elif phase == "guessing":
            scenarios += 1
            phase = answer(phone, 1 if scenarios == 1 else 2, "Guess option")
            expect(phone.locator(".option").nth(2).get_by_text("You would")).to_be_visible()
        else:
            phase = go_on(phone, "Move" if phase == "talking" else "I have answered")
    assert len(places) == 10
    assert "own_answer" not in phone.evaluate(STORED)
    stage.look(phone, "finish")
    phone.get_by_text("Add a note.").click()
    phone.get_by_label("Your note").fill("Open a gift register")
    press(phone, "Send the note")
    expect(phone.get_by_text("The game master has it")).to_be_visible()
    phone.get_by_role("link", name="Sign the register").click()
    phone.get_by_label("Your full name").fill("Amina Yusuf")
    press(phone, "Sign")
    phone.get_by_role("link", name="Back to the game").click()
    phone.get_by_role("link", name="Take your cards with you").click()
    expect(phone.locator("article")).to_have_count(10)

    for _colleague in range(4):
        link.join().finish(option=1)
    link.join()
    laptop.reload()
    expect(laptop.locator("#turnout")).to_contain_text("5 have finished")
    expect(laptop.locator("#turnout")).to_contain_text("6 have started")
    stage.look(laptop, "console")
    stage.server.cue.let_the_last_day_pass(stage.slug)
    expect(laptop.get_by_role("link", name="Lead a debrief")).to_be_visible()  # the page reloads itself
    stage.look(laptop, "closed")
    laptop.get_by_role("link", name="Lead a debrief").click()
    laptop.get_by_label("The conclusion").fill("We ask before we act.")
    with laptop.expect_navigation():
        press(laptop, "Save the conclusion")
    stage.look(laptop, "debrief")
    laptop.get_by_text("Jump to a step").click()
    laptop.locator(".agenda button").last.click()
    laptop.get_by_label("A change that the room asks for").fill("Name a contact for gifts")
    press(laptop, "Open the report")
    expect(laptop.locator(".heading")).to_contain_text("5 people")
    expect(laptop.get_by_text("Name a contact for gifts").first).to_be_visible()
    stage.look(laptop, "report")

    phone.goto(link.page)
    expect(phone.get_by_text(f"Your right guesses: 1 of {scenarios}")).to_be_visible()
    expect(phone.get_by_text("You guessed option 2. Chosen most: 1.").filter(visible=True)).to_have_count(scenarios - 1)
    for agreed in ("We ask before we act.", "Name a contact for gifts"):
        expect(phone.get_by_text(agreed)).to_be_visible()
    stage.look(phone, "results")


def test_dilemma_is_revision_that_one_marks_oneself(stage):
    laptop = stage.owners_laptop("workshops/new/?game=dilemma")
    link = shared_link(stage, laptop, cards=5)
    phone = stage.open(PHONE, link.page)
    start(phone)
    for clues, mark in [(0, "✓ Right"), (1, "✓ Right"), (2, "✓ Right"), (1, "Not right")]:
        for _clue in range(clues):
            go_on(phone, "Get a clue")
        expect(phone.locator(".clue")).to_have_count(clues)
        stage.look(phone, f"asking-{clues}")
        go_on(phone, "Check my answer")
        stage.look(phone, "judging")
        go_on(phone, mark)
        stage.look(phone, "marked")
        go_on(phone, "Move on")
    pick(phone, "side", "b")
    stage.look(phone, "leaning")
    go_on(phone, "Answer in private")
    stage.look(phone, "guidance")
    go_on(phone, "Move to the finish")
    expect(phone.get_by_text("Your stars: 6 of 12")).to_be_visible()

    for _colleague in range(4):
        link.join().finish()
    press(laptop, "Close it now")
    laptop.get_by_role("link", name="Open the report").click()
    expect(laptop.locator(".heading")).to_contain_text("5 people")
    report = stage.api.get(f"{link.path}report/")
    assert report["quiz"] == {"people": 5, "at_once": 1, "one_clue": 1, "two_clues": 1, "missed": 17}
    phone.reload()
    expect(phone.locator("article").last.locator(".count")).to_have_text(["4 of 5", "1 of 5"])
    stage.look(phone, "results")


def test_a_double_tap_back_a_second_tab_and_a_lost_answer_count_nothing_twice(stage):
    link = Link.set_up(stage.api, deck(scenario(), scenario("lift")))
    stage.keeps_the_double_tap_guard = True
    phone = stage.open(PHONE, link.page)
    start(phone)
    pick(phone, "option", 1)
    phone.get_by_role("button", name="Answer in private").dblclick()
    in_phase(phone, "guessing")
    phone.go_back()
    in_phase(phone, "guessing")

    other_tab = phone.context.new_page()
    other_tab.goto(link.page)
    phone.route("**/move/", lambda route: lose_the_answer(route, stage), times=1)
    pick(phone, "option", 1)
    press(phone, "Guess option")
    expect(phone.get_by_text("No connection")).to_be_visible()
    in_phase(phone, "talking")
    assert answer(other_tab, 4, "Guess option") == "talking"
    expect(other_tab.get_by_text("That came too late")).to_be_visible()

    for _colleague in range(4):
        link.join().take_scenario(would=1, guess=2)
    link.end()
    press(other_tab, "Move on")
    expect(other_tab.get_by_text("Your right guesses: 1 of 1")).to_be_visible()
    [card] = stage.api.get(f"{link.path}report/")["cards"]
    assert (card["would"], card["guessed"]) == ([5, 0, 0, 0], [1, 4, 0, 0])


def test_the_page_and_its_moves_keep_the_players_own_languages(stage):
    link = Link.set_up(stage.api, deck(scenario(translations={"sw": {"text": "Utafanya nini?"}})))
    phone = stage.open(PHONE, link.page)
    start(phone)
    for choice in ("[name=cards][value=sw]", "[name=language][value=es]"):
        phone.locator(".language-menu > summary").click()
        with phone.expect_navigation():
            phone.locator(choice).click()
    expect(phone.locator("#live:not(.unready)")).to_be_visible()
    assert go_on(phone, "Omitir") == "guessing"
    expect(phone.get_by_role("heading", name="Utafanya nini?")).to_have_attribute("lang", "sw")
    expect(phone.get_by_role("button", name="Elija una opción")).to_be_visible()


def test_on_one_shared_device_the_next_person_finds_nothing_of_the_last(stage):
    link = Link.set_up(stage.api)
    laptop = stage.owners_laptop(link.path)
    press(laptop, "Use this as one shared device")
    start(laptop)
    answer(laptop, 2, "Answer in private"), answer(laptop, 3, "Guess option")
    expect(laptop.get_by_text("You would")).to_have_count(0)
    stage.look(laptop, "talking")
    laptop.get_by_text("Add a note.").click()
    laptop.get_by_label("Your note").fill("Half a thought")
    go_on(laptop, "Move to the finish")
    assert laptop.evaluate(STORED) == ""
    press(laptop, "Done. Pass it to the next person")
    expect(laptop.get_by_label("Other people use this device too")).to_be_checked()
    laptop.go_back()
    expect(laptop.get_by_text("Pick your piece")).to_be_visible()
    expect(laptop.get_by_label("Other people use this device too")).to_be_checked()
    assert start(laptop) == "choosing"
    expect(laptop.get_by_label("Your note")).to_have_value("")
    laptop.goto(stage.home)
    expect(laptop.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_note_comes_with_the_guidance_and_nothing_covers_its_button(stage):
    link = Link.set_up(stage.api, deck(scenario(), scenario("lift"), scenario("loan")))
    phone = stage.open(PHONE, link.page)
    start(phone)
    note, dock = phone.locator(".tools .note"), phone.locator(".dock")
    expect(note).to_be_hidden()
    answer(phone, 2, "Answer in private"), answer(phone, 3, "Guess option")
    phone.get_by_text("Add a note.").click()
    phone.get_by_label("Your note").fill("Open a gift register")
    expect(dock).to_have_css("position", "static")
    press(phone, "Send the note")
    expect(dock).to_have_css("position", "fixed")
    go_on(phone, "Move on")
    expect(note).to_be_hidden()

    answer(phone, 2, "Answer in private"), answer(phone, 3, "Guess option")
    phone.get_by_text("Add a note.").click()
    expect(phone.get_by_text("The game master has it")).to_be_hidden()
    phone.get_by_label("Your note").fill("Half a thought")
    go_on(phone, "Move on")
    expect(phone.get_by_label("Your note")).to_be_visible()


def test_a_colleague_can_play_on_a_device_that_nobody_said_was_shared(stage):
    link = Link.set_up(stage.api)
    phone = stage.open(PHONE, link.page)
    start(phone)
    answer(phone, 2, "Answer in private"), answer(phone, 3, "Guess option"), go_on(phone, "Move to the finish")
    assert "guess" in phone.evaluate(STORED)
    press(phone, "Not you?")
    expect(phone.get_by_label("Other people use this device too")).to_be_checked()
    assert (start(phone), phone.evaluate(STORED)) == ("choosing", "")
    answer(phone, 1, "Answer in private")
    link.end()
    assert stage.api.get(f"{link.path}report/")["people"] == 2
