"""The members who follow an action up."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.directory.lookup import same_name
from accounts.models import Member, MemberRole, Organisation
from reports.actions.lifecycle import may_verify
from reports.actions.people import People, names_of
from reports.models import Action


def members_of(organisation: Organisation) -> QuerySet[Member]:
    return organisation.members.select_related("user").prefetch_related("sites")


def checkers(action: Action, members: list[Member], people: People) -> list[Member]:
    """The managers who could verify it, or else the organisation's owners who could."""
    able = [member for member in members if may_verify(action, member, people)]
    return [member for member in able if member.role == MemberRole.MANAGER] or able


def game_master(members: Iterable[Member], creator: str) -> Member | None:
    """The one who created the action, or else the longest serving."""
    return min(
        (member for member in members if member.is_game_master),
        key=lambda member: (same_name(creator) not in names_of(member.user), member.is_owner, member.joined_at),
        default=None,
    )
