"""What a workshop's report has beside its record: approved notes, conclusions, the dot vote and closed pulses."""

from typing import Any
from uuid import UUID

from accounts.write_lock import transactions
from programmes.exchange import ledger, shapes
from programmes.exchange.ledger import Shelf
from programmes.exchange.shapes import require
from programmes.exchange.transfer import Incoming, Outgoing, Transfer
from reports.debrief import dot_vote, notes, proposals
from reports.figures.cards import recorded
from reports.figures.pulses import noticed_options
from reports.models import Conclusion, Debrief, ProposedChange, PulseStatus, Vote
from sessions.models import Note, NoteKind, NoteStatus, Workshop


def pack_debrief(outgoing: Outgoing, workshop: Workshop) -> shapes.Debrief:
    items, said = dot_vote.items_of(workshop), said_in(outgoing, workshop)
    debrief = Debrief.objects.filter(workshop=workshop).first()
    result = debrief and dot_vote.result(debrief)
    cards = sorted({item.card for item in items if item.card}, key=lambda card: card.number)
    return shapes.Debrief(
        cards=[(card.number, outgoing.wording_id(dict(recorded(card)))) for card in cards],
        conclusions=[
            shapes.Conclusion(said.global_id(item.pk), item.text, item.card.number if item.card else None)
            for item in items
            if isinstance(item, Conclusion)
        ],
        proposals=[_packed_proposal(said, change) for change in proposals.shown(workshop).select_related("note")],
        vote=shapes.Vote([(said.global_id(item.pk), dots) for item, dots in result.ranking], result.voters)
        if result
        else None,
    )


def said_in(transfer: Transfer, workshop: Workshop) -> Shelf:
    """Its notes and conclusions. Only a note has an era."""
    return transfer.shelf("said", workshop)


def _packed_proposal(said: Shelf, change: ProposedChange) -> shapes.Proposal:
    """A title that only copies its note must not carry words which have since been taken out of that note."""
    is_copied = change.note and change.title == proposals.as_title(change.note.text)
    sources = (source and said.global_id(source) for source in (change.note_id, change.conclusion_id))
    return shapes.Proposal(None if is_copied else change.title, *sources)


def take_cards(incoming: Incoming, workshop: Workshop, given: shapes.Debrief) -> None:
    workshop.cards.exclude(number__in=[number for number, _wording in given.cards]).delete()
    for number, wording in transactions.in_turns(given.cards):
        workshop.cards.update_or_create(number=number, defaults={"content": incoming.wording(wording)})


def take_debrief(incoming: Incoming, workshop: Workshop, given: shapes.Debrief) -> None:
    """After its cards and notes."""
    said = said_in(incoming, workshop)

    def local(global_id: UUID) -> UUID:
        return said.of_global(global_id).local_id

    workshop.conclusions.exclude(pk__in=[local(each.id) for each in given.conclusions]).delete()
    for each in transactions.in_turns(given.conclusions):
        card = workshop.cards.filter(number=each.card).first() if each.card is not None else None
        workshop.conclusions.update_or_create(pk=local(each.id), defaults={"text": each.text, "card": card})
    proposed = []
    for proposal in transactions.in_turns(given.proposals):
        note = workshop.notes.filter(pk=local(proposal.note)).first() if proposal.note else None
        if note or not proposal.note:  # or it has been withheld here
            conclusion = workshop.conclusions.get(pk=local(proposal.conclusion)) if proposal.conclusion else None
            title = {"title": proposal.title or (proposals.as_title(note.text) if note else "")}
            source: dict[str, Any] = {"note": note, "conclusion": conclusion, **({} if note or conclusion else title)}
            proposed.append(workshop.proposed_changes.update_or_create(**source, defaults=title)[0].pk)
    workshop.proposed_changes.exclude(pk__in=proposed).delete()
    if vote := given.vote:
        require(vote.voters is None or vote.voters >= workshop.minimum_group)
        require(all(bool(dots) == bool(vote.voters) for _item, dots in vote.ranking))
        # With too few voters there is only a ranking. These numbers keep its order, and are never shown.
        dots = {str(local(item)): n or len(vote.ranking) - place for place, (item, n) in enumerate(vote.ranking)}
        closed = {"card_numbers": [], "vote": Vote.CLOSED, "dots": dots, "voters_elsewhere": vote.voters or 0}
        Debrief.objects.update_or_create(workshop=workshop, defaults=closed)


def pack_notes(outgoing: Outgoing, workshop: Workshop) -> tuple[list[shapes.Note], list[shapes.Withheld]]:
    said, packed = said_in(outgoing, workshop), []
    for note in transactions.in_turns(_notice_notes(said, workshop)):
        row, card = said.of_local(note.pk), note.card.number if note.card else None
        revisions = ledger.notice(row, {"text": note.text})
        packed.append(shapes.Note(row.global_id, row.era, revisions, note.text, NoteKind(note.kind), card))
    return packed, [shapes.Withheld(row.global_id, row.era) for row in said if row.is_gone]


