"""How far a programme's actions have got: those for every site, and those of its workshops."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Q
from django.db.models.functions import Coalesce

from reports.models import Action, ActionQuerySet, ActionStatus
from sessions.models import Programme


@dataclass(frozen=True)
class Progress:
    planned: int = 0  # not those that were dropped
    verified: int = 0
    overdue: int = 0
    dropped: int = 0

    def __add__(self, other: "Progress") -> "Progress":
        return Progress(*(count + getattr(other, name) for name, count in vars(self).items()))


def actions_of(programme: Programme) -> ActionQuerySet:
    of_its_workshops = Q(workshop__in=programme.workshops.filter(rehearsal=False))
    return Action.objects.filter(Q(programme=programme) | of_its_workshops)


def counts(programme: Programme) -> dict[str, Count]:
    """The fields of `Progress`, for a query on the programme's actions."""
    return {
        "planned": Count("pk", filter=~Q(status=ActionStatus.DROPPED)),
        "verified": Count("pk", filter=Q(status=ActionStatus.VERIFIED)),
        "overdue": Count("pk", filter=Q(status=ActionStatus.OPEN, due__lt=programme.organisation.today())),
        "dropped": Count("pk", filter=Q(status=ActionStatus.DROPPED)),
    }


def progress_by_site(programme: Programme) -> dict[str | None, Progress]:
    """None stands for the programme's own actions, which revise clauses."""
    rows = actions_of(programme).values(at=Coalesce("site__name", "workshop__site")).annotate(**counts(programme))
    return {row.pop("at"): Progress(**row) for row in rows.order_by()}


def progress_by_change(programme: Programme) -> dict[UUID, Progress]:
    """Of those that are set for every site."""
    rows = programme.actions.exclude(common_id=None).values("common_id").annotate(**counts(programme))
    return {row.pop("common_id"): Progress(**row) for row in rows.order_by()}
