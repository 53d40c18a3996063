"""What a member has typed stays until it is saved, and a double click sends it once."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.api import Room
from tests.browser.console import write_a_message
from tests.browser.stage import PASSWORD, press

RESTORED = "This is what you typed earlier"


def sign_in_again(stage, page):
    page.get_by_label("Email").fill(stage.email)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def test_a_draft_outlasts_back_a_reload_another_language_and_signing_in_again(stage):
    laptop = stage.owners_laptop("decks/new/")
    title = laptop.locator("#id_title")
    title.fill("Field office")
    laptop.get_by_role("link", name="Directory").click()
    laptop.go_back()
    expect(laptop.get_by_text(RESTORED)).to_be_visible()
    stage.look(laptop, "restored")
    laptop.reload()
    expect(title).to_have_value("Field office")
    press(laptop, "Français")
    expect(laptop.locator("html")).to_have_attribute("lang", "fr")
    expect(title).to_have_value("Field office")
    press(laptop, "English")
    expect(laptop.get_by_text(RESTORED)).to_be_visible()

    laptop.context.clear_cookies(name="sessionid")
    title.press("Enter")
    sign_in_again(stage, laptop)
    expect(title).to_have_value("Field office")

    other_tab = laptop.context.new_page()
    laptop.context.clear_cookies(name="sessionid")
    other_tab.goto("/accounts/login/")
    sign_in_again(stage, other_tab)
    expect(other_tab.get_by_role("link", name="Decks")).to_be_visible()
    title.press("Enter")
    expect(laptop.get_by_role("heading", name="Field office")).to_be_visible()
    laptop.goto(f"{stage.home}decks/new/")
    expect(title).to_have_value("")


def test_a_draft_does_not_replace_newer_data_unasked_and_can_be_discarded(stage):
    older = stage.owners_laptop("organisation/")
    name = older.locator("#id_name")
    name.fill("Coast Aid")
    newer = older.context.new_page()
    newer.goto(older.url)
    newer.locator("#id_name").fill("Delta Aid")
    press(newer, "Save the settings")
    expect(newer.get_by_text("The settings are saved")).to_be_visible()
    older.reload()
    expect(name).to_have_value("Coast Aid")
    press(older, "Save the settings")
    expect(older.get_by_text("Someone has changed this to “Delta Aid”")).to_be_visible()
    stage.look(older, "clash")
    press(older, "Save the settings")
    expect(older).to_have_title("Members and settings · Coast Aid")
    name.fill("A slip")
    older.reload()
    press(older, "Discard it")
    expect(older.get_by_text(RESTORED)).to_be_hidden()
    expect(name).to_have_value("Coast Aid")


def test_a_double_click_adds_five_minutes_and_keeps_a_half_typed_message(stage):
    room = Room.playing(stage.api, minutes=30)
    before = room.projector
    console = stage.owners_laptop(room.path)
    message = console.get_by_label("A message to the screens")
    write_a_message(console, "Lunch at")
    console.get_by_role("button", name="+5 min").hover()
    with console.expect_navigation():
        console.mouse.down()
        console.mouse.up()
    expect(console.get_by_text(RESTORED)).to_be_visible()
    console.get_by_role("button", name="+5 min").hover()
    console.mouse.down(click_count=2)
    console.mouse.up(click_count=2)
    expect(message).to_have_value("Lunch at")
    stage.look(console, "console")
    press(console, "Send")
    expect(message).to_have_value("")
    after = room.projector
    assert after["message"] == "Lunch at"
    assert datetime.fromisoformat(after["ends_at"]) - datetime.fromisoformat(before["ends_at"]) == timedelta(minutes=5)


def test_another_forms_refusal_leaves_a_draft_its_version_and_back_saves_nothing_twice(stage):
    room = Room.set_up(stage.api)
    room.end()
    plan = {"workshop": room.workshop["id"], "title": "First", "owner_name": "Finance", "due": "2090-03-01"}
    older = stage.owners_laptop(f"actions/{stage.api.post('actions/', plan, 201)['id']}/")
    newer = older.context.new_page()
    newer.goto(older.url)
    for page, title in ((older, "Mine"), (newer, "Theirs")):
        page.get_by_text("Change the title").click()
        page.locator("#edit-title").fill(title)
    press(newer, "Save")
    expect(newer.get_by_role("heading", name="Theirs")).to_be_visible()
    press(older, "Mark as done")
    expect(older.get_by_text(RESTORED)).to_be_visible()
    press(older, "Save")
    expect(older.get_by_text("Someone has changed this to “Theirs”")).to_be_visible()

    newer.get_by_text("Add a reply from the owner").click()
    newer.locator("#reply-text").fill("Next week")
    with newer.expect_navigation():
        press(newer, "Add the reply")
    newer.go_back()
    expect(newer.locator("#reply-text")).to_have_value("")


def test_a_draft_follows_its_form_and_its_row(stage):
    page = stage.owners_laptop("organisation/")
    for address, answer in ((stage.email, "already a member"), ("new@example.org", "This is the link")):
        page.locator("#id_email").fill(address)
        press(page, "Make an invitation link")
        expect(page.get_by_text(answer)).to_be_visible()
    page.goto(f"{stage.home}organisation/")
    expect(page.locator("#id_email")).to_have_value("")

    page.goto(f"{stage.home}directory/new/")
    page.locator("#id_name").fill("Guard")
    with page.expect_navigation():
        press(page, "Save and add a holder")
    page.locator("#id_holders-0-name").fill("Mine")
    colleague = page.context.new_page()
    colleague.goto(page.url)
    colleague.locator("#id_holders-0-name").fill("Theirs")
    with colleague.expect_navigation():
        press(colleague, "Save the role")
    page.reload()
    expect(page.locator("#id_holders-1-name")).to_have_value("Mine")
    expect(page.locator("#id_holders-0-name")).to_have_value("Theirs")

    page.goto(f"{stage.home}inbox/")
    box = re.search(r"/suggest/\w+/", page.content())[0]
    page.goto(box)
    page.locator("#id_text").fill("A private matter")
    press(page, "Français")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("#id_text")).to_have_value("A private matter")
    page.goto("/join/")
    page.goto(box)
    expect(page.locator("#id_text")).to_have_value("")
