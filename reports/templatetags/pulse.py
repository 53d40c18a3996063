from datetime import date

from django import template

from reports.figures import charts, pulses, significance
from reports.models import PulseStatus
from reports.pulse import schedule
from sessions.models import Workshop

register = template.Library()
register.filter(pulses.of_noticed)
register.filter(pulses.of_before_and_after)
register.filter(pulses.left_out_note)
register.filter(pulses.paper_only_note)
register.filter(significance.in_words)
register.simple_tag(pulses.caveat, name="pulse_caveat")
register.filter(charts.of_options)
register.filter("pulse_prompts", schedule.prompts)


@register.filter
def from_iso(day: str) -> date:
    return date.fromisoformat(day)


@register.filter
def without_figure(pulse: pulses.ClosedPulse) -> list[str]:
    changes = [change["title"] for change in pulse["changes"] if not change["noticed"]]
    return changes + [card["text"] for card in pulse["cards"] if not card["after"]]


@register.filter
def pulses_to_run(workshop: Workshop) -> list[int]:
    """The days of those that are open, and of one that is due and was not skipped."""
    statuses, due = dict(workshop.pulses.values_list("day", "status")), _day_to_ask(workshop)
    return [
        day for day in schedule.WINDOWS if statuses.get(day) == PulseStatus.OPEN or (day == due and day not in statuses)
    ]


@register.filter
def skipped_pulse(workshop: Workshop) -> int | None:
    """The day of one that can still be opened."""
    due = _day_to_ask(workshop)
    return due if due and workshop.pulses.filter(day=due, status=PulseStatus.SKIPPED).exists() else None


def _day_to_ask(workshop: Workshop) -> int | None:
    due = schedule.day_due(workshop)
    return due if due and schedule.has_something_to_ask(workshop) else None
