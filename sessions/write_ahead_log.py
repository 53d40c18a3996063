import time

from django.db import connection

LONGEST_WAIT_MS = 1000
ONE_WAIT_MS = 25


def empty() -> None:
    """SQLite's log holds earlier copies of erased rows, and the order in which private answers came.

    Moves wait while this waits for readers, so it waits a little at a time, and gives up on a slow reader. That is a
    backup or a rehearsal, which empties it after.
    """
    if connection.vendor != "sqlite":
        return
    give_up_at = time.monotonic() + LONGEST_WAIT_MS / 1000
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={ONE_WAIT_MS}")
        try:
            while not _is_emptied() and time.monotonic() < give_up_at:
                time.sleep(ONE_WAIT_MS / 1000)
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")


def _is_emptied() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()  # most of the work, while others can still write
        with connection.taking_a_turn():  # type: ignore[attr-defined]
            is_busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy
