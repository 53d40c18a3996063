"""The game master's and the manager's pages, and those that they hand out, in both directions of writing."""

import pytest
from playwright.sync_api import expect

from tests.api import NAMES, Room, play_scenario
from tests.browser.access.axe import barriers
from tests.browser.console import in_stage, lead_on
from tests.browser.stage import PHONE, PROJECTOR, in_phase, pick, press, unfold_set_up
from tests.cards import deck, dilemma_decks, scenario, whom_scenario
from tests.sessions.own_pace.links import Link
from tests.sessions.paper.on_paper import OnPaper

NARROW, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}
LANGUAGES = ("ar", "en")
FOLDS = "details:not([name], .menu, .own-pace .language-menu)"  # those menus lie over the page
OPEN_THE_FOLDS = f"document.querySelectorAll('{FOLDS}').forEach((one) => {{ one.open = true; }})"
GIFT = scenario(text="A supplier sends you a phone.", translations={"ar": {"text": "يرسل إليك مورّد هاتفًا."}})


@pytest.fixture
def laptop(stage):
    return stage.owners_laptop()


@pytest.fixture
def check(stage):
    """Opens a page in each language, and leaves it in English. All barriers are told together."""
    found = {}

    def check(page, name, path=None, sizes=(NARROW,)):
        for language in LANGUAGES:
            page.context.add_cookies([{"name": "django_language", "value": language, "url": stage.url}])
            page.goto(path or page.url)
            page.evaluate(OPEN_THE_FOLDS)
            for size in sizes:
                page.set_viewport_size(size)
                shot = f"{name}-{language}-{size['width']}"
                found[shot] = barriers(page)
                if not found[shot]:
                    stage.look(page, shot)

    yield check
    assert {name: listed for name, listed in found.items() if listed} == {}


def keeps_the_focus(page, control):
    """Returns a check that this very element, and no copy of it, still has the focus."""
    control.focus()
    element = control.element_handle()
    return lambda: page.evaluate("(element) => element === document.activeElement", element)


