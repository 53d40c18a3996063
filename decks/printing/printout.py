"""One whole game on paper."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from django.conf import settings
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.directory.lookup import Directory
from decks import pictures
from decks.cards.translations import for_print
from decks.models import DeckVersion
from decks.printing import contacts, fonts, typesetting
from decks.printing.passages import passage
from decks.printing.print_kit import PrintKit, printed_card

TEMPLATE = Path(__file__).parent / "typst" / "kit.typ"
LONGEST_RUNNING_NAME = 50
# Of one deck in one PDF. Typst needs over a megabyte for each card.
MOST_CARDS = 120


@dataclass(frozen=True)
class Batch:
    """As many cards of a deck as one PDF holds."""

    version: DeckVersion
    first: int = 1

    @property
    def numbers(self) -> range:
        return range(self.first, min(self.first + MOST_CARDS, len(self.version.document["cards"]) + 1))


def batches(version: DeckVersion) -> list[Batch]:
    return [Batch(version, first) for first in range(1, len(version.document["cards"]) + 1, MOST_CARDS)]


@dataclass(frozen=True)
class Printout:
    template: ClassVar[Path] = TEMPLATE

    print_kit: PrintKit
    organisation: str
    logo: bytes | None
    directory: Directory
    batches: list[Batch]
    paper: str  # "a4" or "letter"
    language: str
    board: Any  # one of the print kit's, or None if it offers no choice
    sensitive: bool

    def pdf(self) -> bytes:
        return typesetting.pdf(self.template, self._json)

    def missing_characters(self) -> str:
        """Those that would print as boxes, of which typst itself says nothing."""
        return fonts.missing_from(self._json)

    @cached_property
    def _json(self) -> str:
        # The rules and labels follow the cards, unless the interface lacks their language.
        language = self.language.partition("-")[0]
        with translation.override(language if language in dict(settings.LANGUAGES) else translation.get_language()):
            return typesetting.as_input(self.contents(), self.language)

    def contents(self) -> dict[str, Any]:
        return {
            "logo": list(self.logo or b""),
            "pictures": pictures.as_data_urls(self._pictures()),
            "paper": self.paper,
            "organisation": passage(self.organisation),
            "running_name": passage(Truncator(self.organisation).chars(LONGEST_RUNNING_NAME)),
            "decks": [self._deck(batch) for batch in self.batches],
            "rules": self.print_kit.rules_sheet(self.board),
            "equipment": self.print_kit.equipment(self.board),
            "words": {
                "rules": _("How to play. Print every page on one side only, at actual size"),
                "cards": _("Cards: cut along the marks"),
                "large_cards": _("Large cards: cut along the marks, and fold them to fit the pile"),
                "long_card": _("A long card: keep its pages together, and fold them to fit the pile"),
                "booklet": _("Answer booklet"),
                "booklet_caption": _("Answer booklet: do not cut, and keep it from the table"),
                "booklet_hint": _("Look a card up only once it has been played, and cover the entries around it."),
            },
        }

    def _pictures(self) -> pictures.Pictures:
        return {name: jpeg for batch in self.batches for name, jpeg in pictures.of_version(batch.version).items()}

    def _deck(self, batch: Batch) -> dict[str, Any]:
        document = batch.version.document
        cards = [
            contacts.with_contact(for_print(card, self.language), card, self.directory) for card in document["cards"]
        ]
        facts = {"number": batch.version.number, "first": batch.first, "last": batch.numbers[-1], "all": len(cards)}
        numbers = [number for number in batch.numbers if self.sensitive or not cards[number - 1].get("sensitive")]
        version = _("Version %(number)d, cards %(first)d to %(last)d of %(all)d") % facts
        if len(numbers) < len(batch.numbers):
            version = _("%(version)s, without the sensitive ones") % {"version": version}
        return {
            "title": passage(str(batch.version.deck) if batch.version.deck.is_starter else document["title"]),
            "version": version,
            "cards": [printed_card(cards[number - 1], number) for number in numbers],
            "contacts": contacts.long_lists([cards[number - 1] for number in numbers]),
        }
