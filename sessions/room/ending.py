"""Ending a workshop, which erases its players' names."""

import logging
from datetime import timedelta

from django import db
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from accounts import audit
from accounts.models import Deed, Member
from accounts.write_lock import transactions
from games.table.moves import End
from games.table.state import OVER
from sessions import failures, signals, write_ahead_log
from sessions.models import Mode, Player, Table, Workshop
from sessions.play import writer
from sessions.room import typed_contacts

IDLE_LIMIT = timedelta(weeks=1)
UNUSED_LIMIT = timedelta(days=90)  # for one that nobody has joined: it may be set up well ahead

logger = logging.getLogger(__name__)


@transactions.repeatable
def end_play(workshop: Workshop) -> None:
    """For good, at every table: the debrief may now show figures."""
    if not workshop.lock().play_ended_at:
        _end_every_game(workshop)
        signals.ended.send(Workshop, workshop=workshop)


@transactions.repeatable
def end_workshop(workshop: Workshop, by: Member | None = None) -> None:
    if not workshop.lock().play_ended_at:
        _end_every_game(workshop)
    if workshop.lock().ended_at:
        return
    typed_contacts.settle(workshop)
    writer.update_all_unread(workshop.tables.all(), message="")
    Player.objects.filter(table__workshop=workshop).update(name="", handover_code="")
    workshop.runs.filter(clues__gt=0).update(clues=0)  # they would be part of an answer
    workshop.ended_at = timezone.now()
    workshop.save(update_fields=["ended_at"])
    audit.record(workshop.organisation, by, Deed.NAMES_ERASED, workshop.title)
    signals.ended.send(Workshop, workshop=workshop)
    transaction.on_commit(write_ahead_log.empty, robust=True)


def end_idle_workshops() -> None:
    """Only rooms have names to erase. A link has its last day, and paper sheets may still be on their way."""
    running = Workshop.objects.filter(mode=Mode.ROOM, ended_at=None).annotate(moved_at=Max("tables__moved_at"))
    now = timezone.now()
    is_idle = Q(moved_at__lt=now - IDLE_LIMIT) | Q(moved_at=None, created_at__lt=now - UNUSED_LIMIT)
    idle = running.filter(is_idle).in_bulk()
    failures.for_each(idle, lambda workshop_id: end_workshop(idle[workshop_id]), "Ending the idle workshop")


def _end_every_game(workshop: Workshop) -> None:
    for table in transactions.in_turns(workshop.tables.all()):
        _end_game(table)
    for table in workshop.tables.exclude(phase=OVER):  # it was added or played on, while this gave way
        _end_game(table)
    writer.update_all_unread(workshop.tables.all())  # their screens must see that all play has ended
    workshop.frozen_minimum_group = workshop.minimum_group
    workshop.play_ended_at = timezone.now()
    workshop.save(update_fields=["play_ended_at", "frozen_minimum_group"])


def _end_game(table: Table) -> None:
    try:
        with writer.open_table(table.pk) as opened:
            opened.control(End())
            opened.changed = True
    except db.Error:  # no fault of this table's: the whole ending can be tried again
        raise
    except Exception as error:  # a damaged table must not keep the others playing, or anyone's name stored
        failures.log_failure(logger, f"Table {table.pk} was ended with no result", error)
        writer.update_unread(table.pk, phase=OVER, deadline=None)
