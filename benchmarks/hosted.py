"""A move on PostgreSQL and Redis, with a table's sockets spread over workers. Run: python -m benchmarks.hosted"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import uvloop

from benchmarks import figures, load, machine
from benchmarks.systems import followthrough
from benchmarks.tables import Table
from scripts.services import Postgres, Redis

RATE = 20  # all workers share one core here


async def measure(tables: Sequence[Table], processes: Sequence[psutil.Process], seconds: float) -> list[float]:
    """The last two processes are the stores."""
    async with load.connected(tables):
        await load.warm_up(tables)
        paced = await load.paced(tables, RATE, seconds, processes)
    *workers, postgres, redis = paced.cpu_ms_a_move
    return [paced.percentile_ms(50), paced.percentile_ms(99), sum(workers), postgres, redis]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", nargs="+", type=int, default=[1, 2, 6], help="that each table is spread over")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    print(machine.description(), machine.prepare_for_load(), "PostgreSQL and Redis share the load's core.")
    rows = []
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)  # PostgreSQL may run as another user
        with Postgres(Path(folder)) as postgres, Redis(Path(folder)) as redis:
            stores = {"DATABASE_URL": postgres.database("benchmark"), "REDIS_URL": redis.url}
            for workers in options.workers:
                with followthrough.spread("pages", [0] * options.tables, workers, stores) as (servers, tables):
                    processes = [server.process for server in servers]
                    processes += [psutil.Process(store.process.pid) for store in (postgres, redis)]
                    rows.append([workers, *uvloop.run(measure(tables, processes, options.seconds))])
    print(f"\n{options.tables} tables of six on the pages' sockets, {RATE} moves a second. Idle work is included.")
    costs = [f"{name} CPU ms a move" for name in ("Web", "PostgreSQL", "Redis")]
    figures.print_table(["Workers", "p50 ms", "p99 ms", *costs], rows)


if __name__ == "__main__":
    main()
