"""A card in one of its languages, and which of its translations may be played, printed or reported."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from django.utils.translation import get_language

from decks.cards.deck_json import DeckJSON
from decks.cards.fields import gather
from decks.cards.languages import closest, marked, usual_code
from decks.cards.outdating import Texts
from decks.cards.schema import CardJSON, schema_of

# The languages that the request or the socket wants its cards in, the most wanted first.
PLAYER_READS: ContextVar[tuple[str, ...]] = ContextVar("player_reads", default=())


def languages(deck: DeckJSON) -> list[str]:
    """Its own first, then each that any card has been translated into."""
    translated = {code for card in deck["cards"] for code in card.get("translations", {})}
    return [deck["language"], *sorted(translated - {deck["language"]})]


def mismatch(card: CardJSON, language: str, source: Texts | None = None) -> str | None:
    """The field in which the translation could give its reader other options or another answer, if there is one.

    `source` is the wording that it was translated from, where that is not the card's own.
    """
    for name, translated in card["translations"][language].items():
        original = card.get(name)
        if isinstance(translated, list) and (len(translated) != len(original or ()) or not all(translated)):
            return str(name)
        if source is not None and name in schema_of(card["type"]).decisive and gather(source).get(name) != original:
            return str(name)
    return None


def without_mismatches(card: CardJSON, sources: Mapping[str, Texts]) -> CardJSON:
    """A version holds its cards so, since deck JSON cannot say what a translation was made from."""
    translations = card.get("translations", {})
    matching = {code: fields for code, fields in translations.items() if not mismatch(card, code, sources.get(code))}
    return with_translations(card, matching)


def with_translations(card: CardJSON, translations: Mapping[str, CardJSON]) -> CardJSON:
    kept = {language: fields for language, fields in translations.items() if fields}
    return _original(card) | ({"translations": kept} if kept else {})


def playable(card: CardJSON) -> list[str]:
    return [code for code in card.get("translations", {}) if _shown(card, code)]


def best_code(card: CardJSON, language: str) -> str | None:
    """Of the card's translations: French from Canada will do for a reader of French."""
    return closest([language], playable(card))


def in_language(card: CardJSON, language: str) -> CardJSON:
    """A field with no translation stays as it was written."""
    code = best_code(card, language)
    return _original(card) | (_shown(card, code) if code else {})


def for_reader(card: CardJSON) -> CardJSON:
    """For members' pages and exports, where the cards follow the interface."""
    return in_language(card, get_language())


def for_print(card: CardJSON, language: str) -> CardJSON:
    """What is translated is marked, since the print's labels may be in another language."""
    code = best_code(card, language)
    return _original(card) | (_marked(_shown(card, code), code) if code else {})


def player_reads() -> tuple[str, ...]:
    return (*PLAYER_READS.get(), get_language())


def for_player(card: CardJSON, written_in: str) -> CardJSON:
    """In the first of the player's languages that the card has, or else as it was written.

    It has a `language` only where that is known, and is not the interface's. What its translation lacks is marked
    with the language that it was written in.
    """
    code = closest(player_reads(), [written_in, *playable(card)]) or written_in
    translated = _shown(card, code)
    shown = (_marked(_original(card), written_in) if translated else _original(card)) | translated
    shown.pop("language", None)
    return shown | ({"language": code} if code and usual_code(code) != get_language() else {})


def _marked(fields: CardJSON, language: str) -> CardJSON:
    def mark(value: Any) -> Any:
        if isinstance(value, list):
            return [mark(each) for each in value]
        if isinstance(value, dict):
            return _marked(value, language)
        return marked(value, language) if isinstance(value, str) else value

    return {name: mark(value) for name, value in fields.items()}


def _original(card: CardJSON) -> CardJSON:
    return {name: value for name, value in card.items() if name != "translations"}


def _shown(card: CardJSON, code: str) -> CardJSON:
    """A translation never adds a field that the original lacks."""
    fields = card.get("translations", {}).get(code)
    if not fields or mismatch(card, code):
        return {}
    return {name: value for name, value in fields.items() if card.get(name)}
