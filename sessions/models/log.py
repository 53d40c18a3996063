from django.db import models

from sessions.models.workshops import Table


class StoredEvent(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="events")
    format = models.PositiveSmallIntegerField()
    type = models.CharField(max_length=40)
    data = models.JSONField()
    # On an outcome or a game's end, a player's ID for each seat. People change seats, and privacy counts people.
    players = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.type


class TypedText(models.Model):
    """What a player typed. Events refer to it by number, so it can be erased."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="texts")
    text = models.TextField()
    meant = models.CharField(max_length=100, null=True)  # noqa: DJ001 - a role's name; empty for none, null until matched

    def __str__(self) -> str:
        return f"typed text {self.pk}"
