"""The five stages through which the console leads, and the minutes that they take."""

from django.db import models
from django.utils.translation import pgettext_lazy

from sessions.models import Status, Workshop

# When each item begins, in eighths of the time that is not play.
UNTIL_PLAY = {"welcome": 0, "join": 1, "play": 2}
AFTER_PLAY = {"debrief": 2, "vote": 5, "changes": 6, "end": 8}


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
    profile = workshop.profile
    play = workshop.settings.get("minutes") or profile.usual_minutes - profile.minutes_around_play
    rest = min(profile.minutes_around_play, play)  # set-up gives play at least half of the time
    until_play = {item: rest * eighths // 8 for item, eighths in UNTIL_PLAY.items()}
    return until_play | {item: play + rest * eighths // 8 for item, eighths in AFTER_PLAY.items()}
