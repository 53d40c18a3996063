"""What has changed here since it was last put into a results file."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.write_lock import transactions
from programmes.exchange.ledger import digest_of
from programmes.exchange.transfer import Transfer
from programmes.models import Travelled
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
        return _is_changed(self.digests, self.sent)

    @property
    def lacks_evidence(self) -> bool:
        return self.digests.get(EVIDENCE) != self.sent.get(EVIDENCE)

    @property
    def is_unsent(self) -> bool:
        return self.is_changed or self.lacks_evidence


def parcels(transfer: Transfer, only: Collection[UUID] | None = None) -> list[Parcel]:
    """All that its member may send, in a few queries however many there are."""
    workshops, actions = _sendable(transfer, only)
    digests, sent = _digests(_facts(workshops, actions)), _sent(transfer, only)
    things: list[Workshop | Action] = [*workshops, *actions.filter(workshop=None).select_related("site")]
    return [Parcel(thing, digests[thing.pk], sent.get(thing.pk, {})) for thing in things]


def count_changed(transfer: Transfer, only: Collection[UUID] | None = None) -> int:
    """Of the parcels that are `is_changed`. It is for a reminder on busy pages, so it compares only what was sent."""
    workshops, actions = _sendable(transfer, only)
    sent = _sent(transfer, only)
    ids = {*workshops.values_list("pk", flat=True), *actions.filter(workshop=None).values_list("pk", flat=True)}
    compared = {each for each in ids if RESULTS in sent.get(each, {})}
    if not compared:
        return len(ids)
    with_register = [each for each in compared if REGISTER in sent[each]]
    facts = _facts(*_sendable(transfer, compared))
    wanted = [(part, rows) for part, rows in facts if part == RESULTS]
    wanted += [(part, rows.filter(workshop__in=with_register)) for part, rows in facts if part == REGISTER]
    digests = _digests(wanted)
    return len(ids - compared) + sum(_is_changed(digests[each], sent[each]) for each in compared)


def _is_changed(digests: dict[str, str], sent: dict[str, str]) -> bool:
    """A register need not be sent. But once it has been, its erasures must follow."""
    return any(digests.get(part) != sent.get(part) for part in {RESULTS} | ({REGISTER} & sent.keys()))


def _sendable(transfer: Transfer, only: Collection[UUID] | None) -> tuple[QuerySet[Workshop], QuerySet[Action]]:
    workshops = transfer.organisation.workshops.filter(rehearsal=False, ended_at__isnull=False)
    actions = Action.objects.of(transfer.organisation)
    if transfer.by:
        workshops, actions = workshops.open_to(transfer.by), actions.open_to(transfer.by)
    if only is None:
        return workshops, actions
    return workshops.filter(pk__in=only), actions.filter(Q(workshop__in=only) | Q(pk__in=only))


def _sent(transfer: Transfer, only: Collection[UUID] | None) -> dict[UUID, dict[str, str]]:
    rows = Travelled.objects.filter(organisation=transfer.organisation, kind__in=["workshop", "action"]).exclude(
        sent={}
    )
    return dict((rows if only is None else rows.filter(local_id__in=only)).values_list("local_id", "sent"))


def _digests(facts: list[tuple[str, Any]]) -> dict[UUID, dict[str, str]]:
    found: dict[tuple[UUID, str], list[str]] = defaultdict(list)
    for part, rows in facts:
        for owner, *values in rows:
            found[owner, part].append(repr(values))
    digests: dict[UUID, dict[str, str]] = defaultdict(dict)
    for (owner, part), values in found.items():
        digests[owner][part] = digest_of(sorted(values))
    return digests


def mark_sent(transfer: Transfer, parcel: Parcel, parts: set[str]) -> None:
    row = transfer.shelf(parcel.kind).of_local(parcel.thing.pk)
    row.sent = {part: digest for part, digest in row.sent.items() if part not in parts}
    row.sent |= {part: digest for part, digest in parcel.digests.items() if part in parts}
    row.save(update_fields=["sent"])


def mark_what_came(transfer: Transfer, before: list[Parcel]) -> None:
    """After a kit: what head office sent need not go back to it."""
    earlier = {parcel.thing: parcel for parcel in before}
    for parcel in transactions.in_turns(parcels(transfer)):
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
