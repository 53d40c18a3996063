from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sessions.models.workshops import Table


class Device(models.Model):
    """It acts for one player, or for several at one table who pass it around."""

    digest = models.CharField(max_length=64, unique=True)
    holder = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="+")  # of a shared one, just now
    stays_covered = models.BooleanField(default=False)  # a player has left it, and may still have it in their hand
    was_moved = models.BooleanField(default=False)  # until its players say that they are at their new table
    is_bot = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)
    is_absent = models.BooleanField(default=False, db_index=True)  # unseen for so long that its table may go on

    def __str__(self) -> str:
        return f"device {self.pk}"

    @property
    def first_player(self) -> "Player | None":
        """Any of its players says which table it is at. It has none once they are removed."""
        return self.players.filter(removed=False).select_related("table__workshop").first()


class Part(models.TextChoices):
    PLAYER = "player", _("Player")
    OBSERVER = "observer", _("Observer")
    EVALUATOR = "evaluator", _("Evaluator")


class Player(models.Model):
    """Several on one seat are a team. Observers, evaluators and those who are asking for a team have no seat."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="players")
    table = models.ForeignKey(Table, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField(null=True)
    name = models.CharField(max_length=50, blank=True)  # erased when the workshop ends
    part = models.CharField(max_length=20, choices=Part, default=Part.PLAYER)
    asks_to_join = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    removed = models.BooleanField(default=False)
    has_evaluated = models.BooleanField(default=False)  # at this table
    evaluations_sent = models.PositiveSmallIntegerField(default=0)  # at all tables
    has_a_vote = models.BooleanField(default=True)  # not if they joined after play: they may be here twice
    handover_code = models.CharField(max_length=6, blank=True, db_index=True)
    handover_until = models.DateTimeField(null=True)

    class Meta:
        ordering = [models.F("seat").asc(nulls_last=True), "id"]

    def __str__(self) -> str:
        return f"player {self.pk}"  # never the name: this ends up in logs

    @property
    def seeks_a_team(self) -> bool:
        return self.part == Part.PLAYER and self.seat is None

    @property
    def may_evaluate(self) -> bool:
        return self.part == Part.EVALUATOR and not self.has_evaluated


class MoveReceipt(models.Model):
    device = models.ForeignKey(Device, models.CASCADE, related_name="+")
    move_id = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "move_id"], name="move_applied_once")]

    def __str__(self) -> str:
        return self.move_id
