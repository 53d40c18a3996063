"""The game is added as any Django app is, by one line in INSTALLED_APPS."""

import io

import pytest
from django.test import Client
from openpyxl import load_workbook
from pypdf import PdfReader

from sessions.models import Table, Workshop
from sessions.play import storage
from sessions.play.scenes import load_scene
from sessions.room import bots, ending
from sessions.views.joining import DEVICE_COOKIE
from tests.api import NAMES, Device, Room
from tests.cards import deck
from tests.forms import opened
from tests.third_game.catalogues import catalogues_restored

CLAIMS = deck(
    {"type": "claim", "key": "ice", "text": "Ice floats on water.", "is_true": True},
    {"type": "claim", "key": "moon", "text": "The moon makes its own light."},
    kind="claims",
)


@pytest.fixture(autouse=True)
def _installed(settings):
    with catalogues_restored():
        settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.third_game"]
        yield


def phone_of(device):
    browser = Client()
    browser.cookies[DEVICE_COOKIE] = device.api.token
    return browser.get("/play/").text


def test_a_workshop_goes_from_the_set_up_page_to_its_report_and_exports(game_master):
    api, pages, new = game_master.api, game_master.pages, f"{game_master.home}workshops/new/?game=hunch"
    claims = api.post("decks/", CLAIMS, 201)["id"]
    assert "Fields for a right hunch" in pages.get(new).text
    pages.post(new, {"title": "Hunches", "tables": 1, "claims": claims, "length": 4, "stride": 2})
    workshop = Workshop.objects.get()
    room = Room(api, api.get(f"workshops/{workshop.pk}/"))
    home = f"{game_master.home}{room.path}"
    for name in NAMES[:5]:
        room.join(name)
    assert "trust your hunch" in phone_of(room.devices[0])
    room.start()

    # The two cards come in turn, and everyone says "true". So the first, third and fifth seats are right.
    for drawer in room.devices:
        assert "is_true" not in drawer.play("draw")["card"]
        assert 'data-move="guess"' in phone_of(drawer)
        drawer.play("guess", is_true=True)
        drawer.play("next")
    assert room.positions == [2, 0, 2, 0, 2]
    table = Table.objects.get()
    assert workshop.rules.replay(storage.events_of(table)) == storage.state_of(table)
    assert "The finish is field 4." in pages.get(f"/projector/{table.projector_key}/").text
    assert "Amina" in pages.get(home).text

    ending.end_play(workshop)
    assert "Ice floats on water." in pages.get(f"{home}debrief/").text
    report = room.report()
    assert report["hunches"] == {"right": 3, "total": 5, "people": 5}
    assert [card["key"] for card in report["cards"]] == ["ice", "moon"]
    assert "3 of 5 hunches were right." in pages.get(f"{home}report/").text
    assert "The moon makes its own light." in pages.get(f"{home}report/cards/").text
    assert "<b>3</b> of 5" in pages.get(f"{home}report/themes/").text

    figures = load_workbook(io.BytesIO(pages.get(f"{home}report.xlsx").content))["Figures"]
    assert [cell.value for cell in figures[2]][:5] == ["Hunches", "All claims", "Right", 3, 5]
    printed = " ".join(
        page.extract_text() for page in PdfReader(io.BytesIO(pages.get(f"{home}report.pdf").content)).pages
    )
    assert "The moon makes its own light." in printed
    pages.post(f"{home}close/")
    assert api.get(room.path)["status"] == "complete"


def test_its_bots_play_it_to_a_win_and_too_few_drawers_get_no_figure(game_master):
    room = Room.set_up(game_master.api, CLAIMS, game="hunch", stride=4)
    bots.fill(Workshop.objects.get())
    room.start()
    for _move in ("draw", "guess", "next"):
        scene = load_scene(room.table_id)
        bots.make(scene.players[0], bots.next_move(scene, scene.view(scene.players[0].device_id)))
    assert (room.projector["phase"], room.projector["winners"]) == ("over", [0])
    assert (room.report()["hunches"], room.report()["findings"]) == (None, [])


def test_with_no_tutorial_of_its_own_it_can_be_tried_alone_and_has_a_recap(game_master):
    pages, claims = game_master.pages, game_master.api.post("decks/", CLAIMS, 201)["id"]
    form = opened(pages, f"{game_master.home}workshops/new/?game=hunch", "Try it alone", claims=claims)
    assert "trust your hunch" in pages.post(*form, follow=True).text
    me = Device(game_master.api.with_token(pages.cookies[DEVICE_COOKIE].value), "", 0)
    me.play("draw")
    me.play("guess", is_true=True)
    assert "hunches were right." in pages.post(*opened(pages, "/play/", "See the report"), follow=True).text
    recap = pages.get("/play/recap/").text
    assert ("Ice floats on water." in recap, "The moon" in recap) == (True, False)
