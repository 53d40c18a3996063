"""What a report holds, in its reader's language. The API answers with it, and its schema is made from these types."""

from typing import Any, Generic, TypedDict
from uuid import UUID

from reports.figures.clauses import ClauseGap
from reports.figures.pulses import ClosedPulse
from reports.figures.record import Card, Evaluations
from sessions.models import Mode, Status


class CardReference(TypedDict):
    key: str
    text: str | None


class AgreedItem(TypedDict):
    """`dots` is null if it got none, or too few people voted."""

    id: str
    text: str
    card: CardReference | None
    dots: int | None


class AgreedNote(AgreedItem):
    """Only approved notes are listed, the most voted first."""

    kind: str


class Proposal(TypedDict):
    title: str
    note: UUID | None
    conclusion: UUID | None


class Agreed(TypedDict):
    conclusions: list[AgreedItem]
    notes: list[AgreedNote]
    voters: int | None
    proposed_changes: list[Proposal]


class ListedAction(TypedDict):
    id: str
    workshop: str
    programme: str | None  # both null: only a change for every site has them
    site: str | None
    title: str
    owner_name: str
    owner_email: str
    status: str
    origin: str
    due: str
    overdue: bool
    needs_owner: bool


class ListedFinding(TypedDict):
    """Each bar has a `label`, a `count` and its total, `of`. `basis` says how many people the finding rests on."""

    key: str
    topic: str
    sentence: str
    detail: str
    bars: list[dict[str, Any]]
    basis: str


class Report(Agreed, Generic[Card]):
    """A game's own figures stand beside these."""

    status: Status
    mode: Mode
    people: int
    minimum_group: int
    cards: list[Card]
    clauses: list[ClauseGap]
    evaluations: Evaluations
    summary: str
    actions: list[ListedAction]
    pulses: list[ClosedPulse]
    findings: list[ListedFinding]
