"""Finding cards across an organisation's decks and the starter library."""

from collections.abc import Iterator
from typing import Any

from accounts.models import Organisation
from decks.cards.likeness import folded
from decks.cards.wording import plain
from decks.models import Card, Deck


def cards_open_to(organisation: Organisation) -> list[Card]:
    decks = {deck.pk: deck for deck in Deck.objects.open_to(organisation).filter(archived=False)}
    places = {deck_id: place for place, deck_id in enumerate(decks)}
    cards = sorted(Card.objects.filter(deck__in=list(decks)), key=lambda card: places[card.deck_id])
    for card in cards:
        card.deck = decks[card.deck_id]
    return cards


def matching(cards: list[Card], query: str, tags: list[str]) -> list[Card]:
    """Every word, in any field or translation, whatever its case or accents. SQL cannot search JSON so."""
    words = folded(query).split()
    tagged = [card for card in cards if set(tags) <= set(card.content.get("tags", []))]
    return [card for card in tagged if _has_all(card, words)] if words else tagged


def _has_all(card: Card, words: list[str]) -> bool:
    text = folded(plain(" ".join(_texts(card.content | {"type": ""}))))
    return all(word in text for word in words)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
