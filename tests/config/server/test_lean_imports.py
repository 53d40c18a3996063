"""A library that play does not need is imported where it is used, since a server never gives its memory back."""

import os
import signal

import httpx
import pytest

from accounts.sign_in.terminal_links import without_asking
from tests.api import Room, play_scenario
from tests.server.process import Server
from tests.server.programs import ROOT, Fresh
from tests.server.sockets import receive, socket_of

HEAVY = """
    celery channels_redis chardet charset_normalizer cryptography docx fontTools icalendar lxml openpyxl PIL playa
    psycopg pygments pypdf redis requests typst urllib3 yaml
    allauth.socialaccount.providers.openid_connect drf_spectacular.generators
"""
SERVE_AND_LIST = "import sys; from followthrough.command import main; main(); print('Imported:', *sys.modules)"


@pytest.mark.sqlite_only
@pytest.mark.skipif(os.name == "nt", reason="it stops the server with a signal")
def test_a_laptop_serves_a_game_without_the_heavy_libraries(tmp_path):
    with Server(tmp_path) as server:
        api = server.owner_api()
    server.program, server.environment["PYTHONPATH"] = Fresh("-c", SERVE_AND_LIST), str(ROOT)
    with server, httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as laptop:
        room = Room.playing(api)
        laptop.get(without_asking(server.link_path)).raise_for_status()
        with socket_of(server, room.devices[0].api.token, "/ws/page/") as phone:
            play_scenario(room.devices)
            receive(phone)
        for page in ("/join/", "/o/relief/", f"/o/relief/{room.path}"):
            laptop.get(page).raise_for_status()
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
    imported = set(server.output.rpartition("Imported:")[2].split())
    assert "sessions.play.writer" in imported
    assert imported & set(HEAVY.split()) == set()
