import uuid
from typing import Any

from django.db import models
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Organisation, Site
from decks.models import DeckVersion
from games.catalogue import GAMES
from games.protocol import Game
from sessions.by_game.catalogue import game_choices


class Programme(models.Model):
    """One set-up that is run many times. Each workshop that it starts copies its cards and settings."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="programmes")
    title = models.CharField(_("title"), max_length=200)
    game = models.CharField(max_length=20, choices=game_choices)
    settings = models.JSONField()
    seed = models.BigIntegerField()
    same_order = models.BooleanField(default=True)
    as_colleague = models.BooleanField(default=False)
    keeps_register = models.BooleanField(default=False)
    usual_tables = models.PositiveSmallIntegerField(default=1)  # of one workshop
    starts_on = models.DateField(_("first day"))
    ends_on = models.DateField(_("last day"))
    sites = models.ManyToManyField(Site, related_name="programmes", blank=True)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="later_runs")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-starts_on", "-created_at"]

    def __str__(self) -> str:
        return self.title

    def lock(self) -> None:
        """Until the transaction ends. Rows that refer to it can still be added. It may have been deleted meanwhile."""
        get_object_or_404(Programme.objects.select_for_update(no_key=True), pk=self.pk)

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    def sites_open_to(self, member: Member) -> list[Site]:
        return [site for site in self.sites.all() if member.site_names is None or site.name in member.site_names]


class ProgrammeCard(models.Model):
    programme = models.ForeignKey(Programme, models.CASCADE, related_name="cards")
    number = models.PositiveIntegerField()
    pile = models.CharField(max_length=20)
    content = models.JSONField()  # the card as deck JSON
    version = models.ForeignKey(DeckVersion, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["programme", "number"], name="programme_card_number_unique")]

    def __str__(self) -> str:
        return str(self.content["key"])
