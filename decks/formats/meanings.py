"""What a sheet's column can mean."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

MOST_OPTIONS = 8
LISTS = {"option": "options", "clue": "clues"}  # the card's field, by the meaning of the columns that fill it
REPEATABLE = ("tags", "wrong", "ignore")
# A card's field that is not listed here heads its column with its own name.
LABELS = {
    "ignore": _("Not imported"),
    "type": _("Type"),
    "key": _("Key"),
    "text": _("Text"),
    "option": _("Option"),
    "options": _("Options"),
    "policy_options": _("Policy options"),
    "guidance": _("Guidance"),
    "discussion": _("Question for the table"),
    "policy_url": _("Policy link"),
    "contact_role": _("Contact role"),
    "answer": _("Answer"),
    "wrong": _("Wrong answer"),
    "fields": pgettext_lazy("on the board", "Steps"),
    "clue": _("Clue"),
    "clues": _("Clues"),
    "explanation": _("Explanation"),
    "position_a": _("Position A"),
    "position_b": _("Position B"),
    "tags": _("Tags"),
    "source": _("Source"),
    "clause": _("Cited clause"),
    "sensitive": _("Sensitive"),
    "content_note": _("Content note"),
    "picture_description": _("Picture description"),
    "model_written": _("Model-written"),
    "model_translated": _("Model-translated"),
    "translations": _("Translations"),
    "deck_title": _("Deck title"),
    "deck_description": _("Deck description"),
    "deck_language": _("Deck language"),
}


@dataclass(frozen=True)
class Meaning:
    name: str
    number: int = 0  # of an option or a clue
    language: str = ""  # of a translation

    @property
    def value(self) -> str:
        """As a decision gives it: text, option_2, option_2_fr."""
        return "_".join(str(part) for part in (self.name, self.number, self.language) if part)

    @property
    def label(self) -> str:
        parts = (LABELS.get(self.name, self.name), self.number, self.language and f"[{self.language}]")
        return " ".join(str(part) for part in parts if part)


IGNORE = Meaning("ignore")
TEXT = Meaning("text")
KEY = Meaning("key")
DECK_TITLE = Meaning("deck_title")
OFFERED = [
    Meaning(name, number)
    for name in LABELS
    if name not in (*LISTS.values(), "translations")
    for number in {"option": range(1, MOST_OPTIONS + 1), "clue": (1, 2)}.get(name, (0,))
]
