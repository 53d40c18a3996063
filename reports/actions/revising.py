"""“Revise this clause”: an action that is made with one press, and that remembers the clause's words."""

from dataclasses import dataclass
from typing import cast

from django.db import transaction

from accounts.models import Member
from decks.cards.schema import Citation
from decks.models import Clause
from decks.policies.citing import Clauses
from reports.actions import lifecycle, origins
from reports.figures.clauses import CitedClause, ClauseGap
from reports.findings.clauses import figure_of
from reports.findings.sections import Figure
from reports.models import Action, ActionQuerySet, ActionStatus
from sessions.models import Workshop

LONGEST_NAME = 100


@dataclass(frozen=True)
class Standing:
    """Words that a card or an action quotes, beside the clause as it is today."""

    quoted: CitedClause
    today: Clause | None  # none if it has been deleted, or its policy is at another installation

    @property
    def is_reworded(self) -> bool:
        """A new number, or a policy's new title, revises nothing."""
        if self.today is None:
            return False
        return f"{self.today.heading} {self.today.text}".split() != "{heading} {text}".format_map(self.quoted).split()


@dataclass(frozen=True)
class ClauseRow(Standing):
    quoted: ClauseGap
    figure: Figure
    action: Action | None


def standing_of(action: Action) -> Standing | None:
    if not action.clause:
        return None
    return Standing(action.clause, Clauses(action.organisation).cited(action.clause))


def rows(member: Member, gaps: list[ClauseGap], actions: ActionQuerySet) -> list[ClauseRow]:
    """`actions` are those of the workshop, or of the programme itself."""
    today, made = Clauses(member.organisation), by_clause(actions.open_to(member))
    return [ClauseRow(gap, today.cited(cast(Citation, gap)), figure_of(gap), made.get(gap["id"])) for gap in gaps]


def by_clause(actions: ActionQuerySet) -> dict[str, Action]:
    """By the ID that the cards cite. The clause may since have been joined to another."""
    kept = actions.filter(origin__startswith="clause:").exclude(status=ActionStatus.DROPPED)
    return {action.origin.removeprefix("clause:"): action for action in kept}


@transaction.atomic
def revise(workshop: Workshop, member: Member, clause_id: str) -> Action:
    """A colleague may have pressed first. Then it is their action."""
    workshop.lock()
    if made := by_clause(Action.objects.filter(workshop=workshop)).get(clause_id):
        return made
    key = f"clause:{clause_id}"
    return lifecycle.create(workshop, member, first_plan(member, origins.find(workshop, key)), key)


def first_plan(member: Member, origin: origins.Origin) -> lifecycle.Plan:
    """Whoever pressed owns it, until they hand it on."""
    due = member.organisation.today() + lifecycle.USUAL_TIME
    return lifecycle.Plan(origin.title, due, member.user.name[:LONGEST_NAME], member.user.email)
