"""Periods that are counted in calendar months."""

from calendar import monthrange
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from accounts.models import Organisation


def months_after(day: date, months: int) -> date:
    """A month after 31 January is 1 March, since February has no such day."""
    moved = _moved(day, months)
    return moved if moved.day == day.day else moved + timedelta(days=1)


def start_of_last(months: int, organisation: Organisation) -> datetime:
    """For all that happened before this moment, so many months have passed today."""
    first_day = _moved(organisation.today(), -months) + timedelta(days=1)
    return datetime.combine(first_day, time.min, ZoneInfo(organisation.time_zone))


def _moved(day: date, months: int) -> date:
    year, months_into_it = divmod(day.year * 12 + day.month - 1 + months, 12)
    month = months_into_it + 1
    return date(year, month, min(day.day, monthrange(year, month)[1]))
