"""The same tables on Followthrough, oTree and boardgame.io. Run: python -m benchmarks.peers"""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

import uvloop

from benchmarks import figures, load, machine
from benchmarks.machine import Server
from benchmarks.systems import boardgame, followthrough, otree
from benchmarks.tables import Table

RATE = 50
SYSTEMS: dict[str, Callable[[int], AbstractContextManager[tuple[Server, list[Table]]]]] = {
    "api": lambda tables: followthrough.running("api", [0] * tables),
    "pages": lambda tables: followthrough.running("pages", [0] * tables),
    "otree": otree.running,
    "boardgame": boardgame.running,
}
TITLES = followthrough.TITLES | {"otree": otree.TITLE, "boardgame": boardgame.TITLE}
COLUMNS = ["p50 ms", "p99 ms", "Most moves a second", "CPU ms a move", "Memory MB", "Server busy %", "Load busy %"]


class Result(NamedTuple):
    p50: float
    p99: float
    rate: float
    cpu: float
    megabytes: float
    server_busy: float
    load_busy: float


async def measure(server: Server, tables: Sequence[Table], seconds: float, seed: int) -> Result:
    async with load.connected(tables):
        await load.warm_up(tables)
        await load.paced(tables, RATE, seconds / 10, [server.process])  # still warming up
        paced = await load.paced(tables, RATE, seconds, [server.process], seed)
        full = await load.saturated(tables, seconds / 5, [server.process])
        latency = paced.percentile_ms(50), paced.percentile_ms(99)
        return Result(*latency, full.rate, full.cpu_ms_a_move[0], server.megabytes, full.server_busy, full.load_busy)


def verdicts(results: Mapping[str, Result]) -> list[list[str | float]]:
    api, pages, slow, fast = (results.get(name) for name in SYSTEMS)
    rows = []
    if api and fast:
        rows.append(figures.at_most("API: p99 in ms, against 3× boardgame.io's", api.p99, 3 * fast.p99))
    if pages and slow:
        rows.append(figures.at_most("Pages: p99 in ms, against half of oTree's", pages.p99, slow.p99 / 2))
    if api and slow:
        rows.append(figures.at_least("API: moves a second, against 6× oTree's", api.rate, 6 * slow.rate))
    if pages and slow:
        rows.append(figures.at_least("Pages: moves a second, against 4× oTree's", pages.rate, 4 * slow.rate))
    ours = {"API": api, "Pages": pages}
    return rows + [figures.at_most(f"{name}: memory in MB", own.megabytes, 130) for name, own in ours.items() if own]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30, help="at the steady rate; saturation takes a fifth of it")
    options = parser.parse_args()
    print(machine.description(), machine.prepare_for_load())
    runs: dict[str, list[Result]] = {name: [] for name in options.only}
    for run in range(1, options.runs + 1):
        for name in runs:  # in turn, so that a slow spell of the machine falls on all alike
            with SYSTEMS[name](options.tables) as (server, tables):
                runs[name].append(uvloop.run(measure(server, tables, options.seconds, seed=run)))
            print(f"Run {run}, {name}:", *map(figures.number, runs[name][-1]), file=sys.stderr)
    results = {name: Result(*figures.medians(own)) for name, own in runs.items()}
    print(
        f"\n{options.tables} tables of six, medians of {options.runs}. Latency is at {RATE} moves a second for "
        f"{options.seconds:g} s; the rest is at saturation. A load that is near 100% busy was itself the limit."
    )
    figures.print_table(["System", *COLUMNS], [[TITLES[name], *result] for name, result in results.items()])
    figures.print_verdicts(verdicts(results))


if __name__ == "__main__":
    main()
