from playwright.sync_api import expect

from tests.api import Room
from tests.browser.access.axe import barriers
from tests.browser.console import lead_on, open_the_menu

CONTROLS_IN_VIEW = """() => [...document.querySelectorAll("a[href], button, summary, input, select, textarea")]
  .filter((control) => control.checkVisibility()).length"""
# However slow the test, half a second passes only when it says so. Playwright's clock would hide how the page came.
HOLD_HALF_SECONDS = """const wait = setTimeout;
window.setTimeout = (then, ms) => ms === 500 ? void (window.letItPass = then) : wait(then, ms);"""


def test_forty_people_are_led_from_the_checklist_to_the_report_by_the_main_button_alone(stage):
    room = Room.set_up(stage.api, tables=8, minutes=50)
    cue, slug = stage.server.cue, stage.slug
    console = stage.owners_laptop(room.path)
    console.set_viewport_size({"width": 1280, "height": 720})

    def go_on(step, button):
        expect(console.locator(".stages [aria-current]")).to_contain_text(step)
        expect(console.locator(".button:not(.quiet):visible")).to_have_text([button])
        expect(console.locator(".button.main")).to_be_in_viewport(ratio=1)
        expect(console.locator(".say q")).to_be_in_viewport(ratio=1)
        stage.look(console, f"{step}-{button}")
        console.set_viewport_size({"width": 360, "height": 740})
        say, buttons = (console.locator(part).bounding_box() for part in (".say", ".cue .buttons"))
        assert 0 < say["y"] < say["y"] + say["height"] <= buttons["y"] <= 740 - buttons["height"]
        console.set_viewport_size({"width": 1280, "height": 720})
        lead_on(console, button)

    def fits_with_controls():
        assert console.evaluate("document.documentElement.scrollHeight") == 720
        return console.evaluate(CONTROLS_IN_VIEW)

    go_on("Prepare", "Let people join")
    cue.let_in(slug, 40)
    expect(console.get_by_text("40 people")).to_be_visible()
    assert fits_with_controls() <= 15
    go_on("Join", "Start all tables")

    cue.play_until(slug, "betting")
    cue.add_note(slug, "Open a gift register")
    cue.lose_a_phone(slug, 3)
    expect(console.locator(".need:visible")).to_have_count(2)
    assert fits_with_controls() == 15
    cue.lose_a_phone(slug, 5)
    expect(console.get_by_text("2 more things need you")).to_be_visible()
    assert fits_with_controls() == 15
    open_the_menu(console)
    assert barriers(console) == []
    console.keyboard.press("Escape")
    cue.approve_notes(slug)  # as a second game master would
    go_on("Play", "Last card, then debrief")
    expect(console.locator(".tile", has_text="last card")).to_have_count(8)
    cue.play_until(slug, "over")
    expect(console.locator(".tile", has_text="last card")).to_have_count(0)
    go_on("Play", "Start the debrief")

    console.get_by_label("The conclusion").fill("We send gifts back.")
    go_on("Debrief", "Next")
    go_on("Debrief", "Next")
    go_on("Debrief", "Open the vote")
    cue.vote_for_the_first_item(slug)
    expect(console.get_by_text("Answered: 40 of 40")).to_be_visible()
    go_on("Debrief", "Close the vote")
    go_on("Debrief", "Next")
    console.get_by_label("Title of the change").first.fill("Write down the rule on gifts")
    console.get_by_label("A change that the room asks for").fill("Tell our suppliers")
    go_on("Changes", "End and open the report")

    assert console.url.endswith("/report/")
    report = stage.api.get(f"{room.path}report/")
    assert (report["people"], sum(report["cards"][0]["would"])) == (40, 40)
    assert [change["title"] for change in report["proposed_changes"]] == [
        "Tell our suppliers",
        "Write down the rule on gifts",
    ]


def test_a_second_click_presses_nothing_that_has_come_in_place_of_the_main_button(stage):
    stage.keeps_the_double_tap_guard = True
    room = Room.set_up(stage.api)
    stage.server.cue.let_in(stage.slug, 3)
    console = stage.owners_laptop(room.path)
    main, asked = console.locator(".button.main"), []
    console.on("dialog", lambda dialog: asked.append(dialog.message))
    console.add_init_script(HOLD_HALF_SECONDS)

    def click_again():
        box = main.bounding_box()
        console.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    lead_on(console, "Start the game")
    click_again()
    assert asked == []
    console.evaluate("letItPass()")
    main.click(trial=True)

    room.control("last_card")  # as another game master would
    expect(main).to_have_text("Start the debrief")
    click_again()
    assert asked == []
    with console.expect_navigation():
        main.press("Enter")
    assert len(asked) == 1


def test_set_up_and_a_console_of_ten_tables_fit_a_small_laptop(stage):
    laptop = stage.owners_laptop()
    laptop.set_viewport_size({"width": 1280, "height": 720})
    for game in ("conduct", "dilemma"):
        laptop.goto(f"{stage.home}workshops/new/?game={game}")
        for button in ("Create the workshop", "Try it alone"):
            expect(laptop.get_by_role("button", name=button)).to_be_in_viewport(ratio=1)
    room = Room.set_up(stage.api, tables=10)
    stage.server.cue.let_in(stage.slug, 20)
    room.start()
    for table in (1, 2):
        stage.server.cue.lose_a_phone(stage.slug, table)
    laptop.goto(stage.home + room.path)
    expect(laptop.locator(".need")).to_have_count(2)
    assert laptop.evaluate("document.documentElement.scrollHeight") == 720
