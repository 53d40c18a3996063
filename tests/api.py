"""Plays through the public API, in this process or against a running server."""

import json
import uuid
from dataclasses import dataclass, field

import httpx
from django.test import Client

from accounts.credentials import digest
from tests.cards import deck, scenario

NAMES = ["Amina", "Jonas", "Priya", "Tomás", "Wei", "Olena"]


class Api:
    def __init__(self, send, token=None, is_in_process=False):
        self.send, self.token, self.is_in_process = send, token, is_in_process

    @classmethod
    def in_process(cls, token=None):
        client = Client()
        return cls(
            lambda method, path, body, headers: client.generic(method, path, body, "application/json", headers=headers),
            token,
            is_in_process=True,
        )

    @classmethod
    def over_http(cls, url, token=None):
        client = httpx.Client(
            base_url=url,
            trust_env=False,
            timeout=30,
            verify=False,
            headers={"Content-Type": "application/json", "Connection": "close"},
        )
        return cls(
            lambda method, path, body, headers: client.request(method, path, content=body, headers=headers), token
        )

    def with_token(self, token):
        return Api(self.send, token, self.is_in_process)

    def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.send(method, f"/api/v1/{path}", "" if body is None else json.dumps(body), headers)

    def get(self, path, expect=200):
        return _expected(self.request("GET", path), expect)

    def post(self, path, body=None, expect=200):
        return _expected(self.request("POST", path, body), expect)


def _expected(response, status):
    assert response.status_code == status, response.content
    return response.json()


@dataclass
class Device:
    api: Api
    table: str
    seat: int

    @property
    def view(self):
        return self.api.get("play/")

    @property
    def step(self):
        """From the database where that is at hand, since a request for it would double each test's time."""
        if not self.api.is_in_process:
            return self.view["step"]
        from sessions.models import Table  # the fault harness uses this module without Django

        tables = Table.objects.filter(players__device__digest=digest(self.api.token))
        return str(tables.values_list("snapshot", flat=True)[0].get("step", 0))

    def body(self, move, **fields):
        """Its ID is random: a release's fixture has receipts, and a move with one of their IDs would be a repeat."""
        return {"id": uuid.uuid4().hex, "step": self.step, "move": move} | fields

    def play(self, move, expect=200, **fields):
        return self.api.post("play/", self.body(move, **fields), expect)

    def ask(self, ask, expect=200, **fields):
        return self.api.post("play/asks/", self.body(None, ask=ask, **fields), expect)

    @property
    def asks(self):
        return [offer["ask"] for offer in self.view["asks"]]


@dataclass
class Room:
    """A workshop, and the devices that have joined it."""

    api: Api
    workshop: dict
    devices: list[Device] = field(default_factory=list)

    @classmethod
    def set_up(cls, api, *decks, game="conduct", tables=1, **settings):
        ids = [api.post("decks/", given, 201)["id"] for given in decks or [deck(scenario())]]
        body = {"title": "Spring workshop", "game": game, "decks": ids, "tables": tables}
        return cls(api, api.post("workshops/", body | {"settings": {"shuffle": False} | settings}, 201))

    @classmethod
    def playing(cls, api, *decks, seats=3, **settings):
        room = cls.set_up(api, *decks, **settings)
        for name in NAMES[:seats]:
            room.join(name)
        room.start()
        return room

    @property
    def path(self):
        return f"workshops/{self.workshop['id']}/"

    @property
    def table_id(self):
        return self.workshop["tables"][0]["id"]

    @property
    def projector(self):
        return self.api.get(f"tables/{self.table_id}/")

    @property
    def positions(self):
        return [seat["position"] for seat in self.projector["seats"]]

    def join(self, name, code=None, **fields):
        joined = self.api.with_token(None).post(
            "join/", {"code": code or self.workshop["code"], "name": name} | fields, 201
        )
        device = Device(self.api.with_token(joined["token"]), joined["table"], joined["seat"])
        self.devices.append(device)
        return device

    def start(self, expect=200, first_seat=0):
        for table in self.workshop["tables"]:
            answer = self.api.post(f"tables/{table['id']}/start/", {"first_seat": first_seat}, expect)
        return answer

    def control(self, control, expect=200, **fields):
        return self.api.post(f"tables/{self.table_id}/control/", {"control": control} | fields, expect)

    def end(self):
        return self.api.post(f"{self.path}end/")

    def report(self):
        self.end()
        return self.api.get(f"{self.path}report/")


def play_scenario(devices, choice=1, guess=1, stake=1, would=()):
    """One whole turn on a scenario with no contact. `would` holds the first devices' private answers."""
    drawer = devices[devices[0].view["active"]]
    drawer.play("draw")
    for device, option in zip(devices, would, strict=False):
        device.play("own_answer", option=option)
    drawer.play("choose", option=choice)
    for device in devices:
        if device is not drawer:
            device.play("bet", option=guess, stake=stake)
    drawer.play("reveal")
    drawer.play("next")


def play_question(devices, *verdicts):
    """The active seat draws, and its reader gives these verdicts."""
    active = devices[0].view["active"]
    devices[active].play("draw")
    for right in verdicts:
        devices[active - 1].play("judge", right=right)
    devices[active].play("next")


def open_ballots(devices):
    moderator = devices[devices[0].view["drawer"]]
    for move in ("draw", "start_debate", "end_debate"):
        moderator.play(move)
    return moderator


def marks(sides):
    return dict(zip(["analysis", "convincing", "rationality"], sides, strict=True))


def play_debate(devices, sides):
    """Every judge marks the three criteria as in `sides`, such as "aab"."""
    moderator = open_ballots(devices)
    for seat in moderator.view["waiting_for"]:
        devices[seat].play("ballot", **marks(sides))
    moderator.play("next")
