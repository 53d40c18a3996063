"""A table of devices, each on its own socket. A subclass of `Device` speaks one system's protocol."""

import asyncio
import json
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import ClassVar, cast

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import Origin
from websockets.uri import parse_uri

from benchmarks import workload
from benchmarks.machine import HOST, Server

PATIENCE_SECONDS = 120


class Device(asyncio.Protocol, ABC):
    """Uses callbacks and reads only the version from an update, so that the load costs less than serving it."""

    version_pattern: ClassVar[re.Pattern[bytes]] = re.compile(rb'"version": ?(\d+)')
    private_answers_reach_all: ClassVar[bool] = False

    table: "Table"
    transport: asyncio.Transport | None = None
    version = -1
    updated_at = 0.0

    def __init__(self, server: Server, path: str) -> None:
        self.server, self.path = server, path
        self._answered = asyncio.Event()

    @abstractmethod
    def opened(self) -> None: ...

    @abstractmethod
    def received(self, message: bytes) -> None: ...

    @abstractmethod
    def play(self, move: workload.Move) -> None: ...

    async def connect(self) -> None:
        """Returns when it has had its first update, or has been closed."""
        self._answered.clear()
        self.socket = ClientProtocol(
            parse_uri(f"ws://{HOST}:{self.server.port}{self.path}"),
            origin=Origin(self.server.url),
            extensions=[ClientPerMessageDeflateFactory(compress_settings={"memLevel": 1})],  # a browser's offer
        )
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, self.server.port)
        await asyncio.wait_for(self._answered.wait(), PATIENCE_SECONDS)

    def disconnect(self) -> None:
        """With no goodbye, as when the Wi-Fi goes."""
        transport, self.transport, self.version = self.transport, None, -1
        if transport:
            transport.abort()

    def send(self, message: object, prefix: str = "") -> None:
        self.send_text(prefix + json.dumps(message, separators=(",", ":")))

    def send_text(self, text: str) -> None:
        self.socket.send_text(text.encode())
        self._flush()

    def note_version(self, message: bytes) -> bool:
        """Whether it was an update."""
        if found := self.version_pattern.search(message):
            self.version, self.updated_at = int(found[1]), time.perf_counter()
            self._answered.set()
            self.table.check()
        return found is not None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.socket.send_request(self.socket.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            if isinstance(event, Frame):
                if event.opcode is Opcode.TEXT:
                    self.received(bytes(event.data))
            elif self.socket.handshake_exc:
                self.table.fail(f"A socket was refused: {self.socket.handshake_exc}")
            else:
                self.opened()
        self._flush()  # the answers to pings

    def connection_lost(self, error: Exception | None) -> None:
        if self.transport:
            self._answered.set()
            self.table.fail(f"The server closed a socket: {error or self.socket.close_rcvd}")

    def _flush(self) -> None:
        for data in self.socket.data_to_send():
            if data and self.transport:
                self.transport.write(data)


class Table:
    def __init__(self, devices: Sequence[Device], played: int = 0, cards: int | None = None) -> None:
        self.devices, self.played = devices, played
        self._moves = islice(workload.moves(cycle(workload.starter_cards(cards))), played, None)
        self._one_move = asyncio.Lock()
        self._has_arrived: Callable[[], bool] = lambda: True
        self._arrived = asyncio.Event()
        self._failure = ""
        for device in devices:
            device.table = self

    @property
    def version(self) -> int:
        """The newest that all its devices hold."""
        return min(device.version for device in self.devices)

    async def connect(self, version: int = 0) -> None:
        await asyncio.gather(*(device.connect() for device in self.devices))
        await self._until(lambda: self.version >= version)

    def disconnect(self) -> None:
        for device in self.devices:
            device.disconnect()

    async def play(self) -> float:
        """Makes the next move. Returns when its update reached the last device, or for a private answer its own."""
        async with self._one_move:
            move, version, sent = next(self._moves), self.version, time.perf_counter()
            mover = self.devices[move.seat]
            mover.play(move)
            if move.is_private and not mover.private_answers_reach_all:
                await self._until(lambda: mover.updated_at > sent)
            else:
                await self._until(lambda: self.version > version)
            self.played += 1
            return mover.updated_at if move.is_private else max(device.updated_at for device in self.devices)

    def check(self) -> None:
        if self._has_arrived():
            self._arrived.set()

    def fail(self, reason: str) -> None:
        self._failure = self._failure or reason
        self._arrived.set()

    async def _until(self, has_arrived: Callable[[], bool]) -> None:
        self._has_arrived = has_arrived
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._failure and not has_arrived():
                self._arrived.clear()
                await self._arrived.wait()
        if self._failure:
            raise RuntimeError(self._failure)
