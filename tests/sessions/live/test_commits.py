import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest import mock

import pytest
from django.db import transaction
from django.utils import translation

from sessions.live import watchers
from sessions.live.commits import Commits, run_together
from sessions.play.scenes import load_scene
from tests.api import Room

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def room(game_master):
    room = Room.playing(game_master.api)
    room.devices[0].play("draw")
    room.devices[0].play("choose", option=1)
    return room


def bet(room, seat, stake=1):
    device = room.devices[seat]
    watcher, body = watchers.find_device(device.api.token), device.body("bet", option=2, stake=stake)
    return lambda: watcher.act(body).message.get("code", "stored")


def seats_with_a_bet(room):
    return sorted(load_scene(room.table_id).state.turn.bets)


def test_a_refused_move_takes_no_other_with_it(room):
    assert run_together([bet(room, 1), bet(room, 2, stake=9)]) == ["stored", "invalid"]
    assert seats_with_a_bet(room) == [1]


def test_no_move_is_acknowledged_that_a_later_fault_undid(room):
    faults = [partial(transaction.set_rollback, True)]

    def meets_a_full_disk():
        while faults:
            faults.pop()()
        return "not_stored"

    assert run_together([bet(room, 1), meets_a_full_disk]) == ["stored", "not_stored"]
    assert seats_with_a_bet(room) == [1]


def test_a_job_that_fails_gives_its_error_to_its_own_caller(room):
    stored, failed, also_stored = run_together([bet(room, 1), lambda: 1 / 0, bet(room, 2)])
    assert (stored, type(failed), also_stored) == ("stored", ZeroDivisionError, "stored")
    assert seats_with_a_bet(room) == [1, 2]


def test_jobs_that_wait_go_together_each_in_its_own_language():
    groups = []

    def run(jobs):
        groups.append(len(jobs))
        return [job() for job in jobs]

    async def store(commits, language):
        translation.activate(language)
        return await commits.store(translation.get_language)

    async def three_at_once(commits):
        return await asyncio.gather(*(store(commits, language) for language in ("fr", "ar", "es")))

    with mock.patch("sessions.live.commits.run_together", run), ThreadPoolExecutor(1) as apart:
        assert apart.submit(asyncio.run, three_at_once(Commits())).result() == ["fr", "ar", "es"]
    assert groups == [3]
