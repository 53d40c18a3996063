"""What saving an import and undoing it share. They write cards in bulk, since a file may hold thousands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from accounts.write_lock import bulk
from decks.cards.schema import CardJSON
from decks.models import Card, DeletedCard
from decks.studio.drafts import KEPT_IN_THE_BIN

REPLACED = list(Card.WRITTEN_FIELDS)  # of a card's columns


class Entry(TypedDict):
    """One card that an import wrote."""

    card: str
    content: CardJSON
    before: dict[str, Any] | None  # its `REPLACED` columns, or None if the card was added
    in_bin: str | None  # the copy of what it replaced


def entry(card: Card, replaced: DeletedCard | None = None) -> Entry:
    before = {name: getattr(replaced, name) for name in REPLACED} if replaced else None
    return Entry(card=str(card.pk), content=card.content, before=before, in_bin=str(replaced.pk) if replaced else None)


@dataclass
class Writes:
    """Made ready beforehand, so that moves wait only for the writing."""

    added: Sequence[Card] = ()
    changed: Sequence[Card] = ()
    deleted: Sequence[Card] = ()
    into_the_bin: Sequence[DeletedCard] = ()
    out_of_the_bin: Sequence[str | None] = ()

    def __post_init__(self) -> None:
        self._new_rows = bulk.NewRows(self.added), bulk.NewRows(self.into_the_bin)
        self._changed_rows = bulk.ChangedRows(self.changed, REPLACED)

    def carry_out(self) -> None:
        Card.objects.filter(pk__in=[card.pk for card in self.deleted]).delete()
        DeletedCard.objects.filter(pk__in=self.out_of_the_bin).delete()
        self._changed_rows.update()
        for rows in self._new_rows:
            rows.insert()


def set_aside(cards: Sequence[Card]) -> list[DeletedCard]:
    """A copy of each for the bin. Brought back, it stands after the card that took its place."""
    return [
        DeletedCard(
            deck_id=card.deck_id,
            key=card.key,
            position=card.position + 1,
            **{name: getattr(card, name) for name in REPLACED},
        )
        for card in cards
    ]


def binned(cards: Sequence[Card]) -> list[DeletedCard]:
    return [
        DeletedCard(deck_id=card.deck_id, **{name: getattr(card, name) for name in KEPT_IN_THE_BIN}) for card in cards
    ]
