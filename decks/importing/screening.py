"""Words that may identify someone, found in a file and replaced before any of it is stored."""

from collections.abc import Collection
from dataclasses import replace

from decks.formats.reading import Reading
from decks.studio.identifying.in_cards import Checker, Sighting
from decks.studio.identifying.in_decks import DETAILS
from decks.studio.identifying.names import Names


def sightings_in(reading: Reading, names: Names) -> list[Sighting]:
    details = {name: reading.deck.get(name) for name in DETAILS}
    cards = (card.content for card in reading.cards)
    return Checker(names, reading.deck["language"]).sightings_in_all([details, *cards])


def without(reading: Reading, names: Names, words: Collection[str]) -> Reading:
    checker = Checker(names, reading.deck["language"])
    cards = [
        replace(card, content=checker.without(card.content, words), given=checker.without(card.given, words))
        for card in reading.cards
    ]
    deck, details = checker.without(reading.deck, words), checker.without(reading.details, words)
    return replace(reading, cards=cards, deck=deck, details=details)
