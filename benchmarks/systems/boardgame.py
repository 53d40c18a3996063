"""boardgame.io's server with its default store, which is in memory. Devices speak socket.io on a plain socket."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from benchmarks import machine, workload
from benchmarks.machine import Server
from benchmarks.systems import installing
from benchmarks.tables import Device, Table
from scripts.services import free_port

VERSION = "0.50.2"
TITLE = f"boardgame.io {VERSION}"
HOME = machine.CACHE / f"boardgame.io-{VERSION}"

OPEN, PING, PONG, JOIN, EVENT = "0", "2", "3", "40/conduct,", "42/conduct,"


class Client(Device):
    version_pattern = re.compile(rb'"_stateID":(\d+)')
    private_answers_reach_all = True  # there, every change of the state is a move

    def __init__(self, server: Server, match: str, player: str, credentials: str) -> None:
        super().__init__(server, "/socket.io/?EIO=4&transport=websocket")
        self.match, self.player, self.credentials = match, player, credentials

    def opened(self) -> None:
        """The server speaks first."""

    def received(self, message: bytes) -> None:
        if self.note_version(message):
            return
        text = message.decode()
        if text == PING:
            self.send_text(PONG)
        elif text.startswith(OPEN):
            self.send_text(JOIN)
        elif text.startswith(JOIN):
            self.send(["sync", self.match, self.player, self.credentials, workload.SEATS], EVENT)

    def play(self, move: workload.Move) -> None:
        payload = {"type": move.name, "args": [move.fields], "playerID": self.player, "credentials": self.credentials}
        self.send(["update", {"type": "MAKE_MOVE", "payload": payload}, self.version, self.match, self.player], EVENT)


@contextmanager
def running(tables: int) -> Iterator[tuple[Server, list[Table]]]:
    installing.install(HOME, ["npm", "install", "--prefix", ".", "--no-audit", "--no-fund", f"boardgame.io@{VERSION}"])
    settings = {"NODE_ENV": "production", "NODE_PATH": str(HOME / "node_modules")}
    with installing.copy_of_app("boardgame") as folder:
        port = free_port()
        command = ["node", "server.cjs", machine.HOST, str(port)]
        with machine.serving(command, port, folder, machine.local_environment() | settings) as server:
            with httpx.Client(base_url=f"{server.url}/games/conduct/", trust_env=False, timeout=60) as lobby:
                matches = [_match(server, lobby) for _ in range(tables)]
            yield server, matches


def _match(server: Server, lobby: httpx.Client) -> Table:
    match = lobby.post("create", json={"numPlayers": workload.SEATS}).raise_for_status().json()["matchID"]
    clients = []
    for seat, name in enumerate(workload.NAMES):
        joined = lobby.post(f"{match}/join", json={"playerID": str(seat), "playerName": name}).raise_for_status()
        clients.append(Client(server, match, str(seat), joined.json()["playerCredentials"]))
    return Table(clients)
