"""What happens to a member's actions when they leave, or correct their name or address."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.directory.lookup import same_name
from accounts.members import membership
from accounts.models import Member, User
from reports.actions import lifecycle
from reports.actions.people import People
from reports.models import Action, ActionStatus, FormerOwner, Happening


def open_actions(member: Member) -> list[Action]:
    return [action for action in _addressed_to(member) if action.status == ActionStatus.OPEN]


@transaction.atomic
def remove_and_hand_on(member: Member, by: Member, owner_name: str, owner_email: str) -> list[Action]:
    """Returns the actions that were open. With no new owner given, they wait for one on Follow-up."""
    _lock_sources(member)
    actions = open_actions(member)
    membership.remove_member(member, by)
    for action in actions:
        action.refresh_from_db()
        if owner_name or owner_email:
            lifecycle.change(action, by, lifecycle.Plan(action.title, action.due, owner_name, owner_email))
    return actions


def on_leaving(member: Member, by: Member | None, **signal: Any) -> None:
    """Finished actions are marked too: their links open the evidence, and they may be sent back."""
    _lock_sources(member)
    for action in _addressed_to(member):
        action.owner_left = True
        action.save(update_fields=["owner_left"])
        if action.status in {ActionStatus.OPEN, ActionStatus.DONE}:
            action.history.create(happening=Happening.OWNER_LEFT, by=str(by or ""))
    _untold(member).filter(email=member.user.email).delete()


def on_corrected(member: Member, was: User, **signal: Any) -> None:
    """It is the same person, so their links keep working."""
    _lock_sources(member)
    user = member.user
    has_namesake = member.organisation.members.exclude(pk=member.pk).filter(user__name__iexact=was.name).exists()
    for action in _with_an_owner(member):
        by_address, by_name = action.owner_email == was.email, same_name(action.owner_name) == same_name(was.name)
        if by_address or (by_name and not action.owner_email and not has_namesake):
            name = user.name if by_name and was.name else action.owner_name
            owner = (name, user.email if by_address else "")
            if owner != (action.owner_name, action.owner_email):
                lifecycle.record_change(action, member)
                action.owner_name, action.owner_email = owner
                action.save(update_fields=["owner_name", "owner_email"])
    _untold(member).filter(email=was.email).update(email=user.email)


def _addressed_to(member: Member) -> list[Action]:
    people = People(member.organisation_id)
    return [action for action in _with_an_owner(member) if people.is_addressed_to(action, member)]


def _with_an_owner(member: Member) -> QuerySet[Action]:
    return Action.objects.of(member.organisation).filter(owner_left=False).with_sources()


def _untold(member: Member) -> QuerySet[FormerOwner]:
    return FormerOwner.objects.filter(entry__action__in=Action.objects.of(member.organisation))


def _lock_sources(member: Member) -> None:
    """As each step in an action's life locks its own."""
    list(member.organisation.programmes.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    list(member.organisation.workshops.select_for_update(no_key=True).order_by("pk").values_list("pk"))
