"""Deck JSON: the form in which decks travel and versions are stored. Reading it needs no database."""

import hashlib
import unicodedata
from collections.abc import Container
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from decks.bounded_fields import BoundedList
from decks.cards.kinds import kind_choices
from decks.cards.schema import LANGUAGE_CODE, CardJSON, Text, check_card, first_cause

DeckJSON = dict[str, Any]

FORMAT = 1
MOST_CARDS = 2000
MOST_CAUSES = 20
NO_BREAK_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ")


class KindField(serializers.ChoiceField):
    def __init__(self) -> None:
        # Each serializer makes its fields anew, so this offers the kinds that are declared by then.
        super().__init__(kind_choices())


class DeckSerializer(serializers.Serializer[DeckJSON]):
    format = serializers.IntegerField(min_value=1, max_value=FORMAT, default=FORMAT)
    title = Text(max_length=200)
    description = Text(optional=True)
    kind = KindField()
    language = serializers.RegexField(LANGUAGE_CODE, default="en")
    cards = BoundedList(allow_empty=False, most=MOST_CARDS)


def read_deck(data: Any) -> DeckJSON:
    """The deck in its normal form, each card with a key. Raises ValidationError with each cause and its place."""
    serializer = DeckSerializer(data=data)
    if not serializer.is_valid():
        raise ValidationError([f"{name}: {first_cause(causes)}" for name, causes in serializer.errors.items()])
    deck = {name: value for name, value in serializer.validated_data.items() if value}
    cards, causes, keys = [], [], set()
    for number, raw in enumerate(deck["cards"], 1):
        card, problems = check_card(deck["kind"], raw)
        if card.get("key") in keys:
            problems["key"] = _("An earlier card has the key “%(key)s” too.") % {"key": card["key"]}
        elif "key" in card:
            keys.add(card["key"])
        cards.append(card)
        for name, cause in problems.items():
            causes.append(
                _("Card %(number)d, %(field)s: %(cause)s") % {"number": number, "field": name, "cause": cause}
            )
    if causes:
        more = [_("There are more problems after these.")] if len(causes) > MOST_CAUSES else []
        raise ValidationError(causes[:MOST_CAUSES] + more)
    for card in cards:
        card["key"] = card.get("key") or make_key(card, keys)
        keys.add(card["key"])
    return deck | {"cards": cards}


def make_key(card: CardJSON, taken: Container[str]) -> str:
    """The same text gives the same key, so a deck that is read twice matches itself."""
    stem = key_stem(as_it_looks(card["text"]))
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in candidates if key not in taken)


def as_it_looks(text: str) -> str:
    """The same with or without no-break spaces, and however its accents are composed."""
    return unicodedata.normalize("NFC", text).translate(NO_BREAK_SPACES)


def key_stem(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
