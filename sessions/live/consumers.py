import asyncio
import json
import logging
from collections import Counter
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from decks.cards import languages
from decks.cards.translations import PLAYER_READS
from sessions import json_bodies
from sessions.failures import log_failure
from sessions.live import watchers
from sessions.live.database import in_database
from sessions.live.feed import Feed
from sessions.live.hub import hub
from sessions.live.watchers import Watcher
from sessions.people import presence
from sessions.play.scenes import Scene
from sessions.refusals import Refusal

SECONDS_TO_SEND_TOKEN = 10
SOCKETS_FOR_A_DEVICE = 10  # a phone that wakes leaves dead ones behind, until they time out
SOCKETS_FOR_A_PROJECTOR = 100
UNAUTHORISED = 4401
TOO_MANY = 4429
SERVER_ERROR = 4500

Message = dict[str, Any]

logger = logging.getLogger(__name__)


def is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' own check trusts ALLOWED_HOSTS, which on a laptop allows any name. A script sends no origin."""
    origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
    return origin in {"", f"http://{host}", f"https://{host}", settings.PUBLIC_URL.lower()}


def _encode(message: Message) -> str:
    try:
        return orjson.dumps(message, option=orjson.OPT_NON_STR_KEYS).decode()
    except TypeError:  # an answer repeats its move's ID, which may be any text or number
        return json.dumps(message)


def _languages_in(value: object) -> tuple[str, ...]:
    return languages.accepted(value) if isinstance(value, str) else ()


class ViewConsumer(AsyncWebsocketConsumer):
    """The API's socket: a token first, then whole views out and moves in."""

    channel_layer_alias = "none"  # the hub listens for all of a process's sockets

    open_sockets: Counter[str] = Counter()  # by token

    is_closed = False
    token = ""
    watcher: Watcher | None = None
    feed: Feed | None = None
    sent: Message = {}
    task: asyncio.Task[None] | None = None

    async def dispatch(self, message: Message) -> None:
        """Without Channels' trip to another thread for each message, to close connections that are not there."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not is_own_origin(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        self.task = asyncio.create_task(self._close_if_silent())

    async def disconnect(self, code: int) -> None:
        if self.task:
            self.task.cancel()
        if self.token:
            self.open_sockets[self.token] -= 1
            if not self.open_sockets[self.token]:
                del self.open_sockets[self.token]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:  # it was on its way
            return
        try:
            message = json_bodies.load_message(text_data or "")
        except Refusal as refusal:
            await self._send({"ack": None, **refusal.as_json()})
            return
        if self.watcher is None:
            await self._identify(message)
        else:
            await self._send(await self._answer(self.watcher, message))

    def find_watcher(self, token: str) -> Watcher | None:
        return watchers.find_device(token)

    def news(self, feed: Feed, scene: Scene, watcher: Watcher) -> Message | None:
        """What to send, if anything has changed for this watcher."""
        before, self.sent = self.sent, scene.view(watcher.device_id)
        return self.sent if self.sent != before else None

    async def _answer(self, watcher: Watcher, message: Message) -> Message:
        if watcher.device:
            presence.heard_from(watcher.device)
        if "ping" in message:
            return {"pong": watchers.server_time()}
        if self.feed:
            return await self.feed.act_for(watcher, message)
        return (await in_database(watcher.act, message)).message

    async def _identify(self, message: Message) -> None:
        self._take_languages(message)
        token = given if isinstance(given := message.get("token"), str) else ""
        try:
            watcher = await in_database(self.find_watcher, token)
        except db.Error:
            await self.close(SERVER_ERROR)
            return
        if watcher is None:
            await self._turn_away()
            return
        if self.open_sockets[token] >= (SOCKETS_FOR_A_DEVICE if watcher.device else SOCKETS_FOR_A_PROJECTOR):
            await self._send({"code": "too_many_sockets", "detail": _("This token has too many sockets open.")})
            await self.close(TOO_MANY)
            return
        self.watcher, self.token = watcher, token
        self.open_sockets[token] += 1
        if watcher.device:
            presence.heard_from(watcher.device)
        if self.task:
            self.task.cancel()
        self.task = asyncio.create_task(self._follow_tables(self.watcher, token))

    def _take_languages(self, message: Message) -> None:
        """For this socket's task, and those that it starts."""
        header = dict(self.scope["headers"]).get(b"accept-language", b"").decode("latin-1")
        wanted = _languages_in(message.get("language")) or _languages_in(header)
        translation.activate(languages.interface_language(wanted) or settings.LANGUAGE_CODE)
        PLAYER_READS.set(_languages_in(message.get("card_language")) + wanted)

    async def _follow_tables(self, watcher: Watcher | None, token: str) -> None:
        """The game master may move a device to another table, or remove it."""
        try:
            while watcher:
                self.watcher = watcher
                watcher = await self._follow(watcher, token)
            await self._turn_away()
        except OSError:  # the device has gone
            return
        except Exception as error:
            log_failure(logger, f"A socket stopped following its table: {type(error).__name__}", error)
            await self.close(SERVER_ERROR)  # so that the device reconnects, and does not wait for ever

    async def _follow(self, watcher: Watcher, token: str) -> Watcher | None:
        """Until the device has left this table. Returns where it is now."""
        changed = asyncio.Event()
        with hub.watch(watcher.table_id, changed) as feed:
            self.feed, shown = feed, None
            while await changed.wait():
                changed.clear()
                if feed.scene and watcher.is_in(feed.scene):
                    before, shown = shown, feed.scene
                    if before and shown.looks_the_same_as(before, watcher.device_id):
                        continue
                    if news := self.news(feed, shown, watcher):
                        await self._send(news)
                elif (now := await in_database(self.find_watcher, token)) != watcher:
                    return now  # otherwise this read began before it joined, and another follows
        return None

    async def _turn_away(self) -> None:
        await self._send(watchers.unknown_token())
        await self.close(UNAUTHORISED)

    async def _close_if_silent(self) -> None:
        await asyncio.sleep(SECONDS_TO_SEND_TOKEN)
        await self.close(UNAUTHORISED)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self.is_closed = True
        await super().close(code, reason)

    async def _send(self, message: Message) -> None:
        if not self.is_closed:
            await self.send(_encode(message))


class PageConsumer(ViewConsumer):
    """The socket of the phone and projector pages, which get the regions that changed instead of a view."""

    def find_watcher(self, token: str) -> Watcher | None:
        return watchers.find_screen(token)

    def news(self, feed: Feed, scene: Scene, watcher: Watcher) -> Message | None:
        before, self.sent = self.sent, feed.frames.frame(scene, watcher.device_id)
        if self.sent == before:
            return None
        shown = before.get("regions", {})
        changed = {name: html for name, html in self.sent["regions"].items() if html != shown.get(name)}
        return self.sent | {"regions": changed}
