"""What every reader is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON
from decks.formats.meanings import Meaning

LARGEST_FILE = 5 * 1024 * 1024
LARGEST_ZIP = 15 * 1024 * 1024
MOST_PICTURES = 300  # of a deck, so that its zip file can be imported again
LARGEST_UNPACKED = 50 * 1024 * 1024
DETAILS = ("title", "description", "language")  # of a deck, which an import can change


class Unreadable(Exception):
    """The file as a whole cannot be read. The message names the cause and what to do about it."""


@dataclass(frozen=True)
class Problem:
    row: int | None  # as the author's own program counts: a sheet's row, a text's line, a document's paragraph
    message: str
    is_error: bool = True  # otherwise a warning


def excerpt(text: str) -> str:
    return Truncator(" ".join(text[:500].split())).chars(60)


def passed_over(row: int | None, text: str) -> Problem:
    """What no reader understands is named, and never joins its neighbour."""
    message = _("“%(text)s” is not part of a card, so it was passed over.")
    return Problem(row, message % {"text": excerpt(text)}, is_error=False)


@dataclass(frozen=True)
class ReadCard:
    """As much of a card as was understood, as deck JSON. It may be incomplete."""

    row: int
    content: CardJSON
    # Updating a stored card needs to know what the file itself says, and what it is silent about.
    cells: Mapping[Meaning, str] = field(default_factory=dict, compare=False)  # a sheet's, even the empty ones
    given: CardJSON = field(default_factory=dict, compare=False)  # before it was checked, and given defaults and a key
    faults: tuple[Problem, ...] = field(default=(), compare=False)  # what that check found

    @property
    def has_made_key(self) -> bool:
        return bool(self.given) and self.content["key"] != str(self.given.get("key")).strip()


@dataclass(frozen=True)
class Choice:
    """Something that the person importing may decide: a sheet, a column's meaning, how answers are given."""

    name: str
    label: str
    options: Mapping[str, str]  # labels by value
    value: str | None  # None where the file is ambiguous, so that they must decide
    example: str = ""  # from the file, such as a column's first cell


Decisions = Mapping[str, str]  # values by the name of their choice


@dataclass
class Reading:
    cards: list[ReadCard] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    deck: dict[str, str] = field(default_factory=dict)  # title, description, kind and language, as far as known
    # The details that the file sets outright: no default, file name or heading.
    details: dict[str, str] = field(default_factory=dict, compare=False)
    pictures: dict[str, bytes] = field(default_factory=dict)  # redrawn, by their names
