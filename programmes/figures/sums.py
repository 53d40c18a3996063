"""Adds up the figures that workshops' own reports show. Nothing else goes in, so subtraction can find nothing else."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON
from decks.cards.translations import for_reader
from decks.cards.wording import listed, naming_its_contact, theme_tag
from reports.figures.clauses import CitedClause, ClauseGap, by_clause, clause_of
from reports.figures.scores import ALL, CardScore, Pooling, Score, Scores, fingerprints
from sessions.models import Mode, Programme

Parts = Mapping[int | str, Score]  # of one tag: by card, or the tag itself where a game scores no single cards


class Cards:
    """A programme's cards, by their number. A workshop that was added later may have played others too."""

    def __init__(self, by_number: dict[int, CardJSON]) -> None:
        self.by_number = by_number
        self.decks = {card["deck"] for card in self.by_number.values()}
        self.tags = {number: _tags_of(card) for number, card in self.by_number.items()}
        self._numbers = {mark: number for number, card in self.by_number.items() for mark in fingerprints(card)}

    @cached_property
    def citing(self) -> dict[int, CardJSON]:
        """Those that cite a clause, as the reader is shown them."""
        cards = self.by_number.items()
        return {number: naming_its_contact(for_reader(card)) for number, card in cards if clause_of(card)}

    @classmethod
    def of(cls, programme: Programme) -> "Cards":
        rows = programme.cards.values_list("number", "version__deck", "content")
        return cls({number: {"deck": str(deck), **card} for number, deck, card in rows})

    def number_of(self, marks: Iterable[str]) -> int | None:
        for mark in marks:
            if mark in self._numbers:
                return self._numbers[mark]
        return None


@dataclass(frozen=True)
class Sum:
    """Of one site's workshops, or of several sites'."""

    workshops: list[Scores]
    cards: Cards
    pooling: Pooling | None

    @cached_property
    def people(self) -> int:
        return sum(workshop["people"] for workshop in self.workshops)

    @cached_property
    def modes(self) -> list[Mode]:
        used = {workshop["mode"] for workshop in self.workshops if workshop["people"]}
        return [mode for mode in Mode if mode in used]

    @property
    def how(self) -> str:
        words = {Mode.ROOM: _("rooms"), Mode.SELF_PACED: _("own pace"), Mode.PAPER: _("paper")}
        return listed([words[mode] for mode in self.modes])

    @property
    def is_all_in_rooms(self) -> bool:
        return set(self.modes) <= {Mode.ROOM}

    @cached_property
    def by_card(self) -> dict[int, CardScore]:
        counted = defaultdict(list)
        scored: dict[int, list[Score]] = defaultdict(list)
        for workshop in self.workshops:
            for marks, counts, score in workshop["cards"]:
                if (number := self.cards.number_of(marks)) is not None:
                    counted[number].append(counts)
                    scored[number] += [score] if score else []
        return {
            number: CardScore(_columns(counted[number]), added(scored[number]) if scored[number] else None)
            for number in sorted(counted)
        }

    @cached_property
    def by_clause(self) -> list[ClauseGap]:
        scores = {number: card.score for number, card in self.by_card.items()}
        return by_clause((card, scores.get(number)) for number, card in self.cards.citing.items())

    @cached_property
    def by_role(self) -> dict[str, Score]:
        return _by_name(workshop["roles"] for workshop in self._with_our_decks)

    @cached_property
    def parts(self) -> Mapping[str, Parts]:
        if self.pooling and self.pooling.by_tag:
            ours = (workshop["tags"] for workshop in self._with_our_decks)
            return {tag: {tag: score} for tag, score in _by_name(ours).items()}
        parts: dict[str, dict[int | str, Score]] = defaultdict(dict)
        for number, card in self.by_card.items():
            if card.score:
                for tag in self.cards.tags[number]:
                    parts[tag][number] = card.score
        return dict(parts)

    @cached_property
    def by_tag(self) -> dict[str, Score]:
        """Its people are those of the most answered card, so there were at least that many."""
        return {
            tag: added(parts.values())._replace(people=max(part.people for part in parts.values()))
            for tag, parts in self.parts.items()
        }

    @property
    def _with_our_decks(self) -> list[Scores]:
        """For figures that a workshop has only as a whole, and not by card."""
        return [workshop for workshop in self.workshops if self.cards.decks.issuperset(workshop["decks"])]


def added(scores: Collection[Score]) -> Score:
    return Score(*_columns(scores))


def _columns(rows: Iterable[Iterable[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def _by_name(workshops: Iterable[Mapping[str, Score]]) -> dict[str, Score]:
    found = defaultdict(list)
    for scores in workshops:
        for name, score in scores.items():
            found[name].append(score)
    return {name: added(scores) for name, scores in sorted(found.items())}


def _tags_of(card: CardJSON) -> set[str]:
    tags = {ALL, theme_tag(card.get("tags")), *(tag for tag in card.get("tags", []) if not is_theme(tag))}
    return tags | {clause_tag(clause)} if (clause := clause_of(card)) else tags


def clause_tag(clause: CitedClause) -> str:
    """By its ID, so that it stays one clause when its words change."""
    return f":clause:{clause['id']}"


def is_theme(tag: str) -> bool:
    return ":" not in tag
