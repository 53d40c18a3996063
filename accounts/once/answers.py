"""The first answer to each key. Requests with one key take turns, across workers too."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import FirstAnswer
from accounts.write_lock import transactions

LIFETIME = timedelta(days=1)


def fingerprint(*parts: object) -> str:
    """The same for the same parts, which cannot be worked out from it."""
    return salted_hmac("once", json.dumps(parts, default=str, sort_keys=True), algorithm="sha256").hexdigest()


def find(key: str) -> FirstAnswer | None:
    return FirstAnswer.objects.filter(key=key, expires__gt=timezone.now()).first()


@contextmanager
def claim(key: str, body: str = "") -> Iterator[FirstAnswer]:
    """Gives an answer with no status to the first request, which fills it in if it has done something.

    The work and its answer are one transaction, so a crash keeps both or neither. A repeat waits for that transaction.
    Only work that gives way to moves commits a part of itself sooner.
    """
    with transactions.late(key):
        _lock_on_postgres(key)
        if first := find(key):
            yield first
            return
        answer = FirstAnswer(key=key, body=body, expires=timezone.now() + LIFETIME)
        yield answer
        if answer.status:
            answer.save()  # over an expired one, if the sweeper has not yet dropped that


def _lock_on_postgres(key: str) -> None:
    """The key has no row to lock yet."""
    if connection.vendor == "postgresql":
        number = int.from_bytes(hashlib.sha256(key.encode()).digest()[:8], signed=True)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
