"""When a pulse is due, and which ones wait for the game master."""

from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Member, Organisation
from reports.models import Action, ActionStatus, Pulse, PulseStatus
from reports.results import on_policy_cards
from sessions.models import Workshop

WINDOWS = {30: range(30, 90), 90: range(90, 180)}  # the days after a workshop on which each can be opened
MOST_WITHOUT_CHANGES = 12  # their cards must be read, to see whether there is anything to ask


@dataclass(frozen=True)
class Prompt:
    workshop: Workshop
    day: int
    is_open: bool


def day_due(workshop: Workshop) -> int | None:
    if workshop.rehearsal or workshop.ended_at is None:
        return None
    organisation = workshop.organisation
    days = (organisation.today() - timezone.localdate(workshop.ended_at, ZoneInfo(organisation.time_zone))).days
    return next((day for day, window in WINDOWS.items() if days in window), None)


def has_something_to_ask(workshop: Workshop) -> bool:
    return workshop.actions.exclude(status=ActionStatus.DROPPED).exists() or bool(on_policy_cards([workshop]))


def prompts(organisation: Organisation, reader: Member | None = None) -> list[Prompt]:
    """Pulses that are open, and then those that are due and would have something to ask."""
    workshops = organisation.workshops.all()
    if reader:
        workshops = workshops.open_to(reader)
    pulses = Pulse.objects.filter(workshop__in=workshops)
    opened = pulses.filter(status=PulseStatus.OPEN).select_related("workshop").order_by("workshop__ended_at", "day")
    recent = workshops.filter(ended_at__gte=timezone.now() - timedelta(days=WINDOWS[max(WINDOWS)].stop + 1))
    settled = set(pulses.filter(workshop__in=recent).values_list("workshop", "day"))
    changes = Action.objects.filter(workshop=OuterRef("pk")).exclude(status=ActionStatus.DROPPED)
    with_changes = set(recent.filter(Exists(changes)).values_list("pk", flat=True))
    due = {
        workshop: day
        for workshop in recent.order_by("-ended_at")
        if (day := day_due(workshop)) and (workshop.pk, day) not in settled
    }
    without_changes = [workshop for workshop in due if workshop.pk not in with_changes][:MOST_WITHOUT_CHANGES]
    with_cards = {shown.workshop for shown in on_policy_cards(without_changes)}
    return [Prompt(pulse.workshop, pulse.day, is_open=True) for pulse in opened] + [
        Prompt(workshop, day, is_open=False)
        for workshop, day in due.items()
        if workshop.pk in with_changes or workshop in with_cards
    ]
