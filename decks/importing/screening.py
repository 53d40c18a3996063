"""Words that may identify someone, found in a file and replaced before any of it is stored."""

from collections.abc import Collection
from dataclasses import replace

from decks.formats.reading import Reading
from decks.studio.identifying.in_cards import Checker, Sighting
from decks.studio.identifying.in_decks import DETAILS


def sightings_in(reading: Reading, checker: Checker) -> list[Sighting]:
    details = {name: reading.deck.get(name) for name in DETAILS}
    cards = (card.content for card in reading.cards)
    return checker.in_language(reading.deck["language"]).sightings_in_all([details, *cards])


def without(reading: Reading, checker: Checker, words: Collection[str]) -> Reading:
    checker = checker.in_language(reading.deck["language"])
    cards = [
        replace(card, content=checker.without(card.content, words), given=checker.without(card.given, words))
        for card in reading.cards
    ]
    deck, details = checker.without(reading.deck, words), checker.without(reading.details, words)
    return replace(reading, cards=cards, deck=deck, details=details)
