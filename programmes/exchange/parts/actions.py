"""Actions in a file. Two copies of one are merged: the history gets every entry of both, and gives the status."""

from collections.abc import Iterator
from copy import copy
from pathlib import PureWindowsPath
from typing import Any
from uuid import UUID, uuid5

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.write_lock import transactions
from programmes.exchange import ledger, shapes
from programmes.exchange.parts import sites
from programmes.exchange.transfer import Incoming, Outgoing, State, Transfer
from reports.actions import handover, lifecycle
from reports.models import Action, ActionStatus, EvidenceFile, Happening, HistoryEntry, standing_after
from sessions.models import Workshop

PARTS = ("title", "due", "owner")
SAME_IN_THE_FILE = ("rank", "place", "at", "by", "recorded_by", "checked_on", "text", "link", "withdraws")


def pack(outgoing: Outgoing, action: Action) -> shapes.Action:
    row, parts = outgoing.shelf("action").of_local(action.pk), _parts(action)
    history = _ranked(outgoing, action)
    if outgoing.with_evidence and any(entry.file_name for entry in history):
        outgoing.attachments.append(_evidence_of(history))
    return shapes.Action(
        id=row.global_id,
        revisions=ledger.notice(row, parts),
        **parts,
        origin=_packed_origin(outgoing, action),
        origin_text=action.origin_text,
        history=[_packed_entry(entry) for entry in history],
        clause=action.clause and shapes.converter.structure(action.clause, shapes.Clause),
    )


def _evidence_of(history: list[HistoryEntry]) -> Iterator[tuple[str, bytes]]:
    for entry in HistoryEntry.objects.filter(pk__in=[each.pk for each in history], file__isnull=False):
        yield f"evidence/{entry.global_id}", entry.file_content()


def pack_of_sites(outgoing: Outgoing, actions: QuerySet[Action]) -> list[shapes.SiteAction]:
    return [
        shapes.SiteAction(
            outgoing.shelf("programme").global_id(action.programme_id),
            sites.packed(outgoing, action.site_name) if action.site else None,
            action.common_id,
            pack(outgoing, action),
        )
        for action in transactions.in_turns(actions.select_related("site"))
        if action.programme_id
    ]


def take_of_workshop(incoming: Incoming, workshop: Workshop, given: shapes.Action) -> None:
    origin = _local_origin(incoming, workshop, given.origin)
    note = workshop.notes.filter(pk=origin.removeprefix("note:")).first() if origin.startswith("note:") else None
    _take(incoming, given, workshop.actions.all(), Action(workshop=workshop, origin=origin, note=note))


def take_of_site(incoming: Incoming, given: shapes.SiteAction) -> None:
    programme = incoming.organisation.programmes.filter(pk=incoming.shelf("programme").local_id(given.programme))
    local_id = incoming.shelf("action").local_id(given.action.id)
    here = Action.objects.filter(programme__in=programme, pk=local_id).first()
    if not (incoming.may_see(here.site_name) if here else sites.is_within_reach(incoming, given.site)):
        incoming.leave_out_of_reach(_("Action"))
    elif not (found := programme.first()):
        incoming.tell(State.LEFT_OUT, _("Action"), given.action.title, _("Its programme is not here."))
    elif given.site is None:
        shapes.require(given.action.clause and not given.common_id)
        _take(incoming, given.action, found.actions.all(), Action(programme=found, origin=given.action.origin))
    else:
        shapes.require(given.common_id)
        site = here.site if here else sites.found_or_added(incoming, given.site.id, given.site.name)
        twin = found.actions.filter(site=site, common_id=given.common_id).first()
        if twin and not here and not incoming.shelf("action").known(given.action.id):
            incoming.shelf("action").link(given.action.id, twin.pk)  # both places gave the change to this site
        _take(
            incoming, given.action, found.actions.all(), Action(programme=found, site=site, common_id=given.common_id)
        )


def _take(incoming: Incoming, given: shapes.Action, ours: QuerySet[Action], blank: Action) -> None:
    """Its workshop or programme must be locked."""
    row = incoming.shelf("action").of_global(given.id, ours)
    action = ours.filter(pk=row.local_id).first() or blank
    if is_new := action is blank:
        action.pk, action.origin_text = row.local_id, given.origin_text
        action.clause = shapes.converter.unstructure(given.clause)
        taken = {name: given.revisions[name] for name in PARTS}
    else:
        ledger.notice(row, _parts(action))
        taken = ledger.newer_parts(row, given.revisions, PARTS)
    before = copy(action)
    _take_plan(action, given, taken)
    action.save(force_insert=is_new)
    ledger.took(row, taken, _parts(action))
    added = _take_history(incoming, action, given.history)
    if added:
        _follow_history(action, added)
    if not is_new:
        _release_owner(before, action, added)
    got_evidence = _take_evidence(incoming, action)
    state = State.of(is_new=is_new, is_changed=added or got_evidence or _parts(before) != _parts(action))
    incoming.tell(state, _("Action"), action.title, "" if state == State.UNCHANGED else action.get_status_display())


