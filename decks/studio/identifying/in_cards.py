"""The clues in every text of a card or a deck, and replacing them there."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from accounts.models import Member
from decks.cards.schema import CardJSON
from decks.studio.identifying.clues import Clue, clues_in, replaced
from decks.studio.identifying.incident_words import IncidentWords
from decks.studio.identifying.names import Names, known_names
from decks.studio.identifying.patterns import WEB_ADDRESS
from decks.studio.identifying.sensitive import looks_sensitive
from decks.studio.identifying.words import bare

NOT_WORDS = {"type", "key", "picture", "translations", "model_translated"}
CLAUSE = "clause"  # a copy of a policy's words, which are changed in the policy
STORY = ("text", "options", "position_a", "position_b")
GUESSES = {"name", "date", "plate"}


@dataclass(frozen=True)
class Sighting:
    """One clue, however often a card has it in one language."""

    clue: Clue
    name: str  # of the first field that has it
    language: str  # of the translation, or empty in the original

    @property
    def is_in_clause(self) -> bool:
        return self.name == CLAUSE


@dataclass(frozen=True)
class Checker:
    """It takes a card, or any texts by name, such as a deck's title and description."""

    names: Names
    language: str = "en"  # of the originals
    incidents: IncidentWords = field(default_factory=IncidentWords)
    _seen: dict[tuple[str, str, str], list[Clue]] = field(
        default_factory=dict, init=False
    )  # many cards cite one clause

    @classmethod
    def of(
        cls, member: Member, language: str = "en", incidents: IncidentWords | None = None, strangers: Iterable[str] = ()
    ) -> "Checker":
        """With all the incidents that the member may read, unless some are given."""
        incidents = incidents or IncidentWords.open_to(member)
        strangers = [*strangers, *incidents.likely_names]
        names = known_names(member.organisation, member.site_names, strangers, incidents.doubtful_names)
        return cls(names, language, incidents)

    def in_language(self, language: str) -> "Checker":
        return replace(self, language=language)

    def sightings(self, card: Mapping[str, Any]) -> list[Sighting]:
        found: dict[tuple[str, str, bool], Sighting] = {}
        for language, fields in {"": card, **card.get("translations", {})}.items():
            for name, text in _texts(fields):
                for clue in self._clues(name, text, language):
                    found.setdefault((clue.words, language, name == CLAUSE), Sighting(clue, name, language))
        return list(found.values())

    def sightings_in_all(self, cards: Iterable[Mapping[str, Any]]) -> list[Sighting]:
        """The same words are listed once."""
        found = {(each.clue.words, each.is_in_clause): each for card in cards for each in self.sightings(card)}
        return list(found.values())

    def without(self, card: Mapping[str, Any], words: Container[str], language: str = "") -> CardJSON:
        """With those of its clues replaced that have these words. A file's card may hold anything in any field."""

        def cleaned(name: str, value: Any) -> Any:
            if name == "translations" and isinstance(value, dict):
                parts = value.items()
                return {
                    code: self.without(part, words, code) if isinstance(part, dict) else part for code, part in parts
                }
            if isinstance(value, list):
                return [cleaned(name, item) for item in value]
            if name in NOT_WORDS or not isinstance(value, str):
                return value
            return replaced(value, [clue for clue in self._clues(name, value, language) if clue.words in words])

        return {name: cleaned(name, value) for name, value in card.items()}

    def _clues(self, name: str, text: str, language: str) -> list[Clue]:
        if (name, text, language) not in self._seen:
            copied = () if name == CLAUSE else self.incidents.copies_in(text, is_story=name == "text")
            self._seen[name, text, language] = clues_in(text, self.names, language or self.language, copied)
        clues = self._seen[name, text, language]
        if name == "source" and WEB_ADDRESS.search(text):  # a published work has an author and a date
            return [clue for clue in clues if clue.kind not in GUESSES]
        if name == CLAUSE:  # a log names the same places as a policy does
            return [clue for clue in clues if clue.kind != "date" and bare(clue.words) not in self.names.strangers]
        return clues


def should_be_sensitive(card: Mapping[str, Any]) -> bool:
    """Only its story counts: guidance names abuse and fraud in order to warn of them."""
    story = (text for name, text in _texts(card) if name in STORY)
    return not card.get("sensitive") and looks_sensitive("\n".join(story))


def _texts(fields: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if name == CLAUSE and isinstance(value, dict):
            value = [value.get(part) for part in ("policy", "heading", "text")]
        if name not in NOT_WORDS:
            items = value if isinstance(value, list) else [value]
            yield from ((name, item) for item in items if isinstance(item, str))
