"""Followthrough, started as a user starts it."""

import asyncio
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from typing import cast

import httpx

from benchmarks import machine, workload
from benchmarks.machine import Server
from benchmarks.tables import Device, Table
from scripts.services import free_port

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
PATHS = {"api": "/ws/v1/play/", "pages": "/ws/page/"}
TITLES = {"api": "Followthrough, API", "pages": "Followthrough, pages"}
HEARTBEAT_SECONDS = 15
STEP = re.compile(rb'"step": ?"([^"]*)"')


class Phone(Device):
    step = ""
    heartbeat: asyncio.TimerHandle | None = None

    def __init__(self, server: Server, path: str, token: str, role_ids: Mapping[str, str]) -> None:
        super().__init__(server, path)
        self.token, self.role_ids = token, role_ids
        self.authorisation = {"Authorization": f"Bearer {token}"}

    def opened(self) -> None:
        self.send({"token": self.token, "language": "en"})
        self._ping(random.uniform(0, HEARTBEAT_SECONDS))  # real pages were not all opened in the same second

    def received(self, message: bytes) -> None:
        if step := STEP.search(message):
            self.step = step[1].decode()
            self.note_version(message)
        elif b'"code"' in message:
            self.table.fail(f"Refused: {message.decode()}")

    def play(self, move: workload.Move) -> None:
        self.send(self.body(move, self.table.played, self.step))

    def body(self, move: workload.Move, number: int, step: str) -> dict[str, object]:
        fields = {"role": self.role_ids[move.fields["role"]]} if "role" in move.fields else move.fields
        return {"id": f"move-{number}", "step": step, "move": move.name, **fields}

    def disconnect(self) -> None:
        if self.heartbeat:
            self.heartbeat.cancel()
        super().disconnect()

    def _ping(self, next_in: float = HEARTBEAT_SECONDS) -> None:
        self.send({"ping": 1})
        self.heartbeat = asyncio.get_running_loop().call_later(next_in, self._ping)


def posted(table: Table, cards: int) -> Iterator[None]:
    """Plays a new table's first cards by POST, one move for each item."""
    phones = cast(Sequence[Phone], table.devices)
    with httpx.Client(base_url=f"{phones[0].server.url}/api/v1/", trust_env=False, timeout=60) as http:
        view = http.get("play/", headers=phones[0].authorisation)
        for number, move in enumerate(workload.moves(workload.starter_cards(cards))):
            phone, step = phones[move.seat], view.raise_for_status().json()["step"]
            view = http.post("play/", json=phone.body(move, number, step), headers=phone.authorisation)
            yield


@contextmanager
def running(sockets: str, played: Sequence[int], cards: int | None = None) -> Iterator[tuple[Server, list[Table]]]:
    """`played` has the moves made so far at each table, and `cards` is the size of a deck other than the starter's."""
    with spread(sockets, played, 1, {}, cards) as ([server], tables):
        yield server, tables


@contextmanager
def spread(
    sockets: str, played: Sequence[int], workers: int, stores: Mapping[str, str], cards: int | None = None
) -> Iterator[tuple[list[Server], list[Table]]]:
    """Each worker has its own port, so that a table's seats can be dealt out to them in turn."""
    with machine.scratch_folder() as folder, ExitStack() as stack:
        settings = {**machine.local_environment(), **stores, "FOLLOWTHROUGH_DATA_DIR": str(folder / "data")}
        seed = [*MANAGE, "shell", "--no-imports", "--command", "from benchmarks.made_up import seeding; seeding.main()"]
        order = json.dumps({"played": played, "cards": cards})
        tokens, role_ids = json.loads(subprocess.check_output(seed, input=order, env=settings, text=True))
        servers = []
        for _ in range(workers):
            port = free_port()
            (folder / str(port)).mkdir()
            serve = [*MANAGE, "serve", "--host", machine.HOST, "--port", str(port)]
            servers.append(stack.enter_context(machine.serving(serve, port, folder / str(port), settings)))
        phones = [
            [Phone(server, PATHS[sockets], token, role_ids) for token, server in zip(seats, cycle(servers))]
            for seats in tokens
        ]
        yield servers, [Table(seated, moves, cards) for seated, moves in zip(phones, played, strict=True)]
