import asyncio
import gc
from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

django_pages = get_asgi_application()

from config.server.body_limit import BodyLimit  # noqa: E402 - models load only once Django is set up
from installation.laptop import awake  # noqa: E402
from register import erasing  # noqa: E402
from sessions import sweeper  # noqa: E402
from sessions.live.following.endpoints import with_polls  # noqa: E402
from sessions.live.following.lookout import lookout  # noqa: E402
from sessions.live.hub import hub  # noqa: E402
from sessions.live.routing import socket_routes  # noqa: E402

Message = dict[str, Any]

pages = with_polls(BodyLimit(django_pages))


async def lifespan(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Awaitable[None]]
) -> None:
    """Runs the background jobs for as long as the server is up."""
    await receive()
    jobs = [asyncio.create_task(job) for job in (hub.run(), sweeper.run(), sweeper.repeat(erasing.erase_expired, 600))]
    jobs.append(asyncio.create_task(lookout.run()))
    if settings.SENDS_MAIL and not settings.REDIS_URL:
        from reports.reminders import timer  # with no mail, its libraries are not loaded

        jobs.append(asyncio.create_task(timer.run()))
    if not (settings.IS_HOSTED or settings.REDIS_URL):
        jobs.append(asyncio.create_task(awake.run()))
    gc.collect()
    gc.freeze()  # or each full collection would walk all of Django while moves wait
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for job in jobs:
        job.cancel()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(socket_routes), "lifespan": lifespan})
