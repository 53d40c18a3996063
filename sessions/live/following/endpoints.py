"""Where a page hands in its ticket: on a socket, or by polling while it has none.

Both are plain ASGI. Django's middleware alone would cost a poll ten times what its answer does.
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from sessions.live.consumers import is_own_origin
from sessions.live.following.lookout import lookout
from sessions.live.following.tickets import Ticket

POLL_PATH = "/follow/"
SECONDS_WITHOUT_A_TICKET = 10
UNAUTHORISED = 4401

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]


async def socket(scope: Message, receive: Receive, send: Send) -> None:
    """Answers each ticket at once, which makes it a heartbeat too, and again when it goes stale."""
    await receive()
    if not is_own_origin(dict(scope["headers"])):
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    telling: asyncio.Task[None] | None = None
    try:
        async with asyncio.timeout(SECONDS_WITHOUT_A_TICKET) as patience:
            while (message := await receive())["type"] == "websocket.receive":
                if ticket := Ticket.read(message.get("text") or ""):
                    seconds_left = ticket.ends - time.time() + SECONDS_WITHOUT_A_TICKET
                    patience.reschedule(asyncio.get_running_loop().time() + seconds_left)
                if telling:
                    telling.cancel()
                telling = asyncio.create_task(_tell(ticket, send))
    except TimeoutError:
        with suppress(OSError):
            await send({"type": "websocket.close", "code": UNAUTHORISED})
    finally:
        if telling:
            telling.cancel()


async def _tell(ticket: Ticket | None, send: Send) -> None:
    with suppress(OSError, RuntimeError):  # the page has gone
        if ticket:
            await send({"type": "websocket.send", "text": json.dumps({"stale": False})})
            await lookout.until_stale(ticket)
        await send({"type": "websocket.send", "text": json.dumps({"stale": True})})


def with_polls(pages: Application) -> Application:
    async def application(scope: Message, receive: Receive, send: Send) -> None:
        await (_poll(scope, send) if scope["path"] == POLL_PATH else pages(scope, receive, send))

    return application


async def _poll(scope: Message, send: Send) -> None:
    ticket = Ticket.read(dict(scope["headers"]).get(b"ticket", b"").decode("latin-1"))
    answer = {"stale": ticket is None or await lookout.is_stale(ticket)}
    body = json.dumps(answer).encode()
    headers = {
        b"content-type": b"application/json",
        b"content-length": b"%d" % len(body),
        b"cache-control": b"no-store",
    }
    await send({"type": "http.response.start", "status": 200, "headers": headers.items()})
    await send({"type": "http.response.body", "body": body})
