"""The five stages through which the console leads, and the minutes that they take."""

from django.db import models
from django.utils.translation import pgettext_lazy

from sessions.models import Status, Workshop

MINUTES_BEFORE_PLAY = 10
USUAL_MINUTES_OF_PLAY = 50  # with the rest, 90


class Stage(models.TextChoices):
    PREPARE = "prepare", pgettext_lazy("a workshop's stage", "Prepare")
    JOIN = "join", pgettext_lazy("a workshop's stage", "Join")
    PLAY = "play", pgettext_lazy("a workshop's stage", "Play")
    DEBRIEF = "debrief", pgettext_lazy("a workshop's stage", "Debrief")
    CHANGES = "changes", pgettext_lazy("a workshop's stage", "Changes")


def stage_of(workshop: Workshop) -> Stage:
    """As far as the debrief, whose own pages know when it has reached the changes."""
    if workshop.play_ended_at:
        return Stage.DEBRIEF
    if workshop.status != Status.LOBBY:
        return Stage.PLAY
    has_players = any(table.has_seats for table in workshop.tables.all())
    return Stage.JOIN if workshop.is_prepared or has_players else Stage.PREPARE


def agenda_of(workshop: Workshop) -> dict[str, int]:
    """The minute at which each item begins."""
    debrief = MINUTES_BEFORE_PLAY + (workshop.settings.get("minutes") or USUAL_MINUTES_OF_PLAY)
    return {
        "welcome": 0,
        "join": 5,
        "play": MINUTES_BEFORE_PLAY,
        "debrief": debrief,
        "vote": debrief + 15,
        "changes": debrief + 20,
        "end": debrief + 30,
    }
