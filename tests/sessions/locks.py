"""Two transactions that meet at a row lock of PostgreSQL's."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, transaction

from tests.server.process import wait_until


@contextmanager
def waited_for_by(job, lock):
    """The block is a transaction that has taken `lock`, for which `job` waits in another. Both must then commit."""
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            lock()
            other = pool.submit(_on_its_own_connection, job)
            wait_until(lambda: other.done() or _someone_waits_for_us())
            assert not other.done(), other.result()
            yield
        other.result()


def _on_its_own_connection(job):
    try:
        job()
    finally:
        connection.close()


def _someone_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()
