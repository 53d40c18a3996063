"""Taking an import back as a whole. What someone has edited since is undone only on request, and goes into the bin."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.write_lock import transactions
from decks.cards.schema import CardJSON
from decks.importing import plans, records
from decks.models import Card, DeckImport
from decks.studio import drafts
from decks.studio.changes import FieldChange, between_cards


@dataclass(frozen=True)
class ImportedCard:
    entry: records.Entry
    now: Card | None  # None once it is deleted

    @property
    def before(self) -> CardJSON | None:
        return self.entry["before"]["content"] if self.entry["before"] else None

    @property
    def content(self) -> CardJSON:
        return self.entry["content"]

    @property
    def changes(self) -> list[FieldChange]:
        return between_cards(self.before or {}, self.content)

    @property
    def later_changes(self) -> list[FieldChange]:
        return between_cards(self.content, self.now.content) if self.now else []

    @property
    def is_edited(self) -> bool:
        return self.now is not None and self.now.content not in (self.content, self.before)


class Aftermath:
    """What an import wrote, beside what the deck holds today."""

    def __init__(self, done: DeckImport, cards: Iterable[Card]) -> None:
        by_id = {str(card.pk): card for card in cards}
        self.cards = [ImportedCard(entry, by_id.get(entry["card"])) for entry in done.cards]
        self.replaced = [card for card in self.cards if card.before]
        self.added = [card for card in self.cards if not card.before]
        self.edited = [card for card in self.cards if card.is_edited]
        self.edited_details: plans.Details = {
            name: [after, getattr(done.deck, name)]
            for name, (before, after) in done.details.items()
            if getattr(done.deck, name) not in (before, after)
        }

    @property
    def later_edits(self) -> str:
        """Stands for the edits that a page listed, so that asking to undo them cannot reach a newer one."""
        edits = [(card.now.key, card.now.content) for card in self.edited if card.now]
        return plans.fingerprint(edits, self.edited_details) if edits or self.edited_details else ""


def undo(done: DeckImport, later_edits: str = "") -> bool:
    """Whether later edits were left as they are. Give `later_edits` to undo those too."""
    deck = done.deck

    def prepare() -> tuple[Aftermath, bool, records.Writes]:
        if not DeckImport.objects.filter(pk=done.pk, undone_at=None).exists():
            raise ValidationError(_("This import has already been undone."))
        aftermath = Aftermath(done, deck.cards.select_for_update())
        if later_edits not in ("", edits := aftermath.later_edits):
            raise ValidationError(_("Nothing was undone, because the deck has changed again. Check the list of edits."))
        return aftermath, bool(edits), _writes([card for card in aftermath.cards if later_edits or not card.is_edited])

    with transactions.worked_out(prepare, lambda: drafts.lock(deck)) as (aftermath, was_edited, writes):
        DeckImport.objects.filter(pk=done.pk).update(undone_at=timezone.now())
        writes.carry_out()
        for name, (before, _after) in done.details.items():
            if later_edits or name not in aftermath.edited_details:
                setattr(deck, name, before)
        if done.made_the_deck and not deck.cards.exists() and not deck.versions.exists():
            deck.archived = True
        deck.save()
    return was_edited and not later_edits


def _writes(undone: list[ImportedCard]) -> records.Writes:
    """A card that was deleted since stays deleted, so its earlier text stays in the bin."""
    added = [card.now for card in undone if card.now and not card.before]
    replaced = [(card.now, card) for card in undone if card.now and card.before]
    into_the_bin = records.binned(added) + records.set_aside([now for now, card in replaced if card.is_edited])
    for now, card in replaced:
        vars(now).update(card.entry["before"] or {})
    return records.Writes(
        changed=[now for now, _card in replaced],
        deleted=added,
        into_the_bin=into_the_bin,
        out_of_the_bin=[card.entry["in_bin"] for _now, card in replaced],
    )
