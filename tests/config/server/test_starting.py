import os
import shutil
import socket
import subprocess
from contextlib import ExitStack

import httpx
import psutil
import pytest
from django.db import connection

from tests.hosted.refusals import refusal
from tests.server.process import INSTALLED, Server, installed_wheel
from tests.server.programs import ROOT, Fresh


@pytest.mark.sqlite_only
def test_a_first_run_prints_a_qr_code_and_a_link_to_set_up(server):
    assert "█" in server.output
    assert f"Phones join at {server.url}/join/" in server.output
    assert "Set up your organisation" in httpx.get(server.url + server.link_path, trust_env=False).text


def test_debug_is_off(server):
    assert "There is no such page" in httpx.get(f"{server.url}/nothing/", trust_env=False).text


def test_a_busy_port_gets_a_sentence(server, tmp_path):
    for second in (server, Server(tmp_path, DATABASE_URL="")):
        said = refusal(second.run("serve", "--host", "127.0.0.1", "--port", str(server.port)))
        assert f"Port {server.port} is in use" in said


@pytest.mark.sqlite_only
def test_a_second_server_on_the_same_data_names_the_first(server):
    said = refusal(server.run("serve", "--host", "127.0.0.1", "--port", "0"))
    assert f"already running at {server.url} (process {server.process.pid})" in said
    assert httpx.get(server.url + server.link_path, trust_env=False).status_code == 200


@pytest.mark.sqlite_only
@pytest.mark.skipif(not psutil.LINUX, reason="it needs Linux's prlimit")
def test_a_laptop_with_few_open_files_and_a_legacy_code_page_still_serves(tmp_path):
    """As macOS starts a program, and as Windows writes to a pipe."""
    (folder := tmp_path / "بيانات").mkdir()
    limited = Fresh(ROOT / "manage.py", through=["prlimit", "--nofile=256:1024"])
    with Server(folder, limited, PYTHONUTF8="0", PYTHONIOENCODING="cp1252") as server, ExitStack() as phones:
        assert f"Your data is in {folder}" in server.output
        assert "only 1024 files, which is enough for about 146 phones" in server.output
        for _connection in range(300):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 200
        backup = limited.run(["backup", folder / "نسخة.zip"], server.environment)
        assert (backup.returncode, "نسخة.zip" in backup.stdout) == (0, True)


@pytest.mark.sqlite_only
def test_sqlite_waits_for_the_disk_itself_on_macos(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_bad_setting_gets_a_sentence(tmp_path):
    refused = Server(tmp_path, FOLLOWTHROUGH_URL="play.example.org").run("check")
    assert refused.stderr.startswith("FOLLOWTHROUGH_URL must be")


@pytest.mark.skipif(os.name == "nt", reason="./start is for Linux and macOS")
def test_an_old_python_gets_a_sentence(tmp_path):
    for tool in ("sh", "dirname"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    (tmp_path / "python3").write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    (tmp_path / "python3").chmod(0o755)
    started = subprocess.run([ROOT / "start"], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert started.returncode == 1
    assert started.stderr.startswith("Followthrough needs Python 3.11 or later, and found Python 3.9.2.")


def test_the_wheel_serves_outside_the_checkout_and_keeps_its_secret_key(tmp_path):
    site = installed_wheel()
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["followthrough"]
    with Server(tmp_path, INSTALLED, migrated=False, PYTHONPATH=str(site), FOLLOWTHROUGH_SECRET_KEY="") as installed:
        key = (installed.data / "secret-key").read_text()
        assert installed.owner_api().get("decks/")["results"]
        manual = "/manual/manager/", "/static/manual/report.webp"
        for path in ("/join/", "/static/live/live.js", "/static/css/base.css", *manual):
            assert httpx.get(installed.url + path, trust_env=False).status_code == 200
        installed.kill()
        installed.start()
        assert (installed.data / "secret-key").read_text() == key
        assert installed.link_path.startswith("/sign-in/")
