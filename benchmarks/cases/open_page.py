"""A page that stays open, and does what `sessions/static/polling/follow.js` does."""

import asyncio
import gzip
import html
import json
import re
import time
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from benchmarks.machine import HOST, Server

HEARTBEAT_SECONDS, HEARTBEAT_SECONDS_IN_A_CROWD = 4, 15
POLL_SECONDS, POLL_SECONDS_IN_A_CROWD = 0.4, 4
KEEP_ALIVE_SECONDS = 4.5
PART = re.compile(r'hx-get="([^"]*)" hx-trigger="stale" data-ticket="([^"]*)"( data-crowd)?')


class OpenPage:
    def __init__(self, server: Server, path: str, **cookies: str) -> None:
        self.server, self.path, self.cookies = server, path, cookies | {"csrftoken": "a" * 32}
        self.html = self.part = self.ticket = ""
        self.is_in_a_crowd = False
        self.updated = asyncio.Event()
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used_at = 0.0
        self._one_request = asyncio.Lock()

    async def load(self) -> None:
        await self._show(self.path, {})
        if not self.ticket:
            raise RuntimeError(f"{self.path} did not open.")

    async def post(self, form: list[tuple[str, str]]) -> None:
        await self._show(self.path, {"HX-Request": "true"}, urlencode(form))

    async def follow_on_a_socket(self) -> None:
        async with connect(f"ws://{HOST}:{self.server.port}/ws/follow/", proxy=None, ping_interval=None) as socket:
            while True:
                await socket.send(self.ticket)
                try:
                    async with asyncio.timeout(
                        HEARTBEAT_SECONDS_IN_A_CROWD if self.is_in_a_crowd else HEARTBEAT_SECONDS
                    ):
                        while not json.loads(await socket.recv())["stale"]:
                            pass
                except TimeoutError:
                    continue
                await self._look()

    async def follow_by_polling(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS_IN_A_CROWD if self.is_in_a_crowd else POLL_SECONDS)
            if json.loads((await self.request("/follow/", {"Ticket": self.ticket}))[1])["stale"]:
                await self._look()

    async def request(self, path: str, own: dict[str, str], body: str | None = None) -> tuple[dict[str, str], str]:
        headers = own | {
            "Host": f"{HOST}:{self.server.port}",
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body or "")),
        }
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", *map(": ".join, headers.items())]
        async with self._one_request:
            reader, writer = await self._connected()
            writer.write("\r\n".join([*lines, "", body or ""]).encode())
            status, *head = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            answered = {name.lower(): value for name, value in (line.split(": ", 1) for line in head)}
            content = await reader.readexactly(int(answered.get("content-length", 0)))
            self._used_at = time.monotonic()
        if int(status.split()[1]) >= 400:
            raise RuntimeError(f"{path} was refused: {status}")
        return answered, (gzip.decompress(content) if "content-encoding" in answered else content).decode()

    async def _connected(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._connection and (self._connection[0].at_eof() or time.monotonic() - self._used_at > KEEP_ALIVE_SECONDS):
            self._connection[1].close()
            self._connection = None
        self._connection = self._connection or await asyncio.open_connection(HOST, self.server.port)
        return self._connection

    async def _look(self) -> None:
        await self._show(self.part, {"HX-Request": "true"})

    async def _show(self, path: str, headers: dict[str, str], body: str | None = None) -> None:
        answered, content = await self.request(path, headers, body)
        if content:
            ((part, ticket, crowd),) = PART.findall(content)
            self.html, self.part, self.ticket, self.is_in_a_crowd = content, html.unescape(part), ticket, bool(crowd)
            self.updated.set()
        self.ticket = answered.get("ticket", self.ticket)
