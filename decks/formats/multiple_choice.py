"""Turns a multiple-choice question into a quiz card, which has clues in place of options."""

import hashlib
import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from decks.cards.deck_json import as_it_looks
from decks.cards.schema import LONGEST_FIELD, CardJSON

BETWEEN = " · "
FEWEST_IN_A_CLUE = 2  # a clue of one option would be the answer


def quiz_card(text: str, options: list[str], right: list[int], explanation: str = "") -> CardJSON:
    """The first clue lists the options and the second halves them. `right` counts from 1."""
    offered = [option for option in dict.fromkeys(options) if option]
    answers = list(dict.fromkeys(option for number, option in enumerate(options, 1) if option and number in right))
    wrong = sorted((option for option in offered if option not in answers), key=lambda option: _lot(text, option))
    clues = [options_clue(offered)] if wrong else []
    if wrong and answers:
        half = max(FEWEST_IN_A_CLUE, (len(offered) + 1) // 2)
        clues.append(options_clue([answers[0], *wrong, *answers[1:]][:half]))
    if any(len(clue) > LONGEST_FIELD for clue in clues):
        clues = []
    card = {"type": "quiz", "text": text, "answer": " / ".join(answers), "clues": clues, "explanation": explanation}
    return {name: value for name, value in card.items() if value}


def with_hints(card: CardJSON, hints: list[str]) -> CardJSON:
    """The list of options stays the first clue, unless the author has written both."""
    return card | {"clues": [*card.get("clues", [])[:1], *hints] if len(hints) == 1 else hints} if hints else card


def _lot(text: str, option: str) -> bytes:
    """Chance that comes out the same on every import."""
    return hashlib.sha256(as_it_looks(f"{text}\n{option}").encode(errors="replace")).digest()


def options_clue(options: Iterable[str]) -> str:
    # Sorted, because many files put the right answer first.
    return _("One of these: %(options)s") % {"options": BETWEEN.join(sorted(options, key=_natural_order))}


def _natural_order(option: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), option.casefold()), option
