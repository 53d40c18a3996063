"""The process that makes a PDF."""

import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from pypdf import PdfReader

from accounts.models import Deed
from decks.printing import typesetter, typesetting
from decks.studio import publishing
from tests.cards import deck, wild
from tests.decks.printing.turns import take_every_turn
from tests.server.process import wait_until

ENDLESS = "#for a in range(100000) { for b in range(100000) { } }"


@pytest.fixture
def template(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(typesetting, "APPS", tmp_path)

    def write(source):
        (tmp_path / "test.typ").write_text(source)
        return tmp_path / "test.typ"

    return write


@pytest.fixture
def print_address(game_master, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    printed = publishing.create_published(game_master.member.organisation, deck(wild()))
    return f"{game_master.home}decks/{printed.pk}/print/"


def typesetters(parent=None):
    return [child for child in psutil.Process(parent).children() if typesetter.__file__ in command_of(child)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def test_a_pdf_waits_for_its_turn(template, tmp_path):
    with ThreadPoolExecutor() as threads:
        with take_every_turn(tmp_path):
            making = threads.submit(typesetting.pdf, template('#text(font: "Noto Sans", sys.inputs.data)'), "Écoute")
            wait_until(making.running)
            assert (typesetting.is_busy(), making.done(), typesetters()) == (True, False, [])
        assert PdfReader(io.BytesIO(making.result())).pages[0].extract_text() == "Écoute"
    assert not typesetting.is_busy()


@pytest.mark.skipif(os.name == "nt", reason="Windows has classes of priority")
def test_it_yields_to_play_and_a_killed_one_is_reported(template, monkeypatch, caplog):
    monkeypatch.setattr(typesetter, "NICENESS", 1)
    with ThreadPoolExecutor() as threads:
        making = threads.submit(typesetting.pdf, template(ENDLESS), "")
        (child,) = wait_until(typesetters)
        try:
            wait_until(lambda: child.nice() == min(psutil.Process().nice() + 1, 19))
        finally:
            child.kill()
        with pytest.raises(typesetting.NotMade, match="short of memory"):
            making.result()
    assert "Status -9" in caplog.text


def test_one_that_takes_too_long_is_stopped(template, monkeypatch):
    monkeypatch.setattr(typesetting, "MINUTES_TO_MAKE", 0.001)
    with pytest.raises(typesetting.NotMade, match="took too long"):
        typesetting.pdf(template(ENDLESS), "")
    assert typesetters() == []


def test_it_does_not_outlive_a_server_that_is_killed(template, tmp_path):
    program = "import sys; from decks.printing import typesetting as t; t.APPS = t.Path(sys.argv[1]).parent; "
    program += "t.settings.configure(DATA_DIR=t.APPS, IS_HOSTED=False); t.pdf(t.Path(sys.argv[1]), '')"
    with subprocess.Popen([sys.executable, "-c", program, template(ENDLESS)]) as server:
        try:
            (child,) = wait_until(lambda: typesetters(server.pid))
            wait_until(lambda: child.num_threads() > 1)  # it has its order
        finally:
            server.kill()
    wait_until(lambda: not command_of(child))


def test_a_page_is_told_at_once_that_it_must_wait_and_nothing_is_recorded(game_master, print_address, tmp_path):
    with take_every_turn(tmp_path):
        answer = game_master.pages.post(print_address, {"paper": "a4"}, headers={"X-PDF": "unless-busy"})
    assert (answer.status_code, answer["X-PDF"]) == (202, "busy")
    assert not game_master.member.organisation.audit_log.filter(deed=Deed.DECK_EXPORTED).exists()


def test_a_program_that_has_waited_too_long_gets_the_cause(game_master, print_address, tmp_path, monkeypatch):
    monkeypatch.setattr(typesetting, "MINUTES_TO_WAIT", 0)
    with take_every_turn(tmp_path):
        answer = game_master.pages.post(print_address, {"paper": "a4"})
    assert (answer.status_code, "Other PDFs are still being made" in answer.text) == (503, True)
