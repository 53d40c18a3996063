"""Moodle's multi-language text. A card is made with all its languages still in it, and is then taken apart."""

import re
from typing import Any

from django.conf import settings
from django.utils import translation

from decks.cards.languages import closest
from decks.cards.schema import LANGUAGE_CODE, CardJSON, text_fields
from decks.formats.multiple_choice import BETWEEN, options_clue
from decks.formats.reading import ReadCard, Reading

# Unicode's noncharacters: before a language's code, before its words, and after them.
START, WORDS, END = "\ufde0\ufde1\ufde2"
PART = re.compile(f"{START}([^{START}{WORDS}]*){WORDS}([^{START}{END}]*){END}?")
ALTERNATIVES = re.compile(rf"{PART.pattern}(?:\s*{PART.pattern})*")


def opening(code: str) -> str:
    return f"{START}{code.lower().replace('_', '-')}{WORDS}"


def in_language(text: str, *wanted: str) -> str:
    """As in Moodle, a passage that lacks the language shows its first one."""

    def chosen(alternatives: re.Match[str]) -> str:
        parts = dict(PART.findall(alternatives[0]))
        return str(parts[closest(wanted, parts) or next(iter(parts))]).strip()

    return ALTERNATIVES.sub(chosen, text).replace(END, "").strip()


def with_translations(reading: Reading) -> Reading:
    """The file's first language is the deck's."""
    if first := next((code for card in reading.cards for code in _codes(card.content)), ""):
        reading.deck["language"] = first
    reading.cards = [ReadCard(card.row, _taken_apart(card.content, first)) for card in reading.cards]
    return reading


def _taken_apart(card: CardJSON, first: str) -> CardJSON:
    original = {name: _resolved(value, first) for name, value in card.items()}
    translations = {}
    for code in _codes(card):
        names = [name for name in text_fields(card["type"]) if code in _codes({name: card.get(name, "")})]
        if code != first and names:
            translations[code] = {name: _resolved(card[name], code, first) for name in names}
    for code, fields in ({first: original} | translations).items():
        if "clues" in fields and _codes(card):
            fields["clues"] = [_reworded(clue, code) for clue in fields["clues"]]
    return original | ({"translations": translations} if translations else {})


def _codes(card: CardJSON) -> list[str]:
    texts = (text for value in card.values() for text in (value if isinstance(value, list) else [value]))
    codes = dict.fromkeys(code for text in texts for code, _words in PART.findall(text))
    return [code for code in codes if LANGUAGE_CODE.match(code)]


def _resolved(value: Any, *wanted: str) -> Any:
    return [in_language(text, *wanted) for text in value] if isinstance(value, list) else in_language(value, *wanted)


def _reworded(clue: str, code: str) -> str:
    """A clue that lists the options starts with words of ours, and each language has its own alphabetical order."""
    if not clue.startswith(ours := options_clue([])):
        return clue
    with translation.override(closest([code], dict(settings.LANGUAGES)) or translation.get_language()):
        return options_clue(clue.removeprefix(ours).split(BETWEEN))