def _parts(action: Action) -> dict[str, Any]:
    owner = shapes.Owner(action.owner_name, action.owner_email, action.assigned_at, action.owner_left)
    return {"title": action.title, "due": action.due, "owner": owner}


def _take_plan(action: Action, given: shapes.Action, taken: dict[str, int]) -> None:
    if "title" in taken:
        action.title = given.title
    if "due" in taken:
        action.due = given.due
    if "owner" in taken:
        owner, now = given.owner, timezone.now()
        # A time in the future would hide all later replies. It must not renew the link of the same owner either.
        if owner.assigned_at <= now or (owner.name, owner.email) != (action.owner_name, action.owner_email):
            action.assigned_at = min(owner.assigned_at, now)
        action.owner_name, action.owner_email, action.owner_left = owner.name, owner.email, owner.has_left


def _ranked(transfer: Transfer, action: Action) -> list[HistoryEntry]:
    """Its history. What has been added here since the last file is fixed behind all that was known by then."""
    history = list(action.history.all())
    for index, entry in enumerate(history):
        if entry.global_id is None:
            entry.global_id = uuid5(action.pk, f"{entry.pk} {entry.at.timestamp()}")  # the same after a restore
            entry.rank = (history[index - 1].rank or 0) + 1 if index else 1
            entry.place = transfer.organisation.place
            if entry.happening == Happening.CHECK_WITHDRAWN and (check := standing_after(history[:index]).check):
                entry.withdraws = check.global_id
            entry.save(update_fields=["global_id", "rank", "place", "withdraws"])
    return history


def _packed_entry(entry: HistoryEntry) -> shapes.Entry:
    assert entry.global_id
    same = {name: getattr(entry, name) for name in SAME_IN_THE_FILE}
    return shapes.Entry(id=entry.global_id, happening=Happening(entry.happening), file_name=entry.file_name, **same)


def _take_history(incoming: Incoming, action: Action, given: list[shapes.Entry]) -> list[HistoryEntry]:
    known = {entry.global_id for entry in _ranked(incoming, action)}
    return [
        action.history.create(
            global_id=entry.id,
            happening=entry.happening,
            file_name="".join(filter(str.isprintable, PureWindowsPath(entry.file_name).name)),
            **{name: getattr(entry, name) for name in SAME_IN_THE_FILE},
        )
        for entry in {entry.id: entry for entry in given if entry.id not in known}.values()
    ]


def _follow_history(action: Action, added: list[HistoryEntry]) -> None:
    action.status = standing_after(action.history.all()).status
    if action.status == ActionStatus.OPEN or any(entry.happening == Happening.COMPLETED for entry in added):
        action.completed_by = None
    if action.status != ActionStatus.OPEN:
        action.completed_by = lifecycle.completer(action)  # who has an account here too must not verify it
    action.save(update_fields=["status", "completed_by"])


def _release_owner(before: Action, action: Action, added: list[HistoryEntry]) -> None:
    """Someone who was reminded of it from here must hear that it is no longer theirs."""
    last = {entry.happening: entry for entry in added}
    if before.status not in {ActionStatus.OPEN, ActionStatus.DONE}:
        return
    if action.status == ActionStatus.DROPPED and Happening.DROPPED in last:
        handover.release_owner(before, last[Happening.DROPPED])
    elif before.assigned_at != action.assigned_at and Happening.CHANGED in last:
        handover.release_owner(before, last[Happening.CHANGED])
        handover.take_back_release(action)


def _take_evidence(incoming: Incoming, action: Action) -> bool:
    got_any = False
    for entry in transactions.in_turns(action.history.filter(file=None).exclude(file_name="")):
        if content := incoming.reader.read(f"evidence/{entry.global_id}", lifecycle.LARGEST_FILE):
            EvidenceFile.objects.create(entry=entry, content=content)
            got_any = True
    return got_any


def _packed_origin(outgoing: Outgoing, action: Action) -> str:
    """A change that was said aloud has only a local key, so it goes by its words."""
    kind, _colon, key = action.origin.partition(":")
    if action.workshop and kind in {"note", "conclusion"}:
        return f"{kind}:{outgoing.shelf('said', action.workshop).global_id(UUID(key))}"
    if action.workshop and kind == "change":
        return next((name for name, local in _spoken(action.workshop).items() if local == action.origin), "")
    return action.origin


def _local_origin(incoming: Incoming, workshop: Workshop, origin: str) -> str:
    kind, _colon, key = origin.partition(":")
    if kind in {"note", "conclusion"}:
        ours = workshop.notes.all() if kind == "note" else workshop.conclusions.all()
        return f"{kind}:{incoming.shelf('said', workshop).of_global(UUID(key), ours).local_id}"
    return _spoken(workshop).get(origin, "") if kind == "change" else origin


def _spoken(workshop: Workshop) -> dict[str, str]:
    changes = workshop.proposed_changes.filter(note=None, conclusion=None)
    return {f"change:{ledger.digest_of(change.title)[:16]}": f"change:{change.pk}" for change in changes}
