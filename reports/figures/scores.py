"""A workshop's results without their wording, so that a programme can add up hundreds of them at once.

They are made from the results record alone, and so hold nothing that the workshop's own report withholds.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from accounts.credentials import digest
from reports.figures.charts import Bar
from reports.figures.record import Results

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

ALL = ":all"  # stands where a theme's or a role's name would, for all of them together
FINGERPRINT_LENGTH = 12


class Score(NamedTuple):
    good: int  # answers that were in line with policy, or right
    total: int
    people: int

    @property
    def share(self) -> float:
        return self.good / self.total

    @property
    def percent(self) -> int:
        return round(100 * self.share)


class CardScore(NamedTuple):
    counts: list[int]
    score: Score | None  # None if the card has no right answer, or none yet


class Scores(TypedDict):
    """As JSON, so each tuple is read back as a list."""

    mode: str
    people: int
    decks: list[str]
    cards: list[tuple[list[str], list[int], Score | None]]  # fingerprints, counts and score
    tags: dict[str, Score]
    roles: dict[str, Score]


@dataclass(frozen=True, kw_only=True)
class Pooling:
    """How a programme adds up one game's results."""

    measure: "StrOrPromise"  # what a score is the share of
    shared_gap: "StrOrPromise"  # what to do about a %(subject)s on which every site scores low
    standard: str  # the prefix of the tags that it is reported by, in `decks.cards.standards`
    standard_name: "StrOrPromise"  # of its parts, such as "Commitments"
    of_card: Callable[[Any], CardScore | None]  # None if its figure is withheld
    bars: Callable[[Mapping[str, Any], list[int]], list[Bar]]  # of a card and its counts
    # For a game in which few people get the same card. Without it, a tag's score is the sum of its cards'.
    by_tag: Callable[[Any], dict[str, Score]] | None = None
    by_role: Callable[[Any], dict[str, Score]] | None = None

    @property
    def asks_whom(self) -> bool:
        return self.by_role is not None


def scores_of(results: Results[Any, Any], pooling: Pooling | None) -> Scores:
    scores = Scores(mode=results.mode, people=results.people, decks=[], cards=[], tags={}, roles={})
    if pooling:
        from_decks = [card for card in results.cards if card["deck"]]
        scores["decks"] = sorted({card["deck"] for card in from_decks})
        scores["cards"] = [(fingerprints(card), *shown) for card in from_decks if (shown := pooling.of_card(card))]
        scores["tags"] = pooling.by_tag(results.figures) if pooling.by_tag else {}
        scores["roles"] = pooling.by_role(results.figures) if pooling.by_role else {}
    return scores


def fingerprints(card: Mapping[str, Any]) -> list[str]:
    """Cards that share one are the same card: the same key and answers, and either the same deck or the same words."""
    answers = [card.get(name) or None for name in ("options", "policy_options", "answer", "position_a", "position_b")]
    return [digest(json.dumps([card["key"], card[name], answers]))[:FINGERPRINT_LENGTH] for name in ("deck", "text")]
