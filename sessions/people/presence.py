"""Which devices are in touch. A page's heartbeat comes every 15 seconds."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from sessions import failures
from sessions.models import Device, Workshop
from sessions.play import writer

NOTED_EVERY = timedelta(seconds=10)  # so that a burst of moves or polls is not a burst of writes
OFFLINE_AFTER = timedelta(seconds=35)
ABSENT_AFTER = timedelta(minutes=1)

_heard: set[int] = set()


def heard_from(device: Device) -> None:
    """On a socket. It is noted at the next review, in one write with all the others."""
    _heard.add(device.pk)


def review() -> None:
    _all_seen([_heard.pop() for _device in range(len(_heard))])
    _mark_absent()


def seen(device: Device) -> None:
    if timezone.now() - device.seen_at >= NOTED_EVERY:
        _all_seen([device.pk])


def _all_seen(device_ids: Collection[int]) -> None:
    devices = Device.objects.filter(pk__in=device_ids)
    devices.update(seen_at=timezone.now())
    _mark(devices.filter(is_absent=True), is_absent=False)


def offline_in(workshop: Workshop) -> set[int]:
    """The IDs of those of its devices that are offline, in one query."""
    silent = Device.objects.filter(players__table__workshop=workshop, is_bot=False, seen_at__lt=_offline_before())
    return set(silent.values_list("pk", flat=True))


def is_offline(device: Device) -> bool:
    return not device.is_bot and device.seen_at < _offline_before()


def _offline_before() -> datetime:
    return timezone.now() - OFFLINE_AFTER


def _mark_absent() -> None:
    """From then on, the other players may pass over its seat."""
    silent = Device.objects.filter(is_absent=False, is_bot=False, seen_at__lte=timezone.now() - ABSENT_AFTER)
    _mark(silent, is_absent=True)


def _mark(devices: QuerySet[Device], *, is_absent: bool) -> None:
    def mark_at(table_id: UUID) -> None:
        with writer.open_table(table_id) as opened:
            opened.changed_quietly = bool(devices.filter(players__table=table_id).update(is_absent=is_absent))

    tables = set(devices.values_list("players__table", flat=True))
    if None in tables:  # its player has moved to another phone
        devices.filter(players=None).update(is_absent=is_absent)
    failures.for_each(tables - {None}, mark_at, "Noting who is present at table")
