"""Carries out an import, and keeps what is needed to show it and to undo it."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.write_lock import transactions
from decks import pictures
from decks.formats.reading import Reading
from decks.importing import plans, records
from decks.importing.plans import Plan
from decks.models import Card, Deck, DeckImport
from decks.studio import drafts


def save(reading: Reading, deck: Deck, *, keep_faulty: bool) -> Plan:
    """For a program, which has no preview that could be out of date."""
    return carry_out(reading, deck, keep_faulty=keep_faulty)[1]


def carry_out(
    reading: Reading, deck: Deck, *, keep_faulty: bool, keep_details: bool = False, basis: str = "", file_name: str = ""
) -> tuple[DeckImport | None, Plan]:
    """Plans again for the deck as it is now. `basis` is that of the preview. One that does nothing has no record."""

    def prepare() -> tuple[Plan, records.Writes]:
        stored = {} if deck._state.adding else {card.key: card for card in deck.cards.select_for_update()}
        plan = plans.plan(reading, deck, keep_faulty=keep_faulty)
        is_stale = basis not in ("", plan.basis)
        if keep_details:
            plan.details = {}
        if plan.obstacle:
            raise ValidationError(plan.obstacle)
        if is_stale and not plan.changes_nothing:
            message = _("Nothing was saved, because the deck has changed since your preview. Check this new one first.")
            raise ValidationError(message, code="stale")
        return plan, _writes(plan, deck, stored)

    with transactions.worked_out(prepare, lambda: None if deck._state.adding else drafts.lock(deck)) as (plan, writes):
        return None if plan.changes_nothing else _store(reading, deck, plan, writes, file_name), plan


def _store(reading: Reading, deck: Deck, plan: Plan, writes: records.Writes, file_name: str) -> DeckImport:
    is_new = deck._state.adding
    for name, (_before, after) in plan.details.items():
        setattr(deck, name, after)
    deck.save(update_fields=None if is_new else plan.details)
    if deck.organisation_id:
        used = pictures.names_in(card.content for card in plan.cards if card.fate != "left_out")
        pictures.store(deck.organisation_id, (jpeg for name, jpeg in reading.pictures.items() if name in used))
    writes.carry_out()
    entries = [*map(records.entry, writes.changed, writes.into_the_bin), *map(records.entry, writes.added)]
    return deck.imports.create(file_name=file_name, made_the_deck=is_new, details=plan.details, cards=entries)


def made_before(reading: Reading, new: Deck, *, keep_faulty: bool) -> Deck | None:
    """The deck that the same import has made already, if it is still as it was. Call it in the saving transaction."""
    if new.organisation:
        new.organisation.lock()
    twins = Deck.objects.filter(organisation=new.organisation, title=new.title, kind=new.kind, archived=False)
    for twin in twins.filter(imports__made_the_deck=True):
        plan = plans.plan(reading, twin, keep_faulty=keep_faulty)
        if not plan.counts["new"] and not plan.counts["updated"] and plan.counts["unchanged"] == twin.cards.count():
            return twin
    return None


def _writes(plan: Plan, deck: Deck, stored: dict[str, Card]) -> records.Writes:
    changed = [stored[planned.key] for planned in plan.updated]
    earlier = records.set_aside(changed)
    for card, planned in zip(changed, plan.updated, strict=True):
        card.set_content(planned.content)
    last = max((card.position for card in stored.values()), default=0)
    added = [
        Card(deck=deck, key=card.key, position=position, content=card.content)
        for position, card in enumerate((card for card in plan.cards if card.fate == "new"), last + 1)
    ]
    return records.Writes(added=added, changed=changed, into_the_bin=earlier)
