"""People's text, made ready for the templates."""

import re
import unicodedata
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import override

from decks.cards.languages import interface_language, language_of
from games.conduct.cards import WHOM

CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
EMPTY_LINES = re.compile(r"\n\s*\n")
PHONE_NUMBER = re.compile(r"(?<![\d\u2066-])(?:\+ ?\d{1,3}|\(?[0٠۰]\d{1,4}\)?)(?:[ \u00a0-]\(?\d{1,8}\)?){2,6}(?!\d)")
DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}


@dataclass(frozen=True)
class Passage:
    parts: list[str]  # "whom it may concern" goes between them
    rtl: bool
    whom: str = ""  # in the text's own language, where that is known


def passage(text: str) -> Passage:
    parts = EMPTY_LINES.sub("\n\n", CONTROL_CHARACTERS.sub(" ", phone_numbers_in_order(text))).split(WHOM)
    return Passage(parts, _runs_right_to_left("".join(parts)), _whom_in(language_of(text)) if WHOM in text else "")


def phone_numbers_in_order(text: str) -> str:
    """Among Arabic words, a number's groups would be shown from right to left."""
    is_at_risk = PHONE_NUMBER.search(text) and any(_direction(word) == "rtl" for word in text.split())
    return PHONE_NUMBER.sub("\u2066\\g<0>\u2069", text) if is_at_risk else text


def opens_against_its_direction(text: str) -> bool:
    """It runs from right to left, but opens with a word such as UNHCR."""
    text = text.replace(WHOM, "")
    return _direction(text) == "ltr" and _runs_right_to_left(text)


def _whom_in(language: str | None) -> str:
    if not (code := language and interface_language([language])):
        return ""
    with override(code):
        return _("whom it may concern")


def _runs_right_to_left(text: str) -> bool:
    """Most words decide, since an Arabic sentence may open with a Latin name. In a tie, the first does."""
    words = [direction for word in text.split() if (direction := _direction(word))]
    lead = words.count("rtl") - words.count("ltr")
    return lead > 0 if lead else words[:1] == ["rtl"]


def _direction(word: str) -> str | None:
    return next((DIRECTIONS[kind] for kind in map(unicodedata.bidirectional, word) if kind in DIRECTIONS), None)
