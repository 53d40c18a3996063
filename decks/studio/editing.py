"""Storing a card's original, or one of its translations. The caller holds the deck's lock."""

import copy
import hashlib
import json
from dataclasses import dataclass

from decks.cards.model_marks import unmarked
from decks.cards.outdating import Texts, texts_of, translated_texts
from decks.cards.schema import CardJSON
from decks.cards.translations import with_translations
from decks.models import Card


@dataclass(frozen=True)
class Part:
    """A card's original, or one of its translations. An author and a translator do not get in each other's way."""

    language: str | None = None

    def of(self, content: CardJSON) -> CardJSON:
        if self.language:
            return dict(content.get("translations", {}).get(self.language, {}))
        return {name: value for name, value in content.items() if name != "translations"}

    def put(self, content: CardJSON, edited: CardJSON) -> CardJSON:
        translations = content.get("translations", {})
        if self.language:
            return with_translations(content, translations | {self.language: edited})
        return with_translations(edited, translations)

    def revision(self, content: CardJSON) -> str:
        """Taken from the text itself, so a change by an import counts too."""
        return hashlib.sha256(json.dumps(self.of(content), sort_keys=True).encode()).hexdigest()[:16]


def store(card: Card, part: Part, edited: CardJSON, shown: Texts) -> None:
    """`shown` is the original that a translator had in front of them."""
    before = _said_in(card.content, part)
    if part.language:
        _set_translation(card, part.language, edited, shown)
    else:
        card.set_content(part.put(card.content, edited))
    if _said_in(card.content, part) != before:
        card.content = unmarked(card.content, part.language)
    card.save(update_fields=Card.WRITTEN_FIELDS)


def accept(card: Card, part: Part) -> None:
    """A person has read what a model wrote, and stands by it."""
    card.content = unmarked(card.content, part.language)
    card.save(update_fields=["content"])


def set_aside(card: Card, content: CardJSON) -> None:
    """Another version of the card goes into the deck's bin."""
    other = copy.copy(card)
    other.set_content(content)
    written = {name: getattr(other, name) for name in Card.WRITTEN_FIELDS}
    card.deck.deleted_cards.create(key=card.key, position=card.position + 1, **written)


def confirm_translation(card: Card, language: str, shown: Texts | None = None) -> None:
    """It is right for the original that was `shown`, which may have changed again since."""
    card.set_sources(card.sources | {language: texts_of(card.content) if shown is None else shown})
    card.save(update_fields=["outdated_translations", "translated_from"])


def _said_in(content: CardJSON, part: Part) -> object:
    """A new theme or tag does not show that anyone has read the card."""
    if part.language:
        return translated_texts(content, part.language)
    return texts_of(content), content.get("policy_options")


def _set_translation(card: Card, language: str, edited: CardJSON, shown: Texts) -> None:
    """Typing in an outdated text does not bring it up to date: the first keystroke is saved too."""
    texts, before = texts_of(card.content), translated_texts(card.content, language)
    source = dict(card.sources.get(language, texts))
    card.content = Part(language).put(card.content, edited)
    for name, words in translated_texts(card.content, language).items():
        was_outdated = before.get(name) and source.get(name) != texts.get(name)
        if words != before.get(name, "") and not was_outdated:
            source[name] = shown.get(name, "")
    card.set_sources(card.sources | {language: source})
