"""What the manager's home lists. Rehearsals are left out of all of it. Narrow each list with `open_to`."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import Member, Organisation
from reports.models import Action, ActionQuerySet, ActionStatus, Happening, HistoryEntry
from sessions.models import WorkshopQuerySet


def overdue(organisation: Organisation) -> ActionQuerySet:
    return all_actions(organisation).filter(status=ActionStatus.OPEN, due__lt=organisation.today())


def to_verify(organisation: Organisation) -> ActionQuerySet:
    return all_actions(organisation).filter(status=ActionStatus.DONE)


def unfinished(organisation: Organisation) -> ActionQuerySet:
    return all_actions(organisation).filter(status__in=[ActionStatus.OPEN, ActionStatus.DONE])


def ownerless(organisation: Organisation) -> ActionQuerySet:
    return all_actions(organisation).filter(status=ActionStatus.OPEN, owner_left=True)


def replies(member: Member) -> QuerySet[HistoryEntry]:
    """The latest on each unfinished action, newest first. It goes once the action is marked done or handed on."""
    later = HistoryEntry.objects.filter(
        action=OuterRef("action"), pk__gt=OuterRef("pk"), happening__in=[Happening.REPLIED, Happening.COMPLETED]
    )
    found = HistoryEntry.objects.filter(
        ~Exists(later),
        action__in=unfinished(member.organisation).open_to(member),
        happening=Happening.REPLIED,
        at__gte=F("action__assigned_at"),
    )
    return found.select_related("action__workshop", "action__programme", "action__site").order_by("-pk")


def progress(organisation: Organisation) -> WorkshopQuerySet:
    """Workshops whose play is over, the unfinished ones first."""
    played = organisation.workshops.filter(rehearsal=False).exclude(play_ended_at=None, ended_at=None)
    return played.annotate(
        agreed=Count("actions", filter=~Q(actions__status=ActionStatus.DROPPED)),
        verified=Count("actions", filter=Q(actions__status=ActionStatus.VERIFIED)),
        waiting=Count("actions", filter=Q(actions__status=ActionStatus.DONE)),
        overdue=Count("actions", filter=Q(actions__status=ActionStatus.OPEN, actions__due__lt=organisation.today())),
    ).order_by("followed_through", "-created_at")


def all_actions(organisation: Organisation) -> ActionQuerySet:
    return Action.objects.of(organisation).without_rehearsals().with_sources()
