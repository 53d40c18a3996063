"""What open pages cost the server: the console and the room's screen at 50 tables, and 300 phones at a dot vote."""

import argparse
import asyncio
import json
import random
import re
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from benchmarks import figures, machine, workload
from benchmarks.cases.open_page import OpenPage
from benchmarks.machine import Server
from benchmarks.systems.followthrough import MANAGE, PATHS, Phone
from benchmarks.tables import Table
from scripts.services import free_port

TABLES, PLAYED, NOTES = 50, 60, 500
MOVES_A_SECOND, VOTES_A_SECOND = 10, 2.5
SECONDS, CHANGES = 10, 6

Row = list[str | float]


@contextmanager
def running(notes: int) -> Iterator[tuple[Server, dict[str, Any]]]:
    with machine.scratch_folder() as folder:
        settings = machine.local_environment() | {"FOLLOWTHROUGH_DATA_DIR": str(folder / "data")}
        seed = [*MANAGE, "shell", "--no-imports", "-c", "from benchmarks.made_up import full_room; full_room.main()"]
        order = json.dumps({"played": [PLAYED] * TABLES, "notes": notes})
        room = json.loads(subprocess.check_output(seed, input=order, env=settings, text=True))
        port = free_port()
        serve = [*MANAGE, "serve", "--host", machine.HOST, "--port", str(port)]
        with machine.serving(serve, port, folder, settings) as server:
            yield server, room


@asynccontextmanager
async def following(pages: Sequence[OpenPage], *, polls: bool) -> AsyncIterator[None]:
    async def follow(page: OpenPage) -> None:
        await asyncio.sleep(random.uniform(0, 4 if page.is_in_a_crowd else 0))  # they were not all opened at once
        await (page.follow_by_polling() if polls else page.follow_on_a_socket())

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(follow(page)) for page in pages]
        await asyncio.sleep(5 if len(pages) > 2 else 1)
        yield
        for task in tasks:
            task.cancel()


async def share_of_a_core(server: Server, meanwhile: Awaitable[object]) -> float:
    """In percent."""
    before, began = machine.cpu_seconds(server.process), time.monotonic()
    await meanwhile
    return 100 * (machine.cpu_seconds(server.process) - before) / (time.monotonic() - began)


async def at_random(jobs: Sequence[Any], a_second: float) -> None:
    """Starts the jobs at random moments, at this rate on average."""
    dice, seconds = random.Random(0), len(jobs) / a_second

    async def later(job: Any, wait: float) -> None:
        await asyncio.sleep(wait)
        await job()

    await asyncio.gather(asyncio.sleep(seconds), *(later(job, dice.uniform(0, seconds)) for job in jobs))


async def console(server: Server, room: dict[str, Any], polls: bool) -> list[Row]:
    phones = [[Phone(server, PATHS["pages"], token, room["role_ids"]) for token in seats] for seats in room["tokens"]]
    tables = [Table(seated, PLAYED) for seated in phones]
    for table in tables:
        await table.connect()
    moves = [table.play for table in tables] * (MOVES_A_SECOND * SECONDS // TABLES)
    await at_random(moves[:TABLES], TABLES)  # the first moves load templates
    idle_alone = await share_of_a_core(server, asyncio.sleep(SECONDS))
    playing_alone = await share_of_a_core(server, at_random(moves, MOVES_A_SECOND))
    pages = [OpenPage(server, room["paths"][name], sessionid=room["session"]) for name in ("console", "room-screen")]
    for page in pages:
        await page.load()
    async with following(pages, polls=polls):
        playing = await share_of_a_core(server, at_random(moves, MOVES_A_SECOND))
        await asyncio.sleep(1)
        idle = await share_of_a_core(server, asyncio.sleep(SECONDS))
        waits = [await _until_a_pause_shows(pages, number) for number in range(1, CHANGES + 1)]
    for table in tables:
        table.disconnect()
    figures.print_table(
        [f"{TABLES} tables with their phones, % of a core", "Without the two pages", "With them"],
        [["Idle", idle_alone, idle], [f"{MOVES_A_SECOND} moves a second", playing_alone, playing]],
    )
    return [
        figures.at_most("What the console and the room's screen add when idle, % of a core", idle - idle_alone, 2),
        figures.at_most(f"Seconds until both show a change, the longest of {CHANGES}", max(waits), 1),
    ]


async def _until_a_pause_shows(pages: Sequence[OpenPage], number: int) -> float:
    await asyncio.sleep(random.random() / 2)
    await pages[0].request(pages[0].path + "control/", {}, f"control=pause&table={number}")
    began = time.monotonic()
    for page in pages:
        while page.html.count("Paused") < number:
            page.updated.clear()
            await page.updated.wait()
    return time.monotonic() - began


async def vote(server: Server, room: dict[str, Any], polls: bool, voters: int) -> list[Row]:
    screens = [
        OpenPage(server, room["paths"][name], sessionid=room["session"]) for name in ("debrief", "debrief-screen")
    ]
    phones = [OpenPage(server, "/play/debrief/", device=token) for seats in room["tokens"] for token in seats]
    for page in screens:
        await page.load()
    before = machine.cpu_seconds(server.process)
    for page in phones:
        await page.load()
    loading = machine.cpu_seconds(server.process) - before
    items = sorted(set(re.findall(r'name="dot" value="([^"]*)"', phones[0].html)))
    votes = [lambda phone=phone: _cast(phone, items) for phone in phones[:voters]]
    async with following([*screens, *phones], polls=polls):
        idle = await share_of_a_core(server, asyncio.sleep(SECONDS))
        voting = await share_of_a_core(server, at_random(votes, VOTES_A_SECOND))
        async with asyncio.timeout(30):
            while not all(f"Answered: {voters} of {len(phones)}" in page.html for page in screens):
                await asyncio.sleep(0.1)
    print(f"\nSending a ballot of {len(items)} notes to {len(phones)} phones took {loading:.1f} s of processor time.")
    return [
        figures.at_most(f"{len(phones)} open ballots, % of a core", idle, 10),
        figures.at_most(f"While {voters} vote, {VOTES_A_SECOND} a second, % of a core", voting, 10),
    ]


async def _cast(phone: OpenPage, items: list[str]) -> None:
    hidden = re.findall(r'name="(voter|once)" value="([^"]*)"', phone.html)[:2]
    await phone.post([*hidden, *(("dot", item) for item in random.choices(items, k=3))])
    if "Thank you" not in phone.html:
        raise RuntimeError("A vote was not counted.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=["console", "vote"])
    parser.add_argument("--polls", action="store_true", help="as where sockets are blocked")
    parser.add_argument("--voters", type=int, default=75, help=f"all {TABLES * workload.SEATS} take two minutes")
    asked = parser.parse_args()
    print(machine.description(), machine.prepare_for_load())
    with running(NOTES if asked.case == "vote" else 0) as (server, room):
        is_vote = asked.case == "vote"
        case = vote(server, room, asked.polls, asked.voters) if is_vote else console(server, room, asked.polls)
        figures.print_verdicts(asyncio.run(case))


if __name__ == "__main__":
    main()
