"""What a deck's page, its review and the API warn of, and the one click that settles a warning."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON, check_card
from decks.models import Card, Deck
from decks.studio.identifying.in_cards import Checker, Sighting

DETAILS = ("title", "description")


@dataclass(frozen=True)
class Placed:
    sighting: Sighting
    card: Card | None  # none for the deck's title and description


def sightings_in_deck(deck: Deck, cards: Iterable[Card], checker: Checker) -> list[Placed]:
    found = [Placed(sighting, None) for sighting in checker.sightings(_details(deck))]
    return found + [Placed(sighting, card) for card in cards for sighting in checker.sightings(card.as_json())]


def replace_in_card(card: Card, words: str, checker: Checker) -> None:
    """The caller holds the deck's lock."""
    content = checker.without(card.content, [words])
    if _faults(card, content) - _faults(card, card.content):
        raise _too_long()
    card.set_content(content)
    card.save(update_fields=Card.WRITTEN_FIELDS)


def replace_in_details(deck: Deck, words: str, checker: Checker) -> None:
    for name, text in checker.without(_details(deck), [words]).items():
        if len(text) > getattr(Deck, name).field.max_length:
            raise _too_long()
        setattr(deck, name, text)
    deck.save(update_fields=DETAILS)


def _details(deck: Deck) -> dict[str, str]:
    return {name: getattr(deck, name) for name in DETAILS}


def _faults(card: Card, content: CardJSON) -> set[str]:
    return set(check_card(card.deck.kind, content)[1])


def _too_long() -> ValidationError:
    return ValidationError(_("The text would become too long. Change these words yourself."))
