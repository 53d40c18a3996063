"""One table, as this process knows it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django import db

from sessions.failures import log_failure
from sessions.live.commits import commits
from sessions.live.database import in_database
from sessions.live.watchers import Watcher
from sessions.models import Table
from sessions.play.scenes import Scene, load_scene
from sessions.play.writer import Applied, MoveResult
from sessions.screens.regions import FrameBuilder

Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)


def next_scene(scene: Scene, move: MoveResult) -> Scene | None:
    """The scene after this move, or None if the table must be read to know it."""
    if not isinstance(move, Applied) or move.is_from_shared_device:
        return None
    if (move.table.pk, move.table.revision) != (scene.table.pk, scene.table.revision + 1):  # more has happened
        return None
    try:
        return scene.followed_by(move.table, move.state, move.typed, move.asked)
    except db.Error:  # the move is stored, and must be acknowledged
        return None


class Feed:
    """Keeps one copy of a table for all its sockets, and wakes them when it changes. A slow one holds up no other."""

    def __init__(self, table_id: UUID) -> None:
        self.table_id = table_id
        self.scene: Scene | None = None
        self.frames = FrameBuilder()
        self.sockets: set[asyncio.Event] = set()
        self._announced = 0
        self._must_read = False
        self._look = asyncio.Event()
        self._turn = asyncio.Lock()  # one read or move at a time, so that each starts from the last one's scene
        self._reader = asyncio.create_task(self._keep_current())

    def close(self) -> None:
        self._reader.cancel()

    def read_again(self) -> None:
        self._must_read = True
        self._look.set()

    def has_reached(self, revision: int) -> None:
        self._announced = max(self._announced, revision)
        if self._must_read or self._is_behind():
            self._look.set()

    async def act_for(self, watcher: Watcher, body: dict[str, Any]) -> dict[str, Any]:
        """Makes its move or ask. If that gives no next scene, the change is announced and read like any other."""

        def act(scene: Scene | None) -> tuple[dict[str, Any], Scene | None]:
            reply = watcher.act(body, scene.last_read if scene else None)
            return reply.message, next_scene(scene, reply.move) if scene and reply.move else None

        return await self.change(act)

    async def change(self, job: Callable[[Scene | None], tuple[Answer, Scene | None]]) -> Answer:
        """The job is given the scene. If it gives back the one that it leads to, the table is not read again."""
        async with self._turn:
            answer, scene = await commits.store(partial(job, self.scene))
            if scene:
                self._show(scene)
        return answer

    async def _keep_current(self) -> None:
        while await self._look.wait():
            async with self._turn:
                self._look.clear()
                if self._must_read or self._is_behind():
                    await self._read()

    def _is_behind(self) -> bool:
        return self.scene is None or self.scene.table.revision < self._announced

    async def _read(self) -> None:
        read = self.scene.brought_up_to_date if self.scene else partial(load_scene, self.table_id)
        self._must_read = False
        try:
            self._show(await in_database(read))
        except Table.DoesNotExist:  # its organisation was deleted
            self._show(None)
        except Exception as error:
            self._must_read = True
            log_failure(logger, f"Table {self.table_id} could not be read, and will be tried again", error)

    def _show(self, scene: Scene | None) -> None:
        self.scene = scene
        for socket in self.sockets:
            socket.set()
