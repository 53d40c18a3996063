"""Followthrough, started as a user starts it."""

import asyncio
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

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
        fields = {"role": self.role_ids[move.fields["role"]]} if "role" in move.fields else move.fields
        self.send({"id": f"move-{self.table.played}", "step": self.step, "move": move.name, **fields})

    def disconnect(self) -> None:
        if self.heartbeat:
            self.heartbeat.cancel()
        super().disconnect()

    def _ping(self, next_in: float = HEARTBEAT_SECONDS) -> None:
        self.send({"ping": 1})
        self.heartbeat = asyncio.get_running_loop().call_later(next_in, self._ping)


@contextmanager
def running(
    sockets: str, played: Sequence[int], cards: int | None = None, environment: Mapping[str, str] | None = None
) -> Iterator[tuple[Server, list[Table]]]:
    """`played` has the moves made so far at each table, and `cards` is the size of a deck other than the starter's."""
    with machine.scratch_folder() as folder:
        settings = {**(environment or machine.local_environment()), "FOLLOWTHROUGH_DATA_DIR": str(folder / "data")}
        seed = [*MANAGE, "shell", "--no-imports", "--command", "from benchmarks.made_up import seeding; seeding.main()"]
        order = json.dumps({"played": played, "cards": cards})
        tokens, role_ids = json.loads(subprocess.check_output(seed, input=order, env=settings, text=True))
        if settings.get("DATABASE_URL") and any(folder.glob("data/*.sqlite3")):
            raise SystemExit("DATABASE_URL is set, but the tables were stored in SQLite.")
        port = free_port()
        serve = [*MANAGE, "serve", "--host", machine.HOST, "--port", str(port)]
        with machine.serving(serve, port, folder, settings) as server:
            phones = [[Phone(server, PATHS[sockets], token, role_ids) for token in seats] for seats in tokens]
            yield server, [Table(seated, moves, cards) for seated, moves in zip(phones, played, strict=True)]