def take_notes(incoming: Incoming, workshop: Workshop, given: shapes.Workshop) -> bool:
    """Each withholding, and each approval after one, begins a later era. But no file undoes a withholding made here."""
    said, is_changed = said_in(incoming, workshop), False
    here = {note.pk: note for note in _notice_notes(said, workshop)}
    for withheld in transactions.in_turns(given.withheld_notes):
        require(withheld.era % 2 == 0)
        row = said.of_global(withheld.id, workshop.notes.all())
        if withheld.era > row.era:
            ledger.set_era(row, withheld.era, removed_here=row.removed_here)
            if note := here.pop(row.local_id, None):
                _take_back(workshop, note)
                is_changed = True
    for each in transactions.in_turns(given.notes):
        require(each.era % 2 == 1)
        row = said.of_global(each.id, workshop.notes.all())
        if note := here.get(row.local_id):
            ledger.notice(row, {"text": note.text})
        if each.era < row.era:
            continue
        if row.removed_here:
            ledger.set_era(row, each.era + 1, removed_here=True)
            continue
        taken = ledger.newer_parts(row, each.revisions, ("text",))
        if note is None or (taken and note.text != each.text):
            _approve(workshop, row.local_id, each)
            taken, is_changed = {"text": each.revisions["text"]}, True
        ledger.took(row, taken, {"text": each.text})
        ledger.set_era(row, each.era)
    return is_changed


def _notice_notes(said: Shelf, workshop: Workshop) -> list[Note]:
    approved = {note.pk: note for note in notes.approved(workshop)}
    for row in map(said.of_local, transactions.in_turns(approved)):
        if not row.is_there:
            ledger.set_era(row, row.era + 1)
    for row in said:
        if row.is_there and row.local_id not in approved:
            ledger.set_era(row, row.era + 1, removed_here=True)
    return list(approved.values())


def _take_back(workshop: Workshop, note: Note) -> None:
    """Where it was written, its game master can still read it. Anywhere else, nobody can."""
    if workshop.received_from:
        note.delete()
    else:
        notes.withhold(note)


def _approve(workshop: Workshop, local_id: UUID, given: shapes.Note) -> None:
    card = workshop.cards.filter(number=given.card).first() if given.card is not None else None
    note, _is_new = workshop.notes.get_or_create(pk=local_id, defaults={"kind": given.kind, "card": card})
    notes.reword(note, given.text)
    note.status = NoteStatus.APPROVED
    note.save()
    workshop.actions.filter(origin=f"note:{note.pk}").update(note=note)


def pack_pulses(outgoing: Outgoing, workshop: Workshop) -> list[shapes.Pulse]:
    """As in the report, the online forms are told apart only if they were left out."""
    return [
        shapes.Pulse(
            day=pulse.day,
            closed_on=pulse.closed_on,
            people=pulse.online_forms + pulse.paper_forms,
            left_out=pulse.online_forms if pulse.online_forms < workshop.minimum_group else 0,
            changes=pulse.changes,
            cards=[(outgoing.wording_id(card), card["before"]) for card in pulse.cards],
            shown=pulse.shown,
            paper_only=pulse.paper_only,
        )
        for pulse in workshop.pulses.filter(status=PulseStatus.CLOSED)
        if pulse.closed_on
    ]


def take_pulses(incoming: Incoming, workshop: Workshop, given: list[shapes.Pulse]) -> bool:
    """A closed pulse never changes. One that has been answered here is not replaced."""
    answered = {each.day for each in workshop.pulses.all() if each.closed_on or each.online_forms or each.paper_forms}
    new = [pulse for pulse in given if pulse.day not in answered]
    for pulse in new:
        cards = [incoming.wording(wording) | {"before": before} for wording, before in pulse.cards]
        sizes = [len(noticed_options())] * len(pulse.changes) + [len(card["options"]) for card in cards]
        asked = [*zip(pulse.shown, sizes, strict=True), *((card["before"], len(card["options"])) for card in cards)]
        require(all(n is None or (len(n) == size and sum(n) >= workshop.minimum_group) for n, size in asked))
        require(pulse.left_out <= pulse.people and pulse.left_out < workshop.minimum_group)
        workshop.pulses.filter(day=pulse.day).delete()
        workshop.pulses.create(
            day=pulse.day,
            status=PulseStatus.CLOSED,
            closed_on=pulse.closed_on,
            changes=pulse.changes,
            cards=cards,
            online_forms=pulse.left_out,
            paper_forms=pulse.people - pulse.left_out,
            shown=pulse.shown,
            paper_only=pulse.paper_only,
        )
    return bool(new)
