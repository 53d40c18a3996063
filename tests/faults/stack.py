"""The hosted installation, as processes that can be killed and started again."""

import asyncio
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from scripts.services import Postgres, Redis
from tests.server.process import Server, wait_until
from tests.server.programs import Forked
from tests.server.services import running
from tests.server.smtp import MailServer

HURRIED = Forked("tests.faults.hurried")
SECONDS_FOR_A_MAIL = 0.2


def kill(service):
    """SIGKILL, for its children too. PostgreSQL's are each in a process group of their own."""
    if service.process.poll() is not None:
        return
    parent = psutil.Process(service.process.pid)
    parent.suspend()  # so that it starts no more
    children = parent.children(recursive=True)
    for process in (parent, *children):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    service.process.wait()
    wait_until(lambda: all(map(_is_gone, children)))


def _is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Celery:
    def __init__(self, program, environment, folder):
        self.program, self.environment, self.log = program, environment, folder / f"{program}.log"

    def start(self):
        self.process = HURRIED.start(["celery", self.program], self.environment, self.log.parent, self.log, self.log)
        wait_until(self._has_reached_redis, 120)

    def _has_reached_redis(self):
        assert self.process.poll() is None, self.log.read_text()
        port = urlsplit(self.environment["REDIS_URL"]).port
        with suppress(psutil.NoSuchProcess):  # it has just stopped, which the next look reports
            return any(port in each.raddr for each in psutil.Process(self.process.pid).net_connections())
        return False


class SlowMailServer(MailServer):
    """It dawdles before and after it keeps a mail, so that a worker can be killed on either side."""

    def __init__(self):
        super().__init__()
        self.is_receiving = threading.Event()

    async def handle_RCPT(self, *arguments):  # noqa: N802 - aiosmtpd's name
        self.is_receiving.set()
        await asyncio.sleep(SECONDS_FOR_A_MAIL / 2)
        return await super().handle_RCPT(*arguments)

    async def handle_DATA(self, *arguments):  # noqa: N802
        answer = await super().handle_DATA(*arguments)
        await asyncio.sleep(SECONDS_FOR_A_MAIL / 2)
        return answer


@dataclass
class Stack:
    postgres: Postgres
    redis: Redis
    mail: SlowMailServer
    webs: list[Server]
    worker: Celery
    beat: Celery


@contextmanager
def hosted(folder):
    """Its logs are left in the folder."""
    with running(Postgres) as postgres, running(Redis) as redis, SlowMailServer() as mail, ExitStack() as started:
        environment = {
            "DATABASE_URL": postgres.database("faults"),
            "REDIS_URL": redis.url,
            "EMAIL_URL": mail.url,
            "FOLLOWTHROUGH_URL": "",
            "FOLLOWTHROUGH_SECRET_KEY": os.urandom(32).hex(),
        }
        webs = []
        for name in ("web-1", "web-2"):
            (folder / name).mkdir()
            webs.append(Server(folder / name, HURRIED, **environment))
        worker, beat = (Celery(program, webs[0].environment, folder) for program in ("worker", "beat"))
        for service in (*webs, worker, beat):
            started.callback(lambda service=service: hasattr(service, "process") and kill(service))
        webs[0].start()  # it migrates
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda service: service.start(), (webs[1], worker, beat)))
        yield Stack(postgres, redis, mail, webs, worker, beat)
