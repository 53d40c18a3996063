"""Devices and a game master that never give up, and the ledger of what they were told."""

import asyncio
import itertools
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from http.cookiejar import DefaultCookiePolicy

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

SECONDS_TO_ANSWER = 30
SECONDS_BEFORE_RETRY = 0.5
SECONDS_BETWEEN_PINGS = 10
ACKNOWLEDGED = "acknowledged"
TRY_AGAIN = {"not_stored", "too_often"}
FIELDS = {
    "own_answer": {"option": range(1, 4)},
    "name_contact": {"contact": ["The nurse", None]},
    "choose": {"option": range(1, 4)},
    "bet": {"option": range(1, 4), "stake": range(1, 5)},
    "vote": {"right": [True, False]},
    "judge": {"right": [True, False]},
    "ballot": dict.fromkeys(["analysis", "convincing", "rationality"], "ab"),
}
# The first two can be made twice in one step, so only their IDs keep a repeat out of the log.
UNPROMPTED = {"bet": 0.3, "extend_debate": 0.5, "doubt": 0.05, "end_debate": 0.2}


@dataclass
class Sent:
    table: str
    seat: int
    card: str | None
    body: dict
    answers: set = field(default_factory=set)  # ACKNOWLEDGED or a refusal's code: the same each time, if all is well


@dataclass
class Ledger:
    moves: list[Sent] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)  # their owners' addresses, each used once
    people: list = field(default_factory=list)  # who joined at their own pace
    unclear: list[str] = field(default_factory=list)  # answers that no client should get
    counts: Counter = field(default_factory=Counter)


