"""The ways to load a server, and what is measured meanwhile."""

import asyncio
import gc
import math
import random
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

import psutil

from benchmarks import workload
from benchmarks.machine import cpu_seconds
from benchmarks.tables import Table

DEVICES_CONNECTING = 200
TIMER_RESOLUTION = 0.001


@dataclass
class Measured:
    latencies: list[float] = field(default_factory=list)
    seconds: float = 0
    load_cpu: float = 0
    cpu: list[float] = field(default_factory=list)  # the seconds that each watched process used

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def load_busy(self) -> float:
        return 100 * self.load_cpu / self.seconds

    @property
    def server_busy(self) -> float:
        return 100 * self.cpu[0] / self.seconds

    @property
    def cpu_ms_a_move(self) -> list[float]:
        return [1000 * seconds / len(self.latencies) for seconds in self.cpu]

    def percentile_ms(self, percent: int) -> float:
        return 1000 * sorted(self.latencies)[math.ceil(len(self.latencies) * percent / 100) - 1]

    async def time_move(self, table: Table, since: float) -> None:
        self.latencies.append(await table.play() - since)


@contextmanager
def measuring(processes: Sequence[psutil.Process]) -> Iterator[Measured]:
    """The server's process comes first."""
    measured = Measured()
    gc.disable()  # a pause here would be put down to the server
    before = [cpu_seconds(process) for process in processes]
    start, own = time.perf_counter(), time.process_time()
    try:
        yield measured
    finally:
        gc.enable()
    measured.seconds, measured.load_cpu = time.perf_counter() - start, time.process_time() - own
    measured.cpu = [cpu_seconds(process) - used for process, used in zip(processes, before, strict=True)]


@asynccontextmanager
async def connected(tables: Sequence[Table]) -> AsyncIterator[None]:
    """Devices come in any order, as they do after a restart."""

    async def connect_in_turn() -> None:
        while waiting:
            await waiting.pop().connect()

    waiting = [device for table in tables for device in table.devices]
    random.Random(0).shuffle(waiting)
    try:
        await asyncio.gather(*(connect_in_turn() for _ in range(DEVICES_CONNECTING)))
        yield
    finally:
        for table in tables:
            table.disconnect()


async def warm_up(tables: Sequence[Table]) -> None:
    """Leaves the tables at different places in the first five cards, so that every second has the same mix of moves."""

    async def play(table: Table, moves: int) -> None:
        for _ in range(moves):
            await table.play()

    dice = random.Random(0)
    await asyncio.gather(*(play(table, dice.randint(1, 5 * workload.ROUND)) for table in tables))


async def paced(
    tables: Sequence[Table], rate: float, seconds: float, processes: Sequence[psutil.Process], seed: int = 0
) -> Measured:
    """Moves arrive at random times and tables. One that cannot be sent when it is due is timed from then."""
    dice = random.Random(seed)
    with measuring(processes) as measured:
        async with asyncio.TaskGroup() as moves:
            start = time.perf_counter()
            # A Poisson process that has so many arrivals is so many uniform times, in order.
            for due in sorted(start + dice.uniform(0, seconds) for _ in range(math.ceil(rate * seconds))):
                await asyncio.sleep(due - time.perf_counter())
                since = min(time.perf_counter(), due + TIMER_RESOLUTION)
                moves.create_task(measured.time_move(dice.choice(tables), since))
    return measured


async def saturated(tables: Sequence[Table], seconds: float, processes: Sequence[psutil.Process]) -> Measured:
    """Each table makes its next move as soon as all its devices hold the last."""

    async def play(table: Table, until: float) -> None:
        while (now := time.perf_counter()) < until:
            await measured.time_move(table, now)

    with measuring(processes) as measured:
        until = time.perf_counter() + seconds
        await asyncio.gather(*(play(table, until) for table in tables))
    return measured
