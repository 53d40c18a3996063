"""What saving an import and undoing it share. They write cards in bulk, since a file may hold thousands."""

from collections.abc import Sequence
from typing import Any, TypedDict

from decks.cards.schema import CardJSON
from decks.models import Card, Deck, DeletedCard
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


def locked_cards(deck: Deck) -> list[Card]:
    """Locks the deck first, and brings it up to date."""
    deck.refresh_from_db(from_queryset=Deck.objects.select_for_update())
    return list(deck.cards.select_for_update())


def store(cards: Sequence[Card]) -> None:
    # An upsert, because bulk_update takes seconds for a large deck.
    Card.objects.bulk_create(cards, update_conflicts=True, unique_fields=["id"], update_fields=REPLACED)


def set_aside(cards: Sequence[Card]) -> list[DeletedCard]:
    """Puts a copy of each into the bin. Brought back, it stands after the card that took its place."""
    return DeletedCard.objects.bulk_create(
        DeletedCard(
            deck_id=card.deck_id,
            key=card.key,
            position=card.position + 1,
            **{name: getattr(card, name) for name in REPLACED},
        )
        for card in cards
    )


def delete(cards: Sequence[Card]) -> None:
    DeletedCard.objects.bulk_create(
        DeletedCard(deck_id=card.deck_id, **{name: getattr(card, name) for name in KEPT_IN_THE_BIN}) for card in cards
    )
    Card.objects.filter(pk__in=[card.pk for card in cards]).delete()