def test_from_set_up_to_the_end_of_the_debrief(stage, laptop, check):
    home, api = stage.home, stage.api
    check(laptop, "set-up", sizes=(NARROW, DESKTOP))
    check(laptop, "set-up-dilemma", f"{home}workshops/new/?game=dilemma")
    room = Room.set_up(api, deck(GIFT), tables=3)
    console = home + room.path
    check(laptop, "prepare", console, (NARROW, DESKTOP))
    for name in NAMES:
        room.join(name, room.workshop["tables"][0]["code"])
    in_stage(laptop, "Join")
    for name in ("room-check", "signs", "report"):
        check(laptop, name, f"{console}{name}/")
    check(laptop, "lobby", console, (NARROW, DESKTOP))
    table = laptop.get_by_role("link", name="Table 1").get_attribute("href")
    check(laptop, "table", table)
    check(laptop, "player", laptop.get_by_role("link", name="Wei").get_attribute("href"))
    check(laptop, "workshops", home)

    api.post(f"tables/{room.table_id}/start/", {"first_seat": 0})
    check(laptop, "console", console, (NARROW, DESKTOP))
    has_the_focus = keeps_the_focus(laptop, laptop.get_by_role("link", name="Table 1"))
    play_scenario(room.devices, would=[1, 2, 2, 2, 3, 4])
    for text in ("Open a gift register", "A supplier threatened me"):
        room.devices[1].ask("note", kind="idea", text=text, card=0)
    expect(laptop.get_by_text("2 notes are waiting")).to_be_visible()
    assert has_the_focus()

    check(laptop, "notes", f"{console}notes/")
    laptop.locator("form", has_text="gift register").get_by_role("button", name="Approve").press("Enter")
    expect(laptop.get_by_role("button", name="Save the edit")).to_be_focused()
    check(laptop, "debrief-start", f"{console}debrief/")
    screen = stage.open(PROJECTOR, laptop.get_by_role("link", name="Show the room").get_attribute("href"))
    check(screen, "screen-holding", sizes=[PROJECTOR["viewport"]])
    lead_on(laptop, "Start the debrief")
    phone = stage.open(PHONE, "/join/")
    phone.context.add_cookies([{"name": "device", "value": room.devices[0].api.token, "url": stage.url}])

    def check_the_room(name):
        check(laptop, f"lead-{name}")
        check(screen, f"screen-{name}", sizes=[PROJECTOR["viewport"]])
        check(phone, f"phone-{name}", "/play/debrief/")

    def go_on(button):
        with laptop.expect_navigation():
            press(laptop, button)

    laptop.get_by_label("The conclusion").fill("We send gifts back.")
    go_on("Save the conclusion")
    check_the_room("card")
    phone.evaluate("""() => {
      window.announced = [];
      const region = document.getElementById("announcement");
      new MutationObserver(() => announced.push(region.textContent.trim()))
        .observe(region, { subtree: true, childList: true, characterData: true });
    }""")
    draft = phone.get_by_role("textbox")
    draft.fill("Half a thought")
    has_the_focus = keeps_the_focus(phone, draft)
    laptop.get_by_label("The conclusion").fill("We send all gifts back.")
    go_on("Save the conclusion")
    expect(phone.get_by_text("We send all gifts back.")).to_be_visible()
    go_on("Next")
    expect(phone.get_by_role("heading", name="Notes from the players")).to_be_visible()
    assert phone.evaluate("announced") == ["Notes from the players"]
    assert has_the_focus()
    expect(draft).to_have_value("Half a thought")
    check_the_room("notes")

    go_on("Next")
    go_on("Open the vote")
    check_the_room("vote")
    check(laptop, "people", f"{console}people/")
    laptop.goto(f"{console}debrief/")
    phone.get_by_role("checkbox").first.focus()
    for key in ["Space", "Tab", "Tab", "Tab", "Space", "Tab", "Space", "Tab", "Tab"]:
        phone.keyboard.press(key)
    expect(phone.get_by_role("button", name="Send my dots")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Answered: 1 of 6")).to_be_visible()
    go_on("Close the vote")
    check_the_room("result")
    expect(phone.locator(".ranking .grow")).to_have_text(["Open a gift register", "We send all gifts back."])
    go_on("Next")
    press(laptop, "Propose this change")
    expect(laptop.get_by_role("button", name="Save the title")).to_be_focused()
    check_the_room("changes")
    go_on("End and open the report")
    check(phone, "phone-ended")

    writers = Room.set_up(api, *dilemma_decks(), game="dilemma")
    writers.join("Amina").api.post("play/cards/", {"text": "Our own", "position_a": "Yes", "position_b": "No"}, 201)
    check(laptop, "written-cards", f"{home}{writers.path}written/")


def test_setting_up_a_programme_and_deleting_its_workshop(stage, laptop, check):
    Room.set_up(stage.api).end()
    check(laptop, "new-programme", f"{stage.home}programmes/new/")
    laptop.get_by_label("New sites").fill("Coast\nDelta")
    laptop.get_by_label("Time limit, in minutes").fill("45")
    laptop.get_by_label("How many people").fill("10")
    expect(laptop.get_by_role("status").get_by_role("listitem")).to_have_text(
        ["2 tables", "20 steps to the finish", "45 minutes of play"]
    )
    press(laptop, "Create the programme")
    laptop.wait_for_url("**/workshops/")
    programme = laptop.url.removesuffix("workshops/")
    for part in ("settings/", "again/", "../", "workshops/"):
        check(laptop, f"programme-{part.strip('./') or 'list'}", programme + part)
    press(laptop, "Start a workshop")
    laptop.wait_for_url(lambda url: "/programmes/" not in url)
    check(laptop, "workshop-settings", f"{laptop.url}settings/")

    phone = stage.join(stage.api.get("workshops/")["results"][0]["code"], "Amina")
    press(laptop, "Delete the workshop")
    expect(phone.get_by_text("Your last workshop is closed")).to_be_visible()


def test_the_register_from_a_phone_to_an_erased_name(stage, laptop, check):
    unfold_set_up(laptop)
    laptop.get_by_label("Keep a register").check()
    press(laptop, "Create the workshop")
    laptop.wait_for_url(lambda url: "/new/" not in url)
    phone = stage.join(stage.api.get("workshops/")["results"][0]["code"], "Amina")
    phone.get_by_role("link", name="Sign the register").click()
    check(phone, "sign", "/play/register/")
    phone.get_by_label("Your full name").fill("Amina Yusuf")
    phone.get_by_label("code of conduct").check()
    press(phone, "Sign")
    expect(phone.get_by_role("heading", name="You are in the register")).to_be_visible()

    in_stage(laptop, "Join")
    register = f"{laptop.url}register/"
    check(laptop, "from-paper", f"{register}add/")
    laptop.get_by_label("One person on each line").fill("Wei Chen, 9")
    press(laptop, "Add the names")
    expect(laptop.locator("#people .who")).to_have_text(["Amina Yusuf", "Wei Chen"])
    stage.server.cue.end_play(stage.slug)
    check(laptop, "time-limits", f"{stage.home}register/periods/")
    check(laptop, "staff-list", f"{stage.home}register/staff/")
    laptop.get_by_label("paste its rows").fill("Amina Yusuf,7,Coast\nJonas Berg,8,Delta")
    press(laptop, "Check the list")
    expect(laptop.get_by_text("New: 2.")).to_be_visible()
    assert barriers(laptop) == []
    press(laptop, "Save the staff list")
    expect(laptop.locator(".standings-of-staff a")).to_have_text(["2 Took part", "1 Not yet"])
    check(laptop, "register")
    check(laptop, "person", laptop.get_by_role("link", name="Amina Yusuf").get_attribute("href"))
    press(laptop, "Erase this person")
    expect(laptop.locator("#people .who a")).to_have_text(["Wei Chen"])


def test_a_link_from_its_welcome_to_its_results(stage, laptop, check):
    link = Link.set_up(stage.api, deck(GIFT), register=True)
    check(laptop, "link-console", stage.home + link.path, (NARROW, DESKTOP))
    phone = stage.open(PHONE, link.page)
    check(phone, "link-welcome")
    press(phone, "Start")
    for phase, button in [("choosing", "Answer in private"), ("guessing", "Guess option"), ("talking", "Move to")]:
        in_phase(phone, phase)
        check(phone, f"link-{phase}")
        if phase != "talking":
            pick(phone, "option", 1)
        press(phone, button)
    in_phase(phone, "over")
    check(phone, "link-finish")
    for _person in range(4):
        link.join().finish()
    link.end()
    check(phone, "link-results")


def test_from_the_report_to_the_pulse(stage, laptop, check):
    pages, public = stage.server.cue.seed_follow_up(stage.slug)
    for name, path in pages.items():
        check(laptop, name, path, (NARROW, DESKTOP) if name in {"report", "follow-up"} else (NARROW,))
    visitor = stage.open(PHONE, public["pulse-answer"])
    for name, path in public.items():
        check(visitor, name, path)
        expect(visitor.locator("button[name=language][value=fr]")).to_be_visible()


def test_a_workshop_on_paper(stage, laptop, check):
    paper = OnPaper.set_up(stage.api, deck(GIFT, whom_scenario()), register=True)
    paper.tally(8, {"key": "gift", "would": [2, 5, 1, 0]})
    pages = paper.page(stage)
    for name in ("paper", "print", "paper/record", "paper/screen"):
        check(laptop, name.replace("/", "-"), f"{pages}{name}/")
    press(laptop, "Show the first card")
    for step in ("slips", "guidance"):
        check(laptop, step, f"{pages}paper/screen/2/?step={step}", (DESKTOP,))
