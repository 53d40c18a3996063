"""Who has taken part, who has not yet, and who is due again, as far as one member may know."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from games.table.state import LOBBY
from register import months, names
from register.models import Entry, Periods, StaffMember
from sessions.models import Programme, Table, Workshop


class Standing(models.TextChoices):
    TOOK_PART = "took-part", _("Took part")
    NOT_YET = "not-yet", _("Not yet")
    DUE = "due", _("Due again")


class Signature(NamedTuple):
    id: UUID
    name: str
    staff_id: str
    acknowledged: bool
    workshop_id: UUID
    title: str
    site: str
    day: date


class Listing(NamedTuple):
    id: UUID
    name: str
    staff_id: str
    site: str | None


@dataclass(frozen=True)
class Person:
    signatures: list[Signature]  # the latest first
    listing: Listing | None
    due_on: date | None
    standing: Standing

    @cached_property
    def row(self) -> Signature | Listing:
        """Their own spelling. Of several, the last in the alphabet: “Amina Yusuf”, and not “Amina” or “A. Yusuf”."""
        rows: Sequence[Signature | Listing] = self.signatures or list(filter(None, [self.listing]))
        return max(rows, key=lambda row: (names.sort_name(row.name), row.name.istitle()))

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def staff_id(self) -> str:
        return next((row.staff_id for row in (self.listing, *self.signatures) if row and row.staff_id), "")

    @property
    def site(self) -> str:
        return next((row.site for row in (self.listing, *self.signatures) if row and row.site), "")

    @property
    def other_listed_name(self) -> str:
        """It shows up someone who has typed a colleague's number."""
        listed = self.listing.name if self.listing else self.name
        return "" if names.likeness(listed) == names.likeness(self.name) else listed

    @property
    def acknowledged(self) -> bool:
        return any(signature.acknowledged for signature in self.signatures)


