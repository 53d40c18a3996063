"""A limit on file size makes the kernel refuse SQLite's writes, as a full disk does, and needs no special rights."""

import json
from contextlib import contextmanager

import httpx
import psutil
import pytest

from tests.api import Room
from tests.cards import deck, scenario
from tests.faults import own_pace
from tests.server.process import Server
from tests.server.sockets import receive, socket_of

pytestmark = [pytest.mark.sqlite_only, pytest.mark.skipif(not psutil.LINUX, reason="it needs Linux's prlimit")]

ROOM_FOR_ITS_OUTPUT = 8192  # less than any move writes


@contextmanager
def no_room(server):
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (ROOM_FOR_ITS_OUTPUT, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


def answer_to(socket, body):
    socket.send(json.dumps(body))
    return receive(socket, lambda message: "ack" in message)


def test_a_move_that_cannot_be_written_is_refused_and_works_once_there_is_room(tmp_path):
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as server:
        drawer, other = Room.playing(api := server.owner_api(), seats=2).devices
        code = own_pace.set_up(api, deck(*map(scenario, "abc")))
        alone = api.with_token(api.with_token(None).post("join/", {"code": code}, 201)["token"])
        answer = {"id": "first", "step": alone.get("play/")["step"], "move": "own_answer", "option": 1}
        drawer.play("draw")
        before, choice, private = drawer.view, drawer.body("choose", option=2), other.body("own_answer", option=1)
        refusal = {"code": "not_stored", "detail": "The server could not save this. Try again in a moment."}

        with no_room(server), socket_of(server, drawer.api.token) as socket:
            assert receive(socket) == before
            assert answer_to(socket, choice) == {"ack": choice["id"]} | refusal
            assert drawer.api.post("play/", choice, 503) == refusal
            assert other.api.post("play/", private, 503) == refusal
            assert alone.post("play/", answer, 503) == refusal
            assert alone.get("play/")["phase"] == "choosing"
            assert drawer.view == before
            assert "own_answer" in other.view["moves"]
            assert httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 503
            upload = httpx.post(f"{server.url}/join/", files={"file": bytes(3_000_000)}, trust_env=False)
            assert (upload.status_code, "disk is full" in upload.text) == (503, True)

        with socket_of(server, drawer.api.token) as socket:
            assert answer_to(socket, choice) == {"ack": choice["id"]}
        other.api.post("play/", private)
        alone.post("play/", answer)
        server.kill()
        server.start()
        assert (other.view["version"], other.view["moves"]) == (before["version"] + 1, ["bet"])
        assert alone.get("play/")["phase"] == "guessing"
