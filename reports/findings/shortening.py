"""People's words, made short enough for a brief. Nothing is added to them but an ellipsis."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from decks.cards.wording import naming_its_contact, plain, theme

LETTERS_IN_A_WORD = 8  # for scripts that have no spaces
QUOTED_WORDS = 20  # in one headline
LONGEST_LABEL = 8
STOCK_QUESTION = 4  # words, as in "What do you do?"
WHOLE_SENTENCES = re.compile(r".*[.!?؟](?= )")
BETWEEN_SENTENCES = re.compile(r"(?<=[.!?؟])\s+(?![a-z»])")


def length(text: str) -> int:
    return max(len(text.split()), len(text) // LETTERS_IN_A_WORD)


def cut(text: str, words: int) -> str:
    """After a whole sentence, unless that would leave less than half."""
    kept = Truncator(Truncator(text).words(words, truncate="…")).chars((words + 1) * LETTERS_IN_A_WORD)
    sentences = WHOLE_SENTENCES.match(kept)
    if sentences and kept.split() != text.split() and len(sentences[0]) > len(kept) / 2:
        return f"{sentences[0]}\N{NO-BREAK SPACE}…"
    return kept


def cut_in_the_middle(text: str, words: int) -> str:
    """A card sets its scene first and comes to its point last."""
    first, *others = BETWEEN_SENTENCES.split(text)
    if length(text) > words:
        for start in range(1, len(others)):
            if length(kept := " ".join([first, "…", *others[start:]])) <= words:
                return kept
    return cut(text, words)


def situation(card: Mapping[str, Any]) -> str:
    """After its source, or else its theme."""
    sentences = BETWEEN_SENTENCES.split(plain(card["text"] or "").strip())
    if sentences[1:] and sentences[-1].endswith(("?", "؟")) and len(sentences[-1].split()) <= STOCK_QUESTION:
        sentences.pop()
    label = cut(card.get("source") or theme(card.get("tags")), LONGEST_LABEL)
    return " · ".join(filter(None, [label, " ".join(sentences)]))


def quoted_options(card: Mapping[str, Any], numbers: list[int]) -> str:
    worded = naming_its_contact(card)["options"]
    options = [plain(worded[number - 1]) for number in numbers]
    return " / ".join(_quoted(option, QUOTED_WORDS // len(options)) for option in options)


def quoted_position(position: str) -> str:
    """Its first sentence says what to do, and the others why."""
    return _quoted(BETWEEN_SENTENCES.split(position.strip())[0].removesuffix("."), QUOTED_WORDS // 2)


def _quoted(text: str, words: int) -> str:
    text = cut(text, words)
    if get_language_bidi():  # a card may have no translation, and then runs the other way
        text = f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return _("“%(text)s”") % {"text": text}
