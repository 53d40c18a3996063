"""Tickets, the lookout and its two endpoints, on a subject that needs no database."""

import asyncio
import json
import time
from dataclasses import replace
from uuid import UUID, uuid4

import pytest
from asgiref.testing import ApplicationCommunicator

from sessions.live.following import endpoints, subjects
from sessions.live.following.lookout import Lookout
from sessions.live.following.tickets import Ticket

OURS, THEIRS = uuid4(), uuid4()


class World:
    def __init__(self):
        self.values, self.reads, self.lookout = {OURS: 0, THEIRS: 0}, [], Lookout()
        self.subject = subjects.Subject("made-up", self.rows)

    def rows(self, ids):
        self.reads.append(sorted(ids))
        return [(UUID(each), self.values[UUID(each)]) for each in ids]

    def ticket(self, key=OURS, **how):
        ticket = Ticket.issue(self.subject.as_loaded((key, self.values[key])), **how)
        return replace(ticket, issued=ticket.issued - 0.02)  # Windows' clock may not have moved by the next round

    async def round(self):
        await asyncio.sleep(0)
        await self.lookout.do_round()


@pytest.fixture
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(endpoints, "lookout", world.lookout)
    yield world
    del subjects.SUBJECTS["made-up"]


async def socket(origin=b"http://laptop"):
    scope = {"type": "websocket", "headers": [(b"host", b"laptop"), (b"origin", origin)]}
    opened = ApplicationCommunicator(endpoints.socket, scope)
    await opened.send_input({"type": "websocket.connect"})
    return opened, (await opened.receive_output(20))["type"]


async def is_told_stale(opened, ticket=None):
    if ticket is not None:
        await opened.send_input({"type": "websocket.receive", "text": str(ticket)})
    return json.loads((await opened.receive_output(20))["text"])["stale"]


async def poll(ticket):
    scope = {"type": "http", "path": "/follow/", "headers": [(b"ticket", str(ticket).encode())]}
    sent = []

    async def send(message):
        sent.append(message)

    await endpoints.with_polls(None)(scope, None, send)
    return json.loads(sent[-1]["body"])["stale"]


def test_one_read_serves_every_socket_and_only_those_that_follow_a_change_hear_of_it_once(world):
    async def run():
        sockets = [(await socket())[0] for _ in range(3)]
        for opened, key in zip(sockets, (OURS, OURS, THEIRS), strict=True):
            assert not await is_told_stale(opened, world.ticket(key))
        world.values[OURS] = 1
        await world.round()
        assert world.reads == [sorted(map(str, (OURS, THEIRS)))]
        assert [await is_told_stale(opened) for opened in sockets[:2]] == [True, True]
        world.values[OURS] = 2
        await world.round()
        assert [await opened.receive_nothing(0.01) for opened in sockets] == [True] * 3

    asyncio.run(run())


def test_a_poll_is_answered_from_memory_and_a_page_that_is_ahead_is_not_stale(world):
    async def run():
        ticket = world.ticket()
        assert (await asyncio.gather(poll(ticket), world.round()))[0] is False
        assert ([await poll(ticket) for _ in range(5)], len(world.reads)) == ([False] * 5, 1)
        world.values[OURS] = 1
        ahead = replace(world.ticket(), issued=time.time())
        assert not await poll(ahead)
        await world.round()
        assert (await poll(ticket), await poll(ahead)) == (True, False)

    asyncio.run(run())


def test_a_ticket_goes_stale_when_it_runs_out_and_a_socket_that_gets_no_other_is_closed(world, monkeypatch):
    async def run():
        await asyncio.wait_for(world.lookout.until_stale(world.ticket(seconds=0.01)), 20)
        opened, _accepted = await socket()
        await opened.send_input({"type": "websocket.receive", "text": str(world.ticket(seconds=0.01))})
        while (message := await opened.receive_output(20))["type"] != "websocket.close":
            pass
        assert message["code"] == 4401

    monkeypatch.setattr(endpoints, "SECONDS_WITHOUT_A_TICKET", 0.01)
    asyncio.run(run())


def test_a_crowds_view_takes_the_last_rounds_revision_unless_that_is_old(world, monkeypatch):
    async def run():
        ticket = world.ticket()
        await asyncio.gather(poll(ticket), world.round())
        world.values[OURS] = 1
        monkeypatch.setattr("sessions.live.following.lookout.SECONDS_BETWEEN_ROUNDS", 60)
        assert (world.lookout.lately(world.subject, OURS), len(world.reads)) == (ticket.revisions, 1)
        monkeypatch.setattr("sessions.live.following.lookout.SECONDS_BETWEEN_ROUNDS", 0)
        assert world.lookout.lately(world.subject, OURS) == world.ticket().revisions

    asyncio.run(run())


def test_a_phone_that_leaves_the_crowds_queue_holds_up_nobody(world, monkeypatch):
    async def run():
        ticket = world.ticket(is_in_a_crowd=True)
        left = [asyncio.create_task(world.lookout.until_stale(ticket)) for _ in range(3)]
        world.values[OURS] = 1
        await world.round()
        while world.lookout._waiting:
            await asyncio.sleep(0)
        for wait in left:
            wait.cancel()
        monkeypatch.setattr("sessions.live.following.lookout.SECONDS_BETWEEN_PHONES", 0)
        await asyncio.wait_for(asyncio.gather(world.lookout.until_stale(ticket), world.round()), 20)

    monkeypatch.setattr("sessions.live.following.lookout.SECONDS_BETWEEN_PHONES", 3600)
    asyncio.run(run())


def test_a_ticket_from_before_the_clock_was_set_back_is_stale(world):
    ticket = world.ticket()
    assert asyncio.run(asyncio.wait_for(poll(replace(ticket, issued=ticket.issued + 60, ends=ticket.ends + 60)), 20))


def test_another_origin_is_refused_and_a_wrong_ticket_follows_nothing(world):
    async def run():
        assert (await socket(b"http://elsewhere.example"))[1] == "websocket.close"
        opened, _accepted = await socket()
        for wrong in ("", "é:é", "{}", "x" + str(world.ticket()), world.ticket(seconds=-1)):
            assert (await is_told_stale(opened, wrong), await poll(wrong)) == (True, True)
        await world.round()
        assert world.reads == []

    asyncio.run(run())


def test_a_read_that_fails_is_tried_again_and_what_nobody_follows_is_not_read(world, monkeypatch):
    async def run():
        ticket = world.ticket()
        del world.values[OURS]
        assert (await asyncio.gather(poll(ticket), world.round()))[0] is False
        world.values[OURS] = 1
        await world.round()
        assert await poll(ticket)
        monkeypatch.setattr("sessions.live.following.lookout.SECONDS_TO_REMEMBER", 0)
        await world.round()
        assert len(world.reads) == 2

    asyncio.run(run())
