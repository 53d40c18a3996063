"""Head office's changes: one of which each site gets its own action, or the revision of a clause."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from statistics import mode
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Case, Min, When
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from accounts.models import Member, Site
from programmes.figures.changes import Progress, counts, progress_by_change
from programmes.figures.picture import Picture
from reports.actions import lifecycle, origins, revising
from reports.actions.lifecycle import Plan
from reports.models import Action, ActionQuerySet, ActionStatus, Happening
from sessions.models import Programme
from sessions.refusals import Conflict, Forbidden, Malformed


class Owner(NamedTuple):
    name: str = ""
    email: str = ""


@dataclass(frozen=True)
class CommonChange:
    """Its `progress` is that of all sites. Its `actions` are only those that the reader may see."""

    id: UUID
    actions: list[Action]
    progress: Progress
    lacking: list[Site]  # the programme's sites that have no copy, if the reader has no limit

    @property
    def title(self) -> str:
        return mode(action.title for action in self._current)

    @property
    def due(self) -> date:
        return mode(action.due for action in self._current)

    @property
    def open_actions(self) -> list[Action]:
        return [action for action in self.actions if action.status == ActionStatus.OPEN]

    @property
    def _current(self) -> list[Action]:
        """A site may reword its own copy, and a correction reaches only the open ones."""
        return self.open_actions or self.actions


@transaction.atomic
def set_for_every_site(
    programme: Programme, member: Member, title: str, due: date, owners: Mapping[str, Owner], came_from: str = ""
) -> list[Action]:
    """`owners` is by the site's name. `came_from` is the finding that called for the change, in words."""
    _require_head_office(member)
    programme.lock()
    sites, common_id = list(programme.sites.all()), uuid4()
    if not sites:
        raise Conflict("no_sites", _("This programme has no sites yet."))
    if ownerless := [site.name for site in sites if not any(owners.get(site.name, ()))]:
        raise Malformed("invalid", _("These sites need an owner: %(sites)s.") % {"sites": ", ".join(ownerless)})
    actions = [Action(programme=programme, site=site, common_id=common_id, origin_text=came_from) for site in sites]
    for action in actions:
        lifecycle.begin(action, member, Plan(title, due, *owners[action.site_name]))
    return actions


@transaction.atomic
def give_to_sites(programme: Programme, member: Member, common_id: UUID, owners: Mapping[str, Owner]) -> None:
    """For sites that joined later. A site that has the change already, or has no owner here, is left as it is."""
    _require_head_office(member)
    programme.lock()
    (change,) = common_changes(programme, member, [common_id])
    came_from = change.actions[0].origin_text
    for site in change.lacking:
        if any(owner := owners.get(site.name, Owner())):
            action = Action(programme=programme, site=site, common_id=common_id, origin_text=came_from)
            lifecycle.begin(action, member, Plan(change.title, change.due, *owner))


@transaction.atomic
def correct(programme: Programme, member: Member, common_id: UUID, title: str, due: date) -> None:
    """At each site where it is still open. A site keeps its own title or date unless that part is corrected."""
    _require_head_office(member)
    programme.lock()
    (change,) = common_changes(programme, member, [common_id])
    is_retitled, is_moved = title != change.title, due != change.due
    for action in change.open_actions:
        lifecycle.correct(action, member, title if is_retitled else action.title, due if is_moved else action.due)


@transaction.atomic
def revise_clause(picture: Picture, clause_id: str) -> Action:
    """One action, and not one for each site: all sites share the policy. A colleague may have made it already."""
    programme, member = picture.programme, picture.member
    _require_head_office(member)
    programme.lock()
    if made := revising.by_clause(revisions(programme)).get(clause_id):
        return made
    origin = origins.of_clause(member.organisation, picture.total.by_clause, clause_id)
    action = Action(programme=programme, origin=f"clause:{clause_id}", origin_text=origin.text, clause=origin.clause)
    lifecycle.begin(action, member, revising.first_plan(member, origin))
    return action


def revisions(programme: Programme) -> ActionQuerySet:
    return Action.objects.filter(programme=programme, site=None)


def common_ids(programme: Programme, member: Member) -> list[UUID]:
    """Of the changes that the member's sites have, the newest first."""
    copies = programme.actions.open_to(member).filter(history__happening=Happening.CREATED).values("common_id")
    newest_first = copies.alias(set_as=Min("history")).order_by("-set_as").values_list("common_id", flat=True)
    return list(filter(None, newest_first))


def common_changes(programme: Programme, member: Member, ids: list[UUID]) -> list[CommonChange]:
    copies, theirs = programme.actions.filter(common_id__in=ids), defaultdict(list)
    for action in copies.open_to(member).select_related("site").order_by(Lower("site__name")):
        theirs[action.common_id].append(action)
    progress = progress_by_change(programme)
    sites = list(programme.sites.all()) if member.site_names is None else []

    def lacking(actions: list[Action]) -> list[Site]:
        served = {action.site_id for action in actions}
        return [site for site in sites if site.pk not in served]

    return [CommonChange(pk, theirs[pk], progress[pk], lacking(theirs[pk])) for pk in ids if theirs[pk]]


def workshop_actions(programme: Programme, member: Member) -> ActionQuerySet:
    """The open ones first, so that what is overdue is at the top."""
    stage = Case(*(When(status=status, then=place) for place, status in enumerate(ActionStatus)))
    return _agreed_at_workshops(programme).open_to(member).with_sources().order_by(stage, "due", "pk")


def workshop_totals(programme: Programme) -> Progress:
    return Progress(**_agreed_at_workshops(programme).aggregate(**counts(programme)))


def _agreed_at_workshops(programme: Programme) -> ActionQuerySet:
    return Action.objects.filter(workshop__programme=programme).without_rehearsals()


def _require_head_office(member: Member) -> None:
    if member.site_names is not None:
        raise Forbidden("permission_denied", _("Only a member who works for every site can do this."))
