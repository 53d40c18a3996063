import uuid
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation, Site
from register import names
from sessions.models import Workshop

LONGEST_PERIOD = 240
MONTHS = [MinValueValidator(1), MaxValueValidator(LONGEST_PERIOD)]


class NamedRow(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=names.LONGEST_NAME)
    staff_id = models.CharField(max_length=names.LONGEST_NUMBER, blank=True)
    person = models.TextField()  # the same in all of one person's rows: see linking.py
    sort_name = models.TextField()
    likeness = models.TextField(db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"row {self.pk}"  # never the name: this ends up in logs

    @classmethod
    def of(cls, who: names.Named, **others: Any) -> Self:
        compared = {"person": who.key, "sort_name": names.sort_name(who.name), "likeness": names.likeness(who.name)}
        return cls(name=who.name, staff_id=who.staff_id, **compared, **others)

    @property
    def own_key(self) -> str:
        return names.key_of(self.name, self.staff_id)


class Entry(NamedRow):
    """That someone took part. It has no player, device, seat or time, and `signing.py` stores it in no order."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="register_entries", db_index=False)
    acknowledged = models.BooleanField(default=False)  # the organisation's code of conduct

    class Meta:
        indexes = [
            models.Index(fields=["workshop", "person", "acknowledged"], name="entry_counted"),
            models.Index(fields=["person"], name="entry_person"),
        ]


class StaffMember(NamedRow):
    """Someone who is expected to take part."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="staff_list", db_index=False)
    site = models.ForeignKey(Site, models.SET_NULL, null=True, related_name="+")
    listed_on = models.DateField()  # by the latest import that had them

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "person"], name="listed_once")]


class Periods(models.Model):
    """What an owner has set for the register."""

    organisation = models.OneToOneField(Organisation, models.CASCADE, primary_key=True, related_name="+")
    due_after = models.PositiveSmallIntegerField(
        _("months until a person is due again"),
        null=True,
        blank=True,
        default=12,
        validators=MONTHS,
        help_text=_("Leave it empty if once is enough."),
    )
    kept_for = models.PositiveSmallIntegerField(
        _("months for which names are kept"),
        null=True,
        blank=True,
        validators=MONTHS,
        help_text=_(
            "Counted from the workshop or, on the staff list, from the last import. "
            "Leave it empty to keep names until you erase them."
        ),
    )

    def __str__(self) -> str:
        return f"periods of {self.organisation}"

    @classmethod
    def of(cls, organisation: Organisation) -> "Periods":
        return cls.objects.filter(organisation=organisation).first() or cls(organisation=organisation)
