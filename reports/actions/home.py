"""What the manager's home lists. Rehearsals are left out of all of it."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import Organisation
from reports.models import Action, ActionStatus, Happening, HistoryEntry
from sessions.models import Workshop


def overdue(organisation: Organisation) -> QuerySet[Action]:
    return all_actions(organisation).filter(status=ActionStatus.OPEN, due__lt=organisation.today())


def to_verify(organisation: Organisation) -> QuerySet[Action]:
    return all_actions(organisation).filter(status=ActionStatus.DONE)


def unfinished(organisation: Organisation) -> QuerySet[Action]:
    return all_actions(organisation).filter(status__in=[ActionStatus.OPEN, ActionStatus.DONE])


def ownerless(organisation: Organisation) -> QuerySet[Action]:
    return all_actions(organisation).filter(status=ActionStatus.OPEN, owner_left=True)


def replies(organisation: Organisation) -> QuerySet[HistoryEntry]:
    """The latest on each unfinished action, newest first. It goes once the action is marked done or handed on."""
    later = HistoryEntry.objects.filter(
        action=OuterRef("action"), pk__gt=OuterRef("pk"), happening__in=[Happening.REPLIED, Happening.COMPLETED]
    )
    found = HistoryEntry.objects.filter(
        ~Exists(later),
        action__in=unfinished(organisation),
        happening=Happening.REPLIED,
        at__gte=F("action__assigned_at"),
    )
    return found.select_related("action__workshop").order_by("-pk")


def progress(organisation: Organisation) -> QuerySet[Workshop]:
    """Workshops whose play is over, the unfinished ones first."""
    played = organisation.workshops.filter(rehearsal=False).exclude(play_ended_at=None, ended_at=None)
    return played.annotate(
        agreed=Count("actions", filter=~Q(actions__status=ActionStatus.DROPPED)),
        verified=Count("actions", filter=Q(actions__status=ActionStatus.VERIFIED)),
        waiting=Count("actions", filter=Q(actions__status=ActionStatus.DONE)),
        overdue=Count("actions", filter=Q(actions__status=ActionStatus.OPEN, actions__due__lt=organisation.today())),
    ).order_by("followed_through", "-created_at")


def all_actions(organisation: Organisation) -> QuerySet[Action]:
    actions = Action.objects.filter(workshop__organisation=organisation, workshop__rehearsal=False)
    return actions.select_related("workshop")
