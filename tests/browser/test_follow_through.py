"""From a played workshop to a verified change: with mail and a public address, and with only a laptop."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import expect

from tests.api import Room, play_scenario
from tests.browser.backstage.server import CuedServer
from tests.browser.chromium import HOST
from tests.browser.stage import LAPTOP, PASSWORD, PHONE, Stage, press
from tests.cards import deck, scenario
from tests.server.smtp import MailServer, text_of

TITLE = "Put the duty number in every vehicle"
GAP = "Only 2 of 6 would follow our policy"


def play_a_workshop(stage):
    room = Room.playing(stage.api, deck(scenario(policy_options=[2])), seats=6)
    play_scenario(room.devices, would=[1, 1, 1, 2, 2, 3])
    room.end()
    return room, stage.owners_laptop(f"{room.path}report/")


def make_the_gap_an_action(stage, laptop, email=""):
    size = laptop.viewport_size
    stage.look(laptop, "report")
    laptop.get_by_role("link", name="All findings").click()
    laptop.set_viewport_size({"width": 390, "height": 800})
    option, bar = (laptop.locator(f".chart {part}").first.bounding_box() for part in ("th", "svg"))
    assert bar["y"] >= option["y"] + option["height"], "on a phone, an option has the whole width"
    laptop.set_viewport_size(size)
    laptop.go_back()
    laptop.locator(".finding", has_text=GAP).get_by_role("link", name="Make this an action").click()
    expect(laptop.get_by_text(GAP)).to_be_visible()
    laptop.get_by_label("What will change").fill(TITLE)
    name, address = laptop.get_by_label("Owner's name or role"), laptop.get_by_label("Owner's email")
    name.fill("Made-up Owner")
    name.press("Backspace")
    expect(address).to_have_value(stage.email)  # suggested by the name, and kept while that is edited
    name.fill("Fleet manager")
    address.fill(email)
    laptop.get_by_label("Due").fill(f"{datetime.now(UTC) + timedelta(days=30):%Y-%m-%d}")
    stage.look(laptop, "new-action")
    press(laptop, "Add the action")


def sign_in_a_manager(stage):
    stage.server.cue.command("add_member", stage.slug, "manager@example.org", "--role", "manager")
    page = stage.open(LAPTOP, stage.server.cue.command("reset_link", "manager@example.org"))
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Save the password")
    return page


def test_with_mail_the_owner_needs_only_their_link(chromium, tmp_path):
    server = CuedServer(tmp_path)
    with MailServer() as mail:
        server.environment |= {"EMAIL_URL": mail.url, "FOLLOWTHROUGH_URL": f"http://{HOST}:{server.port}"}
        with server, Stage(chromium, server, "follow-through-by-mail") as stage:
            room, laptop = play_a_workshop(stage)
            make_the_gap_an_action(stage, laptop, "fleet@example.org")

            reminder = mail.wait_for("fleet@example.org")
            assert TITLE in reminder["Subject"]
            assert [part.get_content_type() for part in reminder.iter_attachments()] == ["text/calendar"]
            phone = stage.open(PHONE, re.search(r"http://\S+/action/\S+", text_of(reminder))[0])
            stage.look(phone, "owner")
            phone.get_by_label("What was done").fill("All nine vehicles have the sticker.")
            phone.get_by_label("A file").set_input_files(
                {"name": "photo.html", "mimeType": "text/html", "buffer": b"<p>Nine stickers"}
            )
            press(phone, "Mark as done")
            expect(phone.get_by_text("A manager will check the evidence")).to_be_visible()
            assert room.api.get(room.path)["status"] == "follow_up"

            manager = sign_in_a_manager(stage)
            expect(manager.locator("#yours")).to_contain_text(TITLE)
            stage.look(manager, "home")
            manager.get_by_role("link", name="Check it").click()
            with manager.expect_download() as download:
                manager.get_by_role("link", name="Download photo.html").click()
            assert Path(download.value.path()).read_bytes() == b"<p>Nine stickers"
            stage.look(manager, "to-verify")
            press(manager, "Verify")
            expect(manager.get_by_text("This workshop is complete.")).to_be_visible()
            assert room.api.get(room.path)["status"] == "complete"


def test_with_only_a_laptop_the_game_master_chases_and_records(stage):
    room, laptop = play_a_workshop(stage)
    make_the_gap_an_action(stage, laptop)
    laptop.get_by_role("link", name="Follow-up").first.click()
    to_send = laptop.locator("#chase .secret")
    expect(to_send).to_contain_text(TITLE)
    expect(to_send).not_to_contain_text("http")
    stage.look(laptop, "home")
    press(laptop, "Sent")
    expect(laptop.get_by_text("Recorded as sent")).to_be_visible()
    expect(laptop.locator("#chase")).to_have_count(0)

    laptop.get_by_role("link", name="Action sheet").click()
    expect(laptop.get_by_role("heading", name=TITLE)).to_be_visible()
    stage.look(laptop, "sheet")
    laptop.go_back()
    laptop.get_by_role("link", name="Spring workshop").click()
    laptop.get_by_role("link", name=TITLE).click()
    expect(laptop.get_by_text("The owner's link")).to_have_count(0)
    laptop.get_by_label("What was done").fill("They sent a photo of each dashboard.")
    press(laptop, "Mark as done")
    laptop.get_by_label("Checked by").fill("Country director")
    stage.look(laptop, "record-check")
    press(laptop, "Record the check")
    expect(laptop.locator(".history li").last).to_contain_text("Country director")
    expect(laptop.get_by_text("Recorded by Made-up Owner")).to_have_count(2)
    expect(laptop.get_by_text("This workshop is complete.")).to_be_visible()
    stage.look(laptop, "verified")
    assert room.api.get(room.path)["status"] == "complete"