class Network:
    """Each request goes to either web process."""

    def __init__(self, webs, random):
        self.webs, self.random, self.ledger = webs, random, Ledger()
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self.http = httpx.AsyncClient(trust_env=False, verify=False, timeout=SECONDS_TO_ANSWER, limits=limits)
        self.http.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))  # its clients are different people

    async def send(self, path, token, body, headers=None):
        """The answer's JSON, or None if the request must be sent again. With no body, it is a GET."""
        method, signed = "POST" if body else "GET", {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{self.random.choice(self.webs).url}/api/v1/{path}"
        try:
            response = await self.http.request(method, url, json=body, headers=signed | (headers or {}))
        except httpx.TransportError:
            return None
        if response.status_code not in {200, 201, 409, 429, 503}:
            self.ledger.unclear.append(f"{method} {path} got {response.status_code}")
            return {"code": "unclear"}
        return None if response.json().get("code") in TRY_AGAIN else response.json()


class Bot:
    """It acts only on views from its socket, so a socket that falls silent stops its table."""

    def __init__(self, network, device, random):
        self.network, self.ledger, self.device, self.random = network, network.ledger, device, random
        self.view = self.socket = None
        self.is_playing, self.is_busy = True, False
        self.will_cut = self.will_repeat = False
        self._sent, self._acks, self._considered = [], {}, set()
        self._has_news = asyncio.Event()

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def listen(self):
        while True:
            url = f"ws://127.0.0.1:{self.random.choice(self.network.webs).port}/ws/v1/play/"
            with suppress(OSError, WebSocketException):
                async with connect(url, proxy=None, ping_interval=None) as socket:
                    await socket.send(json.dumps({"token": self.device.api.token}))
                    self.socket = socket
                    self.ledger.counts["sockets opened"] += 1
                    async for text in socket:
                        self._receive(json.loads(text))
            self.socket = None
            for ack in self._acks.values():
                ack.put_nowait(None)
            await asyncio.sleep(self.random.uniform(0.1, 1))

    async def ping(self):
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)
            if self.socket:
                with suppress(WebSocketException):
                    await self.socket.send('{"ping": 1}')

    async def play(self):
        while await self._has_news.wait():
            self._has_news.clear()
            await asyncio.sleep(self.random.uniform(0.1, 0.9))
            if self.is_playing and (move := self._choose()):
                self.is_busy = True
                await self._make(move)
                self.is_busy = False
                self._has_news.set()

    def _receive(self, message):
        if "version" in message:
            if self.view is None or message["version"] >= self.view["version"]:
                self.view = message
                self._has_news.set()
        elif message.get("ack") in self._acks:
            self._acks[message["ack"]].put_nowait(None if message.get("code") in TRY_AGAIN else message)
        elif not message.keys() & {"ack", "pong"}:
            self.ledger.unclear.append(f"a socket got {message}")

    def _choose(self):
        """Each move gets one thought in a step. Most debates are left to the clock."""
        view = self.view
        for move in sorted(view["moves"], key=lambda move: move != "own_answer"):
            is_due = view["you"] in view["waiting_for"] and (move == "bet" or move not in UNPROMPTED)
            if (thought := (view["step"], move, is_due)) not in self._considered:
                self._considered.add(thought)
                if is_due or self.random.random() < UNPROMPTED.get(move, 1):
                    return move
        return None

    async def _make(self, move):
        values = {name: self.random.choice(choices) for name, choices in FIELDS.get(move, {}).items()}
        body = {"id": f"move-{len(self._sent)}", "step": self.view["step"], "move": move} | values
        sent = Sent(self.device.table, self.device.seat, (self.view["card"] or {}).get("text"), body)
        self.ledger.moves.append(sent)
        self._sent.append(sent)
        requests = [self._deliver(sent, by_socket=self.random.random() < 0.7)]
        if self.will_repeat:  # this move twice at once, and one of the last few again
            self.will_repeat = False
            requests += [self._deliver(again, by_socket=False) for again in (sent, self.random.choice(self._sent[-5:]))]
            self.ledger.counts["requests repeated on purpose"] += 2
        await asyncio.gather(*requests)
        self.ledger.counts["moves answered"] += 1

    async def _deliver(self, sent, by_socket):
        while True:
            if by_socket and self.socket:
                answer = await self._over_socket(sent.body)
            else:
                answer = await self.network.send("play/", self.device.api.token, sent.body)
            if answer is not None:
                sent.answers.add(answer.get("code", ACKNOWLEDGED))
                return
            self.ledger.counts["retries"] += 1
            await asyncio.sleep(SECONDS_BEFORE_RETRY)

    async def _over_socket(self, body):
        ack = self._acks[body["id"]] = asyncio.Queue()
        try:
            await self.socket.send(json.dumps(body))
            if self.will_cut:  # the move is on its way, and its answer is lost
                self.will_cut = False
                self.cut()
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                return await ack.get()
        except (TimeoutError, WebSocketException):
            return None
        finally:
            del self._acks[body["id"]]


class GameMaster:
    def __init__(self, network, token, random):
        self.network, self.token, self.random = network, token, random
        self.is_working = True
        self._numbers = itertools.count()

    async def give_more_time(self, bots):
        """To a table whose time has run out, so that it plays through the whole run. `step` makes a repeat harmless."""
        while self.is_working:
            view = bots[0].view
            if view and view["phase"] == "over" and not view["finishers"]:
                order = {"control": "add_time", "minutes": self.random.randint(4, 8), "step": view["step"]}
                await self.network.send(f"tables/{bots[0].device.table}/control/", self.token, order)
            await asyncio.sleep(SECONDS_BEFORE_RETRY)

    async def make_actions(self, workshop_id):
        while self.is_working:
            await self.make_action(workshop_id)
            await asyncio.sleep(1)

    async def make_action(self, workshop_id):
        """An action has no ID to repeat, so each try has an owner of its own."""
        address = f"owner-{next(self._numbers)}@example.org"
        plan = {"workshop": workshop_id, "title": "Mend the gate", "owner_email": address, "due": "2099-03-01"}
        if "id" in (await self.network.send("actions/", self.token, plan) or {}):
            self.network.ledger.actions.append(address)
            return True
        return False
