"""What has changed here since it was last put into a results file."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from programmes.exchange.ledger import digest_of
from programmes.exchange.transfer import Transfer
from register.models import Entry
from reports.models import Action, Conclusion, EvidenceFile, HistoryEntry, ProposedChange, Pulse, PulseStatus, Vote
from sessions.models import Note, NoteStatus, Workshop

RESULTS, EVIDENCE, REGISTER = "results", "evidence", "register"


@dataclass(frozen=True)
class Parcel:
    """An ended workshop with its actions, or one of a programme's own actions."""

    thing: Workshop | Action
    digests: dict[str, str]  # of each part that has anything in it
    sent: dict[str, str]

    @property
    def kind(self) -> str:
        return "workshop" if isinstance(self.thing, Workshop) else "action"

    @property
    def is_new(self) -> bool:
        return RESULTS not in self.sent

    @property
    def is_changed(self) -> bool:
        """A register need not be sent. But once it has been, its erasures must follow."""
        return self._differs(RESULTS) or (REGISTER in self.sent and self._differs(REGISTER))

    @property
    def lacks_evidence(self) -> bool:
        return self._differs(EVIDENCE)

    @property
    def is_unsent(self) -> bool:
        return self.is_changed or self.lacks_evidence

    def _differs(self, part: str) -> bool:
        return self.digests.get(part) != self.sent.get(part)


def parcels(transfer: Transfer) -> list[Parcel]:
    """All that its member may send, in a few queries however many there are."""
    workshops = transfer.organisation.workshops.filter(rehearsal=False, ended_at__isnull=False)
    actions = Action.objects.of(transfer.organisation)
    if transfer.by:
        workshops, actions = workshops.open_to(transfer.by), actions.open_to(transfer.by)
    facts: dict[UUID, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for part, rows in _facts(workshops, actions):
        for owner, *values in rows:
            facts[owner][part].append(repr(values))
    things: dict[str, list[Any]] = {"workshop": list(workshops), "action": list(actions.filter(workshop=None))}
    sent = {row.local_id: row.sent for kind in things for row in transfer.shelf(kind)}
    return [
        Parcel(thing, {part: digest_of(sorted(rows)) for part, rows in facts[thing.pk].items()}, sent.get(thing.pk, {}))
        for thing in things["workshop"] + things["action"]
    ]


def mark_sent(transfer: Transfer, parcel: Parcel, parts: set[str]) -> None:
    row = transfer.shelf(parcel.kind).of_local(parcel.thing.pk)
    row.sent = {part: digest for part, digest in row.sent.items() if part not in parts}
    row.sent |= {part: digest for part, digest in parcel.digests.items() if part in parts}
    row.save(update_fields=["sent"])


def mark_what_came(transfer: Transfer, before: list[Parcel]) -> None:
    """After a kit: what head office sent need not go back to it."""
    earlier = {parcel.thing: parcel for parcel in before}
    for parcel in parcels(transfer):
        was = earlier.get(parcel.thing)
        if was is None or was.digests != parcel.digests:
            waits = {RESULTS: was and was.is_changed, EVIDENCE: was and was.lacks_evidence}
            waits[REGISTER] = waits[RESULTS] or REGISTER not in parcel.sent
            mark_sent(transfer, parcel, {part for part, is_waiting in waits.items() if not is_waiting})


def _facts(workshops: QuerySet[Workshop], actions: QuerySet[Action]) -> list[tuple[str, Any]]:
    """Each row begins with its parcel's ID."""
    details = ("title", "site", "programme", "results__revision", "results__is_outdated")
    notes = Note.objects.filter(workshop__in=workshops, status=NoteStatus.APPROVED)
    history = HistoryEntry.objects.filter(action__in=actions)
    files = EvidenceFile.objects.filter(entry__action__in=actions)
    return [
        (RESULTS, workshops.values_list("pk", *details)),
        (RESULTS, workshops.filter(follow_up__summary__gt="").values_list("pk", "follow_up__summary")),
        (RESULTS, workshops.filter(follow_up__closed_with_no_actions=True).values_list("pk")),
        (RESULTS, workshops.filter(debrief__vote=Vote.CLOSED).values_list("pk", "debrief__vote")),
        (RESULTS, Conclusion.objects.filter(workshop__in=workshops).values_list("workshop", "text")),
        (RESULTS, ProposedChange.objects.filter(workshop__in=workshops).values_list("workshop", "title")),
        (RESULTS, notes.values_list("workshop", "pk", "text")),
        (
            RESULTS,
            Pulse.objects.filter(workshop__in=workshops, status=PulseStatus.CLOSED).values_list("workshop", "day"),
        ),
        (RESULTS, history.values_list(Coalesce("action__workshop", "action"), "pk")),
        (EVIDENCE, files.values_list(Coalesce("entry__action__workshop", "entry__action"), "pk")),
        (REGISTER, Entry.objects.filter(workshop__in=workshops).values_list("workshop", "pk", "acknowledged")),
    ]
