"""A workshop's actions as a whole: for its report, its sheet, its players and the next workshop."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import links
from accounts.models import Site
from reports.actions import completion, origins
from reports.debrief import proposals
from reports.models import Action, ActionQuerySet, ActionStatus
from sessions.models import Workshop


@dataclass(frozen=True)
class ActionList:
    kept: list[Action]
    dropped: list[Action]
    proposed: dict[str, str]  # by origin, the titles of the room's changes that are no action yet

    @property
    def verified(self) -> int:
        return sum(action.status == ActionStatus.VERIFIED for action in self.kept)

    def action_from(self, finding: str) -> Action | None:
        return next((action for action in self.kept if action.origin == f"finding:{finding}"), None)


def of_workshop(workshop: Workshop) -> ActionList:
    return of_loaded(workshop, list(workshop.actions.prefetch_related("history")))


def of_loaded(workshop: Workshop, actions: list[Action]) -> ActionList:
    taken_up = {action.origin for action in actions}
    titles = {origins.key_of(change): change.title for change in proposals.shown(workshop)}
    return ActionList(
        kept=[action for action in actions if action.status != ActionStatus.DROPPED],
        dropped=[action for action in actions if action.status == ActionStatus.DROPPED],
        proposed={origin: title for origin, title in titles.items() if origin not in taken_up},
    )


def of_its_programme(workshop: Workshop) -> ActionQuerySet:
    """Its site's copies of the changes that its programme set for every site."""
    if workshop.programme_id is None:
        return Action.objects.none()
    at_its_site = Action.objects.filter(programme=workshop.programme_id, site__name=workshop.site)
    return at_its_site.exclude(status=ActionStatus.DROPPED)


def left_from_before(workshop: Workshop) -> ActionQuerySet:
    others = workshop.organisation.workshops.filter(rehearsal=False, ended_at__isnull=False).exclude(pk=workshop.pk)
    set_for_its_site = Q(site__organisation=workshop.organisation, site__name=workshop.site)
    unfinished = Action.objects.filter(status__in=[ActionStatus.OPEN, ActionStatus.DONE])
    return unfinished.filter(Q(workshop__in=others) | set_for_its_site).with_sources()


def uses_of_site(site: Site, **signal: Any) -> list[str]:
    """A site keeps its actions when it leaves their programme."""
    return [_("actions")] if site.actions.exists() else []


def players_link(workshop: Workshop) -> str | None:
    """None on a laptop, whose address would not open for them."""
    if not (settings.PUBLIC_URL and workshop.ended_at):
        return None
    return links.absolute(reverse("agreed", args=[completion.follow_up_of(workshop).players_key]))
