"""A real server on a data folder that this process has filled, with its memory watched during a download."""

import http.client
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import psutil
from django.conf import settings
from django.db import connections
from django.test import Client

from accounts.models import Member
from benchmarks import machine
from scripts.services import free_port

CSRF = "a" * 32


@dataclass
class Download:
    """Times are in seconds, and memory in MB. The server's is counted from what it had before."""

    first_byte: float = 0
    seconds: float = 0
    megabytes: float = 0
    server_cpu_seconds: float = 0
    server_peak: float = 0
    server_kept: float = 0
    child_peak: float = 0


@dataclass(frozen=True)
class Browser:
    server: machine.Server
    session: str

    def download(self, *paths: str, form: dict[str, str] | None = None) -> Download:
        figures, before, cpu_before = Download(), self.server.megabytes, self._cpu_seconds()
        began = time.perf_counter()
        with self._watching(figures, before):
            for path in paths:
                response = self._ask(path, form)
                while chunk := response.read1(1024 * 1024):
                    figures.first_byte = figures.first_byte or time.perf_counter() - began
                    figures.megabytes += len(chunk) / 1e6
        figures.seconds = time.perf_counter() - began
        time.sleep(0.3)  # for the request to be put away
        figures.server_kept = self.server.megabytes - before
        figures.server_cpu_seconds = self._cpu_seconds() - cpu_before
        return figures

    def _ask(self, path: str, form: dict[str, str] | None) -> http.client.HTTPResponse:
        headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={self.session}; {settings.CSRF_COOKIE_NAME}={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
        }
        connection = http.client.HTTPConnection(machine.HOST, self.server.port)
        connection.request("GET" if form is None else "POST", path, urlencode(form or {}), headers)
        response = connection.getresponse()
        if response.status != 200 or not (response.getheader("Content-Disposition") or path.endswith("/decks/")):
            raise RuntimeError(f"{path} gave no file: it answered {response.status}.")
        return response

    def _cpu_seconds(self) -> float:
        return sum(self.server.process.cpu_times()[:2])

    @contextmanager
    def _watching(self, figures: Download, before: float) -> Iterator[None]:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.05):
                figures.server_peak = max(figures.server_peak, self.server.megabytes - before)
                with suppress(psutil.NoSuchProcess):
                    children = sum(child.memory_info().rss for child in self.server.process.children()) / 1e6
                    figures.child_peak = max(figures.child_peak, children)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()


@contextmanager
def signed_in(member: Member, folder: Path) -> Iterator[Browser]:
    client, port = Client(), free_port()
    client.force_login(member.user)
    connections.close_all()
    serve = [sys.executable, str(settings.BASE_DIR / "manage.py"), "serve", "--host", machine.HOST, "--port", str(port)]
    environment = machine.local_environment() | {"FOLLOWTHROUGH_DATA_DIR": str(folder)}
    with machine.serving(serve, port, folder, environment) as server:
        browser = Browser(server, client.cookies[settings.SESSION_COOKIE_NAME].value)
        browser.download(f"/o/{member.organisation.slug}/decks/")  # as a server that has been in use
        yield browser
