"""What happens because time has passed. Deadlines are in the database, so they outlive a restart."""

import asyncio
import logging
from collections.abc import Callable

from django.utils import timezone

from accounts import quotas
from decks.incidents import queue
from sessions import failures
from sessions.live.database import in_database
from sessions.models import Table
from sessions.own_pace import closing
from sessions.people import presence
from sessions.play import writer
from sessions.room import bots, ending

logger = logging.getLogger(__name__)


def settle_deadlines() -> None:
    due = Table.objects.filter(deadline__lte=timezone.now()).values_list("pk", flat=True)
    failures.for_each(due, writer.settle_deadline, "Settling the deadline of table")


async def run() -> None:
    seconds_between = {
        settle_deadlines: 1,
        bots.play_due_moves: 1,
        presence.review: 5,
        closing.end_due_workshops: 5,
        closing.forget_the_order_of_answers: 60,
        ending.end_idle_workshops: 600,
        queue.erase_expired: 600,
        quotas.forget_expired: 600,
    }
    await asyncio.gather(*(repeat(job, seconds) for job, seconds in seconds_between.items()))


async def repeat(job: Callable[[], None], seconds: int) -> None:
    while True:
        try:
            await in_database(job)
        except Exception as error:
            failures.log_failure(logger, f"{job.__name__} failed, and will be tried again", error)
        await asyncio.sleep(seconds)
