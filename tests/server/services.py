"""Throwaway PostgreSQL and Redis servers."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.services import Postgres, program


class UnsyncedPostgres(Postgres):
    """It does not wait for the disk, so it is not for tests of what survives a crash."""

    settings = (
        *Postgres.settings,
        *("fsync=off", "synchronous_commit=off", "full_page_writes=off"),
        *("wal_level=minimal", "max_wal_senders=0"),
        "jit=off",  # with no statistics yet, it would take small queries for large ones, and compile them
    )


def skip_without(kind):
    if program(kind.name) is None:
        pytest.skip(f"no {kind.name}: install PostgreSQL and Redis")


@contextmanager
def running(kind):
    skip_without(kind)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # pytest's own folders are closed to the user that PostgreSQL runs as under root
        with kind(Path(folder)) as service:
            yield service
