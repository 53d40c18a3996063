"""How the server's loop reaches the database: on threads of its own, which no page can keep busy."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import connection
from django.utils import translation

P = ParamSpec("P")
Result = TypeVar("Result")

IS_POOLED = connection.vendor == "postgresql"


def _join_the_line_of_moves() -> None:
    connection.makes_moves = True  # type: ignore[attr-defined]


_threads = ThreadPoolExecutor(4 if IS_POOLED else 1, "live", _join_the_line_of_moves)  # SQLite has one writer at a time


async def in_database(job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
    def run() -> Result:
        try:
            return in_language(language, lambda: job(*args, **kwargs))
        finally:
            if IS_POOLED:  # SQLite's connection stays open: opening it costs more than a move
                connection.close()

    language = translation.get_language()
    return await asyncio.get_running_loop().run_in_executor(_threads, run)


def in_language(language: str, job: Callable[[], Result]) -> Result:
    """No other thread inherits a request's or a socket's language."""
    if translation.get_language() != language:
        translation.activate(language)
    return job()


def on_database_thread(view: Callable[P, Result]) -> Callable[P, Result]:
    """For a short view that a crowd calls. On SQLite it then opens no connection, and queues for the lock in order."""

    @wraps(view)
    def queued(*args: P.args, **kwargs: P.kwargs) -> Result:
        if IS_POOLED or connection.in_atomic_block:  # another thread would not see this one's transaction
            return view(*args, **kwargs)
        translated = translation.override(translation.get_language())(view)
        return _threads.submit(copy_context().run, lambda: translated(*args, **kwargs)).result()

    return queued
