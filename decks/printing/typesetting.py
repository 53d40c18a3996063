"""Data and a template in, a PDF out. Each is made by a process of its own, which yields to play."""

import json
import logging
import subprocess
import sys
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from decks.printing import fonts, typesetter

APPS = Path(__file__).parents[2]  # so that any app's template can import look.typ
AT_ONCE = 2  # for all the processes that share a data folder
MINUTES_TO_WAIT, MINUTES_TO_MAKE = 2, 4  # a browser may give up on a request after five

if sys.platform == "win32":
    IN_THE_BACKGROUND = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    IN_THE_BACKGROUND = 0

logger = logging.getLogger(__name__)


class NotMade(Exception):
    """Its message says why, and what to do."""


def as_input(data: dict[str, Any], language: str) -> str:
    """With what look.typ needs of every PDF."""
    shared = {"language": language.partition("-")[0], "rtl": get_language_bidi(), "whom": _("whom it may concern")}
    return json.dumps(shared | data, default=asdict, ensure_ascii=False)


def pdf(template: Path, data: str) -> bytes:
    if not find_spec("typst"):  # as on Windows on ARM
        raise ModuleNotFoundError(name="typst")
    order = {"template": str(template), "root": str(APPS), "fonts": fonts.options_for(data), "data": data}
    if settings.IS_HOSTED and not connection.in_atomic_block:
        connection.close()  # back to the pool, which play needs meanwhile
    with _turn():
        try:
            return _typeset(json.dumps(order).encode() + b"\n")
        except subprocess.TimeoutExpired:
            logger.error("Typst was stopped after %s minutes on %s.", MINUTES_TO_MAKE, template.name)
            raise NotMade(_("It took too long. Try again when the computer is less busy, or print less.")) from None
        except OSError as error:
            logger.error("Typst failed on %s. %s", template.name, error)
            raise NotMade(_("The PDF maker stopped. The computer may be short of memory. Try again.")) from error


def is_busy() -> bool:
    if (turn := _free_turn()) is None:
        return True
    with turn:
        return False


def _turn() -> AbstractContextManager[object]:
    deadline = time.monotonic() + 60 * MINUTES_TO_WAIT
    while (turn := _free_turn()) is None:
        if time.monotonic() > deadline:
            raise NotMade(_("Other PDFs are still being made. Try again in a few minutes."))
        time.sleep(0.2)
    return turn


def _free_turn() -> AbstractContextManager[object] | None:
    """The system frees a lock when its process ends, in whatever way."""
    for number in range(AT_ONCE):
        with suppress(Timeout):
            return FileLock(settings.DATA_DIR / f"pdf-{number}.lock").acquire(blocking=False)
    return None


def _typeset(order: bytes) -> bytes:
    pipe = subprocess.PIPE
    with subprocess.Popen(_command(), stdin=pipe, stdout=pipe, stderr=pipe, creationflags=IN_THE_BACKGROUND) as child:
        orders, child.stdin = child.stdin, None  # `communicate` would close it, which tells the child to end
        assert orders
        try:
            with suppress(OSError):  # it has ended already, and its errors say why
                orders.write(order)
                orders.flush()
            document, errors = child.communicate(timeout=60 * MINUTES_TO_MAKE)
        finally:
            child.kill()
            with suppress(OSError):
                orders.close()
    if child.returncode:
        raise ChildProcessError(f"Status {child.returncode}: {errors.decode(errors='replace')}")
    return document


def _command() -> list[str]:
    """With the options that the Windows folder starts Python with."""
    cache = ["-X", f"pycache_prefix={sys.pycache_prefix}"] if sys.pycache_prefix else []
    python = [sys.executable, "-I" if sys.flags.isolated else "-P", "-X", "utf8", *cache]
    return [*python, typesetter.__file__, str(typesetter.NICENESS)]
