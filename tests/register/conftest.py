from datetime import UTC, datetime

import pytest
from django.utils import timezone


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It is 15 January 2027, until a test adds another time."""
    times = [datetime(2027, 1, 15, 12, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])
    return times
