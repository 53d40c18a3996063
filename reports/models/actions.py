import uuid
from collections.abc import Iterable
from typing import NamedTuple, Self, cast

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.credentials import new_secret
from accounts.models import Member, Organisation, Site, User
from sessions.models import Note, Programme, Workshop


class FollowUp(models.Model):
    workshop = models.OneToOneField(Workshop, models.CASCADE, primary_key=True, related_name="follow_up")
    summary = models.TextField(_("summary"), max_length=2000, blank=True)
    closed_with_no_actions = models.BooleanField(default=False)
    players_key = models.CharField(max_length=40, unique=True, default=new_secret)  # in the link that players get

    def __str__(self) -> str:
        return f"follow-up of {self.pk}"


class ActionStatus(models.TextChoices):
    OPEN = "open", _("Open")
    DONE = "done", _("To verify")
    VERIFIED = "verified", _("Verified")
    DROPPED = "dropped", _("Dropped")


class ActionQuerySet(models.QuerySet["Action"]):
    def of(self, organisation: Organisation) -> Self:
        return self.filter(Q(workshop__organisation=organisation) | Q(programme__organisation=organisation))

    def open_to(self, member: Member) -> Self:
        ours, names = self.of(member.organisation), member.site_names
        return ours if names is None else ours.filter(Q(workshop__site__in=names) | Q(site__name__in=names))

    def without_rehearsals(self) -> Self:
        return self.exclude(workshop__rehearsal=True)

    def with_sources(self) -> Self:
        return self.select_related("workshop__organisation", "programme__organisation", "site")


