"""Runs in a process of its own, on a real SQLite file. It prints where the planted words are after each step."""

import json
import random
import re
import zipfile
from datetime import timedelta
from unittest import mock

from django.conf import settings
from django.db.migrations import Migration
from django.utils import timezone

from accounts.models import Member
from decks.incidents import queue
from decks.incidents.entries import Entry
from decks.incidents.forms import new_deck
from decks.models import Incident
from installation.backups import automatic, making, restoring
from installation.laptop import replacing

PLANTED = re.compile(rb"Quillfeather(\d+)\.")


def found():
    """By file, with free pages and the write-ahead log, while the database is open."""
    by_file = {}
    for path in settings.DATA_DIR.rglob("*.*"):
        data = path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                data = b"".join(map(archive.read, archive.namelist()))
        numbers = by_file.setdefault(re.sub(r"-(wal|shm|[\d-]+)(?=\.|$)", "", path.name), set())
        numbers.update(map(int, PLANTED.findall(data)))
    return {name: sorted(numbers) for name, numbers in by_file.items()}


def walk_through():
    member, steps = Member.objects.filter(role="owner").first(), {}
    chance = random.Random(21)  # with these lengths and this order, a plain DELETE leaves a copy behind
    entries = [Entry(f"Quillfeather{n}. " * chance.choice([4, 10, 20, 45, 75])) for n in range(1, 31)]
    queue.bring_in(entries, new_deck(member.organisation), member)
    making.back_up(settings.DATA_DIR / "backup.zip")
    automatic.copy_before_migrating([(Migration("later", "decks"), False)])
    steps["copied"] = found()
    retold = chance.sample(range(1, 31), 30)[:12]
    for number in retold:
        queue.make_card(Incident.objects.get(number=number), {"type": "scenario", "text": "Retold."})
    steps["retold"] = found()
    Incident.objects.filter(number__gt=20).update(expires_at=timezone.now() - timedelta(seconds=1))
    queue.erase_expired()
    with mock.patch.object(restoring, "restore"):  # it is slow, and the safety copy is made before it
        replacing.replace_everything(settings.DATA_DIR / "backup.zip")
    steps["expired"] = found()
    print(json.dumps({"retold": retold, "steps": steps}))
