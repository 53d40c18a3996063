from pathlib import Path

from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.api import Room
from tests.browser.stage import press
from tests.decks.printing.turns import take_every_turn


def test_a_pdf_button_says_what_is_happening_and_a_double_click_makes_one(stage):
    room = Room.playing(stage.api)
    room.end()
    laptop = stage.owners_laptop(f"{room.path}report/")
    button, making, made = laptop.get_by_role("link", name="PDF", exact=True), laptop.locator("#making"), []
    laptop.on("response", lambda got: got.url.endswith(".pdf") and got.status == 200 and made.append(got))

    with laptop.expect_download() as download, take_every_turn(stage.server.data):
        button.dblclick()
        expect(making).to_contain_text("Waiting for other PDFs")
        button.click()
        stage.look(laptop, "waiting")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
    expect(making).to_be_empty()
    assert len(made) == 1

    failure = render_to_string("pdf_not_made.html", {"problem": "It took too long."})
    laptop.route("**/*.pdf", lambda route: route.fulfill(status=503, content_type="text/html", body=failure))
    button.click()
    expect(making).to_contain_text("The PDF was not made. It took too long.")
    stage.look(laptop, "failed")
    press(laptop, "Close")
    expect(making).to_be_empty()
