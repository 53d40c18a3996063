"""Which fault comes when. The seed fixes their order and lengths; what each one interrupts is up to the machine."""

import asyncio
import time
from collections import defaultdict

from tests.faults.stack import SECONDS_FOR_A_MAIL, kill

KINDS = ("web", "redis", "postgres", "worker", "beat", "cut", "repeat")
MOVES_BETWEEN_FAULTS = 30
SECONDS_OF_PATIENCE = 120


async def until(condition):
    """Whether it came to hold."""
    deadline = time.monotonic() + SECONDS_OF_PATIENCE
    while not (holds := condition()) and time.monotonic() < deadline:
        await asyncio.sleep(0.02)
    return holds


def plan(count, random):
    """In rounds that each hold every kind."""
    rounds = (random.sample(KINDS, len(KINDS)) for _round in range(0, count, len(KINDS)))
    return [kind for kinds in rounds for kind in kinds][:count]


class Faults:
    def __init__(self, stack, bots, phones, importer):
        self.stack, self.bots, self.phones, self.importer = stack, bots, phones, importer
        self.counts = importer.ledger.counts
        self._one_at_a_time = defaultdict(asyncio.Lock)

    async def run(self, kinds, random):
        """A fault waits for play to go on, and not for the last one to be mended, so they overlap."""
        async with asyncio.TaskGroup() as faults:
            for kind in kinds:
                await self._play_goes_on()
                async with self._one_at_a_time[kind]:
                    faults.create_task(self._strike(kind, random.random(), random.uniform(0.2, 2)))
        await self._play_goes_on()

    async def _play_goes_on(self):
        enough = self.counts["moves answered"] + MOVES_BETWEEN_FAULTS
        assert await until(lambda: self.counts["moves answered"] >= enough), "play has stopped"

    async def _strike(self, kind, chance, seconds_down):
        async with self._one_at_a_time[kind]:
            match kind:
                case "cut":
                    half = int(chance * 2)
                    for bot in self.bots[half::2]:
                        bot.cut()
                    for bot in self.bots[1 - half :: 2]:
                        bot.will_cut = True
                case "repeat":
                    for client in (*self.bots, *self.phones, self.importer):
                        client.will_repeat = True
                case "web" | "postgres":  # a little after an import has begun, and at times just after it has ended
                    self.importer.is_saving.clear()
                    assert await until(self.importer.is_saving.is_set), "imports have stopped"
                    service = self.importer.web if kind == "web" else self.stack.postgres
                    await asyncio.sleep(chance * self.importer.usual_seconds)
                    await self._restart(service, seconds_down)
                case "worker" | "beat":  # waiting for a mail also shows that both have got over the faults before
                    self.stack.mail.is_receiving.clear()
                    assert await until(self.stack.mail.is_receiving.is_set), "mail has stopped"
                    await asyncio.sleep(chance * SECONDS_FOR_A_MAIL)
                    await self._restart(getattr(self.stack, kind), seconds_down)
                case _:
                    await self._restart(getattr(self.stack, kind), seconds_down)
            self.counts[f"faults: {kind}"] += 1

    async def _restart(self, service, seconds_down):
        assert service.process.poll() is None, f"{service.process.args} had stopped by itself"
        await asyncio.to_thread(kill, service)
        await asyncio.sleep(seconds_down)
        postgres_faults = self.counts["faults: postgres"]
        try:
            await asyncio.to_thread(service.start)
        except AssertionError:  # none of ours starts without its database
            async with self._one_at_a_time["postgres"]:
                if self.counts["faults: postgres"] == postgres_faults:
                    raise
                await asyncio.to_thread(service.start)
