import uuid
from typing import Any, Self

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.credentials import new_secret
from accounts.models import Member, Organisation
from decks.models import DeckVersion
from games.catalogue import GAMES
from games.protocol import Game
from games.table.state import LOBBY, OVER
from sessions.by_game.catalogue import PROFILES, game_choices
from sessions.by_game.profile import GameProfile
from sessions.models.programmes import Programme

SNAPSHOT_FORMAT = 2  # raise it when a game's state changes shape: a table in any other is replayed from its log


class Status(models.TextChoices):
    LOBBY = "lobby", _("Not started")
    PLAYING = "playing", _("Playing")
    DEBRIEF = "debrief", _("Debrief")
    FOLLOW_UP = "follow_up", _("Follow-up")
    COMPLETE = "complete", _("Complete")


class Mode(models.TextChoices):
    ROOM = "room", _("In a room")
    SELF_PACED = "self_paced", _("At their own pace")
    PAPER = "paper", _("On paper")


class WorkshopQuerySet(models.QuerySet["Workshop"]):
    def open_to(self, member: Member) -> Self:
        ours = self.filter(organisation=member.organisation)
        return ours if member.site_names is None else ours.filter(site__in=member.site_names)

    def listed_for(self, member: Member) -> Self:
        """With what their status needs. Rehearsals are for game masters."""
        tables = models.Prefetch("tables", Table.objects.defer("snapshot"))
        listed = self.open_to(member).prefetch_related(tables)
        return listed if member.is_game_master else listed.filter(rehearsal=False)


class Workshop(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="workshops")
    title = models.CharField(max_length=200)
    game = models.CharField(max_length=20, choices=game_choices)
    settings = models.JSONField()
    site = models.CharField(max_length=100, blank=True)  # a `Site`'s name
    programme = models.ForeignKey(Programme, models.SET_NULL, null=True, related_name="workshops")
    keeps_register = models.BooleanField(default=False)
    seed = models.BigIntegerField()
    mode = models.CharField(max_length=20, choices=Mode, default=Mode.ROOM)
    code = models.CharField(max_length=20, unique=True, null=True)  # noqa: DJ001 - on paper there is none
    address = models.CharField(max_length=300, blank=True)  # the one in its QR codes
    address_is_guessed = models.BooleanField(default=False)  # the chosen one was lost, and no other is chosen yet
    phone_got_through = models.BooleanField(default=False)
    ticked = models.JSONField(default=list)  # on the console's checklist
    is_prepared = models.BooleanField(default=False)  # the game master has asked people to join, or leads a screen
    frozen_minimum_group = models.PositiveSmallIntegerField(null=True)
    projector_key = models.CharField(max_length=40, default=new_secret, db_index=True)  # for the whole room's screen
    same_order = models.BooleanField(default=True)
    as_colleague = models.BooleanField(default=False)  # drawers answer as "a typical colleague"
    rehearsal = models.BooleanField(default=False)
    tutorial = models.BooleanField(default=False)  # a rehearsal that one newcomer plays at their own pace
    # Only for the modes that have no tables.
    hand_size = models.PositiveSmallIntegerField(default=0)  # how many cards each person takes
    headcount = models.PositiveIntegerField(default=0)  # the people behind its tallies
    closes = models.DateField(null=True)  # the last day on which the link is open
    play_ended_at = models.DateTimeField(null=True)  # from here on figures may be shown, so nothing is added to them
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)
    received_from = models.CharField(max_length=120, blank=True)  # the place, if it came in a file and so has no tables
    followed_through = models.BooleanField(default=False)  # kept by `reports`, from the workshop's actions

    objects = WorkshopQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    def lock(self) -> "Workshop":
        """Until the transaction ends. Returns a fresh copy, since this one may have changed during the wait.

        Rows that refer to it can still be added. A note is added with its table locked, and would deadlock otherwise.
        """
        return Workshop.objects.select_for_update(no_key=True).get(pk=self.pk)

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def profile(self) -> GameProfile:
        return PROFILES[self.game]

    @property
    def has_tables(self) -> bool:
        return self.mode == Mode.ROOM

    @property
    def minimum_group(self) -> int:
        return self.frozen_minimum_group or self.organisation.minimum_group

    @property
    def register_notice(self) -> str:
        """What a player must be told before their first answer."""
        notice = _(
            "A register of who took part is kept, and you choose whether to sign it. Only the organisation's owners "
            "and game masters can read it. It holds no answers. But if nobody or everybody picks an option, "
            "that count says something about the people named in it."
        )
        return str(notice) if self.keeps_register else ""

    @property
    def in_debrief(self) -> bool:
        return self.play_ended_at is not None and self.ended_at is None

    @property
    def debrief_is_over(self) -> bool:
        """A link closes by itself, so its debrief comes after its end."""
        comes_later = self.mode == Mode.SELF_PACED and not self.received_from
        return self.followed_through if comes_later else self.ended_at is not None

    @property
    def can_run_again(self) -> bool:
        """A tutorial's cards and rules were changed for one newcomer, and a file does not bring a workshop's piles."""
        return not (self.tutorial or self.received_from)

    @property
    def has_written_cards(self) -> bool:
        return self.cards.filter(written_at__isnull=False).exists()

    @cached_property
    def cards_to_deal(self) -> dict[str, dict[int, Any]]:
        """By pile and number. It is read once for all the tables that start together."""
        piles: dict[str, dict[int, Any]] = {}
        for pile, number, content in self.cards.filter(written_at=None).values_list("pile", "number", "content"):
            piles.setdefault(pile, {})[number] = content
        return piles

    @property
    def shown_code(self) -> str:
        """A single table's own code, so that the console and the projector do not show two."""
        tables = self.tables.all()
        return tables[0].code if len(tables) == 1 else self.code or ""

    @property
    def status(self) -> Status:
        """Read from the tables, so that a move never has to lock the workshop."""
        if self.ended_at:
            return Status.COMPLETE if self.followed_through else Status.FOLLOW_UP
        if self.play_ended_at:
            return Status.DEBRIEF
        if not self.has_tables:
            return Status.PLAYING if self.headcount else Status.LOBBY
        phases = {table.phase for table in self.tables.all() if table.has_seats}
        if phases <= {LOBBY}:
            return Status.LOBBY
        return Status.DEBRIEF if phases == {OVER} else Status.PLAYING


