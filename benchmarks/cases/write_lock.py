"""The longest that a move waits while each heavy request runs, on SQLite. Run: python -m benchmarks.cases.write_lock"""

import asyncio
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from accounts.credentials import new_secret
from benchmarks import figures, machine
from benchmarks.history import set_up_django
from benchmarks.machine import Server
from benchmarks.systems import followthrough
from benchmarks.tables import PATIENCE_SECONDS, Table

if TYPE_CHECKING:
    from benchmarks.made_up.heavy_requests import Request

TABLES, MOVES_A_SECOND = 20, 20
LONGEST_WAIT_MS = 250


def heavy_requests(server: Server) -> Iterator[tuple["Request", httpx.Client]]:
    set_up_django(Path(server.process.environ()["FOLLOWTHROUGH_DATA_DIR"]))
    from accounts.members.tokens import create_token
    from benchmarks.made_up.heavy_requests import Office

    office = Office()
    headers = {"Authorization": f"Bearer {create_token(office.owner, 'benchmark')}"}
    with httpx.Client(base_url=server.url, headers=headers, timeout=PATIENCE_SECONDS, trust_env=False) as browser:
        browser.get("/accounts/login/")
        for request in office.requests():
            yield request, browser


def send(request: "Request", browser: httpx.Client) -> None:
    """With a key, as the product's own forms do."""
    if request.json:
        answer = browser.post(request.path, json=request.json, headers={"Idempotency-Key": new_secret()})
    else:
        values = request.values | {"once": new_secret(), "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        answer = browser.post(request.path, data=values, files=request.file and {"file": request.file})
    if answer.status_code != request.status:
        raise RuntimeError(f"“{request.name}” was answered with {answer.status_code}.")


async def waits_during(job: asyncio.Future[None], tables: list[Table], dice: random.Random) -> list[float]:
    """From when each move was due, so a table that is held up hides no wait."""

    async def wait_of(table: Table) -> float:
        due = time.perf_counter()
        return 1000 * (await table.play() - due)

    moves = []
    while not job.done():
        moves.append(asyncio.create_task(wait_of(dice.choice(tables))))
        await asyncio.wait([job], timeout=dice.expovariate(MOVES_A_SECOND))
    await job
    return await asyncio.gather(*moves)


async def measure(server: Server, tables: list[Table]) -> list[tuple[str, float, int, float]]:
    await asyncio.gather(*(table.connect() for table in tables))
    loop, dice, requests, rows = asyncio.get_running_loop(), random.Random(0), heavy_requests(server), []
    with ThreadPoolExecutor(1) as office:
        while ready := await loop.run_in_executor(office, next, requests, None):
            began = time.perf_counter()
            waits = await waits_during(loop.run_in_executor(office, send, *ready), tables, dice)
            rows.append((ready[0].name, time.perf_counter() - began, len(waits), max(waits)))
    for table in tables:
        table.disconnect()
    return rows


def main() -> None:
    print(machine.description(), machine.prepare_for_load())
    print(f"{TABLES} tables make {MOVES_A_SECOND} moves a second, at random.")
    print("Each deck, register and staff list has 2,000 rows. A paste has 1,000, which is its limit.")
    with followthrough.running("pages", [0] * TABLES) as (server, tables):
        rows = asyncio.run(measure(server, tables))
    figures.print_table(["Request", "Seconds", "Moves", "Longest wait of a move, ms"], rows)
    figures.print_verdicts([figures.at_most("Longest wait, ms", max(row[-1] for row in rows), LONGEST_WAIT_MS)])


if __name__ == "__main__":
    main()
