import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection, connections

from accounts.write_lock import transactions
from accounts.write_lock.base import DatabaseWrapper
from accounts.write_lock.turns import Turns
from tests.server import databases


@pytest.fixture
def other_writer(django_db_setup, django_db_blocker, tmp_path):
    """Puts the test on a file, outside any transaction. Gives a second connection, which does not wait for the lock."""
    usual, file = connections["default"], shutil.copy(databases.sqlite_template(), tmp_path)
    connections["default"] = DatabaseWrapper(usual.settings_dict | {"NAME": file})
    with django_db_blocker.unblock(), closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as other:
        connection.cursor().execute("PRAGMA synchronous=OFF")
        yield other
        connection.close()
    connections["default"] = usual


@pytest.fixture
def is_locked(other_writer):
    def ask():
        try:
            other_writer.executescript("BEGIN IMMEDIATE; ROLLBACK")
        except sqlite3.OperationalError:
            return True
        return False

    return ask


@pytest.fixture
def moves_always_wait(monkeypatch):
    monkeypatch.setattr(Turns, "is_wanted", True)
    monkeypatch.setattr(transactions, "LONGEST_TURN", -1)
    monkeypatch.setattr(transactions, "LONGEST_REST", 0)