@dataclass(frozen=True)
class Roll:
    """Of the whole organisation, a programme or a workshop. A person is known by the `person` of their rows."""

    member: Member
    programme: Programme | None = None
    workshop: Workshop | None = None
    site: str = ""

    @property
    def title(self) -> str:
        whole = str(self.workshop or self.programme or self.member.organisation)
        return f"{whole} · {self.site}" if self.site else whole

    @property
    def is_rehearsal(self) -> bool:
        return bool(self.workshop and self.workshop.rehearsal)

    @cached_property
    def is_proof(self) -> bool:
        """If not, its names are in no other list and get no certificate."""
        return self.workshop is None or _that_count(Workshop.objects.filter(pk=self.workshop.pk)).exists()

    @cached_property
    def periods(self) -> Periods:
        return Periods.of(self.member.organisation)

    @cached_property
    def has_staff_list(self) -> bool:
        return self._all_staff.exists()

    def counts(self) -> dict[str, int]:
        signed = self._entries.aggregate(
            took_part=Count("person", distinct=True),
            acknowledged=Count("person", distinct=True, filter=Q(acknowledged=True)),
        )
        listed = self._staff.aggregate(listed=Count("pk"), not_yet=Count("pk", filter=~self._has_signed))
        return signed | listed | {"due": self._due.values("person").distinct().count()}

    def keys(self, standing: Standing, search: str = "") -> QuerySet[Any, str]:
        """In the order of their names. Those who took part include those who are due again."""
        wanted = Q(sort_name__contains=names.sort_name(search)) | Q(staff_id__icontains=search) if search else Q()
        if standing == Standing.NOT_YET:
            missing = self._staff.filter(~self._has_signed, wanted)
            return missing.order_by("sort_name", "person").values_list("person", flat=True)
        entries = self._due if standing == Standing.DUE else self._entries
        found = entries.filter(wanted | Q(person__in=self._all_staff.filter(wanted).values("person")))
        people = (found if search else entries).values("person").annotate(last_name=Max("sort_name"))
        return people.order_by("last_name", "person").values_list("person", flat=True)

    def key_of(self, row_id: UUID) -> str | None:
        """Of the person with this entry, or this row of the staff list."""
        entries = Entry.objects.filter(workshop__in=Workshop.objects.open_to(self.member))
        row = entries.filter(pk=row_id).first() or self._all_staff.filter(pk=row_id).first()
        return row.person if row else None

    def people(self, keys: Collection[str]) -> list[Person]:
        described = self._described(Q(person__in=keys))
        return [described[key] for key in keys if key in described]

    def everyone(self) -> list[Person]:
        ours = self._described(self._has_signed | Q(person__in=self._staff.values("person")))
        return sorted(ours.values(), key=lambda person: (names.sort_name(person.name), person.staff_id))

    def _described(self, who: Q) -> dict[str, Person]:
        zone, today = ZoneInfo(self.member.organisation.time_zone), self.member.organisation.today()
        signed: dict[str, list[Signature]] = defaultdict(list)
        columns = ("id", "name", "staff_id", "acknowledged", "workshop", "workshop__title", "workshop__site")
        entries = self._entries.filter(who).annotate(held=_held()).order_by("-held", "workshop")
        for key, held, *row in entries.values_list("person", "held", *columns):
            signed[key].append(Signature._make([*row, held.astimezone(zone).date()]))
        staff = self._all_staff.filter(who).values_list("person", "id", "name", "staff_id", "site__name")
        listed = {key: Listing._make(row) for key, *row in staff}
        latest = dict(self._all_entries.filter(who).values_list("person").annotate(held=Max(_held())))
        people = {}
        for key in signed.keys() | listed.keys():
            due_on, standing = None, Standing.TOOK_PART if signed[key] else Standing.NOT_YET
            if self.periods.due_after and signed[key] and key in latest and (key in listed or not self.has_staff_list):
                due_on = months.months_after(latest[key].astimezone(zone).date(), self.periods.due_after)
                standing = Standing.DUE if due_on <= today else standing
            people[key] = Person(signed[key], listed.get(key), due_on, standing)
        return people

    @property
    def _all_entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(workshop__in=_that_count(Workshop.objects.open_to(self.member)))

    @property
    def _all_staff(self) -> QuerySet[StaffMember]:
        staff, limit = self.member.organisation.staff_list.all(), self.member.site_names
        return staff if limit is None else staff.filter(site__name__in=limit)

    @property
    def _entries(self) -> QuerySet[Entry]:
        if self.workshop:
            return self.workshop.register_entries.all()
        entries = self._all_entries.filter(workshop__programme=self.programme) if self.programme else self._all_entries
        if self.site:
            return entries.filter(Q(workshop__site=self.site) | Q(person__in=self._staff.values("person")))
        return entries

    @cached_property
    def _staff(self) -> QuerySet[StaffMember]:
        """Those who are expected: the people of its sites, or everyone if it names none."""
        if self.is_rehearsal:
            return self._all_staff.none()
        if site := self.workshop.site if self.workshop else self.site:
            return self._all_staff.filter(site__name=site)
        if self.programme and (sites := list(self.programme.sites.all())):
            return self._all_staff.filter(site__in=sites)
        return self._all_staff

    @property
    def _has_signed(self) -> Q:
        return Q(person__in=self._entries.values("person"))

    @property
    def _due(self) -> QuerySet[Entry]:
        """Any later workshop counts. Where there is a staff list, someone who is not on it has left."""
        if not self.periods.due_after or self.is_rehearsal:
            return self._entries.none()
        since = months.start_of_last(self.periods.due_after, self.member.organisation)
        recent = self._all_entries.alias(held=_held()).filter(held__gte=since)
        due = self._entries.alias(held=_held()).filter(held__lt=since).exclude(person__in=recent.values("person"))
        return due.filter(person__in=self._all_staff.values("person")) if self.has_staff_list else due


def _that_count(workshops: QuerySet[Workshop]) -> QuerySet[Workshop]:
    """Signing in a lobby is not yet taking part."""
    has_started = Exists(Table.objects.filter(workshop=OuterRef("pk")).exclude(phase=LOBBY))
    return workshops.filter(has_started | Q(play_ended_at__isnull=False), rehearsal=False)


def _held() -> Coalesce:
    """An entry has no time of its own. A workshop is dated by the end of its play, or by today until then."""
    return Coalesce("workshop__play_ended_at", "workshop__ended_at", Value(timezone.now()))
