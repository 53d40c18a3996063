"""Changing a deck's draft. No workshop sees a change until it is published."""

import hashlib
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max
from django.utils.translation import gettext as _

from accounts.models import Organisation
from accounts.write_lock import bulk
from decks.cards.deck_json import FORMAT, MOST_CARDS, DeckJSON, make_key
from decks.cards.schema import CardJSON
from decks.models import Card, Deck, DeletedCard

KEPT_IN_THE_BIN = ("id", "key", "position", "content", "outdated_translations", "translated_from", "may_wait")


def lock(deck: Deck) -> None:
    """Whatever changes a draft takes this one lock first, and reads its cards after that. It refreshes `deck`."""
    deck.refresh_from_db(from_queryset=Deck.objects.select_for_update())


def as_json(deck: Deck) -> DeckJSON:
    return heading_of(deck) | {"cards": [card.as_json() for card in deck.cards.all()]}


def heading_of(deck: Deck) -> DeckJSON:
    description = {"description": deck.description} if deck.description else {}
    return {"format": FORMAT, "title": deck.title, **description, "kind": deck.kind, "language": deck.language}


def replace_draft(deck: Deck, document: DeckJSON) -> Deck:
    store(deck, bulk.NewRows(drafted(deck, document)))
    return deck


def drafted(deck: Deck, document: DeckJSON) -> list[Card]:
    """Gives the deck the document's heading, and returns its cards. Nothing is stored yet."""
    deck.title, deck.kind, deck.language = document["title"], document["kind"], document["language"]
    deck.description = document.get("description", "")
    return [
        Card(deck=deck, key=card["key"], position=position, content=_without_key(card))
        for position, card in enumerate(document["cards"], 1)
    ]


@transaction.atomic
def store(deck: Deck, cards: bulk.NewRows) -> None:
    deck.save()
    deck.cards.all().delete()
    cards.insert()


def copy(deck: Deck, organisation: Organisation) -> Deck:
    title = _("%(title)s (our copy)") % {"title": str(deck)[:170]}
    copied = Deck(
        organisation=organisation, title=title, description=deck.description, kind=deck.kind, language=deck.language
    )
    kept = deck.cards.values(*(name for name in KEPT_IN_THE_BIN if name != "id"))
    cards = bulk.NewRows([Card(deck=copied, **fields) for fields in kept])
    with transaction.atomic():
        copied.save()
        cards.insert()
    return copied


@transaction.atomic
def add_card(deck: Deck, content: CardJSON, position: int | None = None, key: str = "", **kept: Any) -> Card:
    """At the end, unless a position is given. The key is kept if it is free."""
    lock(deck)
    keys = set(deck.cards.values_list("key", flat=True))
    if len(keys) >= MOST_CARDS:
        raise ValidationError(_("A deck holds at most 2,000 cards."))
    if not key or key in keys:
        key = make_key({"text": content.get("text") or uuid4().hex}, keys)
    if position is None:
        position = (deck.cards.aggregate(last=Max("position"))["last"] or 0) + 1
    deck.cards.filter(position__gte=position).update(position=F("position") + 1)
    return deck.cards.create(key=key, position=position, content=_without_key(content), **kept)


def duplicate(card: Card) -> Card:
    marks = {"outdated_translations": card.outdated_translations, "translated_from": card.translated_from}
    return add_card(card.deck, card.content, card.position + 1, may_wait=card.may_wait, **marks)


def order_of(cards: Iterable[Card]) -> str:
    """A page sends this back with a move, since a place means something only in the order that the page showed."""
    return hashlib.sha256(b"".join(card.pk.bytes for card in cards)).hexdigest()[:16]


@transaction.atomic
def move(card: Card, place: int) -> None:
    """To this place in its deck, counting from 1."""
    lock(card.deck)
    cards = list(card.deck.cards.exclude(pk=card.pk).only("deck", "position"))
    cards.insert(max(place, 1) - 1, card)
    moved = [(position, other) for position, other in enumerate(cards, 1) if other.position != position]
    for position, other in moved:
        other.position = position
    bulk.update([other for _position, other in moved], ["position"])


@transaction.atomic
def delete(card: Card) -> DeletedCard:
    """What is stored goes into the bin, unless it is there already."""
    lock(card.deck)
    stored = card.deck.cards.filter(pk=card.pk).values(*KEPT_IN_THE_BIN).first()
    deleted = card.deck.deleted_cards.create(**stored) if stored else card.deck.deleted_cards.get(pk=card.pk)
    card.delete()
    return deleted


@transaction.atomic
def restore(deleted: DeletedCard) -> Card:
    """Unless it is back already."""
    lock(deleted.deck)
    kept = {name: getattr(deleted, name) for name in KEPT_IN_THE_BIN}
    card = deleted.deck.cards.filter(pk=deleted.pk).first() or add_card(deleted.deck, **kept)
    deleted.delete()
    return card


def _without_key(card: CardJSON) -> CardJSON:
    return {name: value for name, value in card.items() if name != "key"}