class Action(models.Model):
    """Changed only through `reports.actions.lifecycle`. Its owner needs no account.

    It was agreed at a workshop, or it is one site's copy of a change that a programme sets for every site.
    One that revises a clause for a whole programme has no site, since all sites share the policy.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workshop = models.ForeignKey(Workshop, models.CASCADE, null=True, related_name="actions")
    programme = models.ForeignKey(Programme, models.CASCADE, null=True, related_name="actions")
    site = models.ForeignKey(Site, models.RESTRICT, null=True, related_name="actions")
    common_id = models.UUIDField(null=True)  # the same in every site's copy
    title = models.CharField(_("what will change"), max_length=200)
    owner_name = models.CharField(_("owner's name or role"), max_length=100, blank=True)
    owner_email = models.EmailField(_("owner's email"), blank=True)
    due = models.DateField(_("due"))
    status = models.CharField(max_length=20, choices=ActionStatus, default=ActionStatus.OPEN)
    origin = models.CharField(max_length=80, blank=True)  # a key in `reports.actions.origins`
    origin_text = models.TextField(blank=True)  # a finding's words at the time; a note's are read from the note
    clause = models.JSONField(null=True)  # the one to revise, in its words at the time, as a card would cite it
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="actions")
    completed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    assigned_at = models.DateTimeField(default=timezone.now)  # renewed when it gets another owner
    owner_left = models.BooleanField(default=False)  # they were a member, and have been removed

    objects = ActionQuerySet.as_manager()

    class Meta:
        ordering = ["due", "assigned_at"]
        indexes = [models.Index(fields=["status", "due"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(workshop__isnull=False, programme=None, site=None)
                | Q(workshop=None, programme__isnull=False, site__isnull=False)
                | Q(workshop=None, programme__isnull=False, clause__isnull=False),
                name="action_of_a_workshop_or_a_programme",
            ),
            models.UniqueConstraint(fields=["common_id", "site"], name="one_copy_of_a_change_a_site"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def source(self) -> Workshop | Programme:
        return self.workshop or cast(Programme, self.programme)

    @property
    def source_title(self) -> str:
        return f"{self.site} · {self.source.title}" if self.site else self.source.title

    @property
    def organisation(self) -> Organisation:
        return self.source.organisation

    @property
    def site_name(self) -> str:
        return self.workshop.site if self.workshop else str(self.site or "")

    @property
    def owner(self) -> str:
        return str(_("Needs a new owner")) if self.needs_owner else self.owner_name or self.owner_email

    @property
    def needs_owner(self) -> bool:
        return self.owner_left and self.status == ActionStatus.OPEN

    @property
    def standing_check(self) -> "HistoryEntry | None":
        """The check that verified it or sent it back, unless its status has changed since."""
        return standing_after(self.history.all()).check

    @property
    def is_overdue(self) -> bool:
        return self.status == ActionStatus.OPEN and self.due < self.organisation.today()


class Happening(models.TextChoices):
    CREATED = "created", _("Created")
    CHANGED = "changed", _("Changed")
    REPLIED = "replied", _("Reply")
    COMPLETED = "completed", _("Marked done")
    VERIFIED = "verified", _("Verified")
    SENT_BACK = "sent_back", _("Sent back")
    DROPPED = "dropped", _("Dropped")
    CHECK_WITHDRAWN = "check_withdrawn", _("Check withdrawn")
    REMINDED = "reminded", _("Message sent by hand")
    OWNER_LEFT = "owner_left", _("The owner was removed as a member")


CHANGES_OF_STATUS = {
    Happening.COMPLETED,
    Happening.VERIFIED,
    Happening.SENT_BACK,
    Happening.CHECK_WITHDRAWN,
    Happening.DROPPED,
}


class HistoryEntry(models.Model):
    action = models.ForeignKey(Action, models.CASCADE, related_name="history")
    happening = models.CharField(max_length=20, choices=Happening)
    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=254)  # as they were called then
    recorded_by = models.CharField(max_length=254, blank=True)  # the member who typed it in for them
    checked_on = models.DateField(null=True)  # of a check, or of the work, if it was recorded afterwards
    text = models.TextField(blank=True)
    link = models.CharField(max_length=500, blank=True)
    file_name = models.CharField(max_length=200, blank=True)
    # An entry gets these when its action first meets a file. They give every installation one order, with no clock.
    global_id = models.UUIDField(null=True)
    rank = models.PositiveIntegerField(null=True)  # above that of every entry which its maker had
    place = models.CharField(max_length=120, blank=True)
    withdraws = models.UUIDField(null=True)  # the check's `global_id`

    class Meta:
        ordering = [models.F("rank").asc(nulls_last=True), "global_id", "id"]

    def __str__(self) -> str:
        return self.happening

    @property
    def made_at(self) -> str:
        """Where. It is empty until the organisation has made or read a file."""
        return self.place or self.action.organisation.place

    @property
    def names_an_owner(self) -> bool:
        """Its words may hold a former owner's address, which is for members alone."""
        return self.happening in {Happening.CHANGED, Happening.REMINDED}

    @property
    def has_its_file(self) -> bool:
        """A file from another installation may have left the evidence out."""
        return EvidenceFile.objects.filter(entry=self).exists()

    def file_content(self) -> bytes:
        """Not through `self.file`: the two rows would refer to each other, and stay in memory until a collection."""
        return bytes(EvidenceFile.objects.filter(entry=self).values_list("content", flat=True).first() or b"")

    @property
    def is_about_the_work(self) -> bool:
        return self.happening in {*CHANGES_OF_STATUS, Happening.REPLIED}


class Standing(NamedTuple):
    status: ActionStatus
    check: HistoryEntry | None


def standing_after(history: Iterable[HistoryEntry]) -> Standing:
    """The last step decides. But two installations may each have taken steps that the other did not know of.

    So a verification outweighs any other step until it is itself withdrawn, and dropping outweighs the rest.
    """
    steps = [entry for entry in history if entry.happening in CHANGES_OF_STATUS]
    verifications: list[HistoryEntry] = []
    for step in steps:
        if step.happening == Happening.VERIFIED:
            verifications.append(step)
        elif step.happening == Happening.CHECK_WITHDRAWN and step.global_id:
            verifications = [check for check in verifications if check.global_id != step.withdraws]
        elif step.happening == Happening.CHECK_WITHDRAWN:  # made here, after all the others
            verifications = verifications[:-1]
    if verifications:
        return Standing(ActionStatus.VERIFIED, verifications[-1])
    if any(step.happening == Happening.DROPPED for step in steps):
        return Standing(ActionStatus.DROPPED, None)
    if steps and steps[-1].happening == Happening.SENT_BACK:
        return Standing(ActionStatus.OPEN, steps[-1])
    return Standing(ActionStatus.DONE if steps else ActionStatus.OPEN, None)


class EvidenceFile(models.Model):
    """In the database, which is the only truth, and in a table of its own, so that no list reads it."""

    entry = models.OneToOneField(HistoryEntry, models.CASCADE, primary_key=True, related_name="file")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"file of entry {self.pk}"
