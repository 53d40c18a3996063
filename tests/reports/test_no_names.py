"""Players with unusual names play both games. Nothing that leaves the room may hold one."""

import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from reports.actions import lifecycle
from sessions.models import Workshop
from tests.api import Room, play_debate, play_question, play_scenario
from tests.cards import deck, dilemma_decks, scenario
from tests.reports.exports.exported import download, every_page, pdf_text

NAMES = ["Zyxomma", "Quorbix", "Vrandulo", "Oxwyrth", "Jubzeka"]
ANY_NAME = re.compile("|".join(NAMES), re.IGNORECASE)
CHANGE = "Open a register"


def seated(api, *decks, **settings):
    room = Room.set_up(api, *decks, **settings)
    for name in NAMES:
        room.join(name)
    room.start()
    assert len(set(ANY_NAME.findall(str(room.projector)))) == len(NAMES)
    return room


def conduct(api):
    room = seated(api, deck(*map(scenario, "abcde")))
    for _turn in range(5):
        play_scenario(room.devices, would=[1, 2, 2, 3, 4])
    return room


def dilemma(api):
    room = seated(api, *dilemma_decks(), game="dilemma", triangles=[2])
    for sides in ("aab", "abb", "aaa"):
        play_question(room.devices, True)
        play_debate(room.devices, sides)
    return room


@pytest.fixture(scope="module", params=[conduct, dilemma])
def played(request, lasting_game_master):
    return request.param(lasting_game_master.api)


@pytest.fixture
def room(played, game_master, manager):
    """Ended, with a player's note, a verified action that came from it, and overdue ones, some from findings."""
    room = played
    room.devices[0].ask("note", kind="idea", text="We need a register")
    workshop = Workshop.objects.get(pk=room.workshop["id"])
    workshop.notes.update(status="approved")
    origins = [f"note:{workshop.notes.get().pk}", "", *(f"finding:{item['key']}" for item in room.report()["findings"])]
    workshop.refresh_from_db()
    plan = lifecycle.Plan(CHANGE, workshop.organisation.today() - timedelta(days=3), "Finance", "finance@example.org")
    first, *_others = [lifecycle.create(workshop, game_master.member, plan, origin) for origin in origins]
    lifecycle.complete(first, None, lifecycle.Evidence("It is open."))
    lifecycle.verify(first, manager.member)
    return room


def test_no_report_or_export_names_a_player(room, manager):
    with zipfile.ZipFile(io.BytesIO(download(manager, room, "xlsx").content)) as archive:
        workbook = " ".join(archive.read(name).decode() for name in archive.namelist())
    texts = {
        "page": every_page(manager, room),
        "api": str(manager.api.get(f"{room.path}report/")),
        "pdf": pdf_text(manager, room),
        "xlsx": workbook,
        "csv": download(manager, room, "csv").text,
    }
    for where, text in texts.items():
        assert "We need a register" in text, where
        assert not ANY_NAME.search(text), where


def test_no_reminder_names_a_player(room, settings, mailoutbox, monkeypatch):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://play.example.org"
    noon = timezone.now().replace(hour=12)
    for days in (1, 8, 35, 95):  # to the owner, then to a manager, and for each pulse to the game master
        monkeypatch.setattr(timezone, "now", lambda days=days: noon + timedelta(days=days))
        call_command("send_reminders")
    assert {"finance@example.org", "manager@example.org"} <= {address for mail in mailoutbox for address in mail.to}
    texts = [str((mail.subject, mail.body, mail.extra_headers, mail.attachments)) for mail in mailoutbox]
    assert any(CHANGE in text for text in texts)
    assert not ANY_NAME.search(" ".join(texts))
