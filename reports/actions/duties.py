"""Which actions wait for one member."""

from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import Member
from reports.actions import lifecycle
from reports.actions.people import People
from reports.models import Action, ActionStatus


@dataclass(frozen=True)
class Duties:
    to_do: list[Action]
    to_check: list[Action]

    @property
    def actions(self) -> list[Action]:
        """Their own late work comes first, and work that is not yet due last."""
        return sorted([*self.to_check, *self.to_do], key=lambda action: not action.is_overdue)


def duties_of(member: Member, actions: Iterable[Action]) -> Duties:
    people, duties = People(member.organisation_id), Duties([], [])
    for action in actions:
        if action.status == ActionStatus.DONE and lifecycle.may_verify(action, member, people):
            duties.to_check.append(action)
        elif action.status == ActionStatus.OPEN and not action.owner_left and _is_theirs(action, member, people):
            duties.to_do.append(action)
    return duties


def _is_theirs(action: Action, member: Member, people: People) -> bool:
    return people.owns(action, member) and people.is_addressed_to(action, member)  # the quicker test first