class WorkshopCard(models.Model):
    """A card in a workshop's piles. The rules know it by its number."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="cards")
    number = models.PositiveIntegerField()
    pile = models.CharField(max_length=20)
    content = models.JSONField()  # the card as deck JSON
    language = models.CharField(max_length=20, blank=True)  # of its original, if that is known
    # It comes from a deck, or a table wrote it.
    version = models.ForeignKey(DeckVersion, models.RESTRICT, null=True, related_name="+")
    written_at = models.ForeignKey("Table", models.CASCADE, null=True, related_name="written_cards")
    kept = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["workshop", "number"], name="card_number_unique")]

    def __str__(self) -> str:
        return str(self.content["key"])


class Table(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=6, unique=True)
    projector_key = models.CharField(max_length=40, unique=True, default=new_secret)
    locked = models.BooleanField(default=False)  # against joining
    message = models.CharField(max_length=200, blank=True)  # from the game master

    # Written by play/writer.py alone. The snapshot, phase, seats and deadline follow from the table's events.
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # also counts changes that only one device may learn of
    plain_moves = models.PositiveIntegerField(default=0)  # the revisions that changed only the state or private answers
    snapshot = models.JSONField(default=dict)  # read it with `storage.state_of`, which knows its format
    snapshot_format = models.PositiveSmallIntegerField(default=SNAPSHOT_FORMAT)
    phase = models.CharField(max_length=20, default=LOBBY)
    has_seats = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, db_index=True)
    moved_at = models.DateTimeField(null=True)
    waiting_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["workshop", "number"], name="table_number_unique")]

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.number}
