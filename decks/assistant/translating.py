"""The request for a translation. Each text has a line with a code, since cards' own labels would be translated too."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from decks.cards.languages import language_names
from decks.cards.outdating import texts_of, translated_texts
from decks.cards.schema import check_card
from decks.importing.plans import fingerprint
from decks.models import Card, Deck

LONGEST_BATCH = 6000  # characters of lines, so that both the request and its answer fit in one message
LINE_END = "¶"


def code_of(card: Card) -> str:
    """It changes with the card's wording, so the translation of an earlier wording finds no card."""
    return fingerprint(str(card.pk), texts_of(card.content))[:8]


def batches(deck: Deck, cards: Iterable[Card], language: str) -> list[list[Card]]:
    """The finished cards whose translation is missing, incomplete or outdated."""
    found: list[list[Card]] = []
    room = 0
    for card in cards:
        if _needs_translating(card, language) and not check_card(deck.kind, card.as_played())[1]:
            size = len(_lines(card))
            if size > room:
                found.append([])
                room = LONGEST_BATCH
            found[-1].append(card)
            room -= size
    return found


def request_for(deck: Deck, batch: Sequence[Card], language: str) -> str:
    names = language_names(deck.language, language)
    rules = [
        _("Answer with the same lines in the same order, each with its code in square brackets unchanged."),
        _("Never move an option to another line, and leave nothing out."),
        _("Keep {whom} and ¶ exactly as they are, and keep all numbers."),
        _("Use plain words that are easy to read aloud. A clue must not give its answer away."),
    ]
    task = _("Translate these cards of a workshop game. From: %(source)s. Into: %(target)s.")
    opening = task % {"source": names[deck.language], "target": names[language]}
    return "\n\n".join([opening, "\n".join(f"- {rule}" for rule in rules), *map(_lines, batch)])


def _needs_translating(card: Card, language: str) -> bool:
    translated = translated_texts(card.content, language)
    is_whole = all(translated.get(name) for name in texts_of(card.content))
    return language in card.outdated_translations or not is_whole


def _lines(card: Card) -> str:
    code, texts = code_of(card), texts_of(card.content)
    return "\n".join(f"[{code}.{name}] {LINE_END.join(text.splitlines())}" for name, text in texts.items())
