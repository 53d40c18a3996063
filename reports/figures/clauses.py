"""The gap to policy by clause. It adds up only what a report shows of single cards, so it gives away nothing more."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, cast

from decks.cards.wording import clause_name, plain
from reports.figures import gaps
from reports.figures.conduct import InLine
from reports.figures.record import PlayedCard
from reports.figures.scores import Score


class CitedClause(TypedDict):
    """`id` stays the same when the words change, and at every installation. `policy` is the policy's title."""

    id: str
    policy: str
    number: str
    heading: str
    text: str


class CitingCard(TypedDict):
    key: str
    text: str
    undecided: bool
    answers: InLine | None


class ClauseGap(CitedClause):
    """In the words that its cards quote. `answers` is null if none of them has a figure.

    Its `people` are those of the most answered card, so there were at least that many.
    """

    answers: InLine | None
    cards: list[CitingCard]


def clause_of(card: Mapping[str, Any]) -> CitedClause | None:
    """Only a scenario asks what people would do."""
    return card.get("clause") if card.get("type") == "scenario" else None


def of_played(cards: Iterable[PlayedCard]) -> list[ClauseGap]:
    return by_clause((card, gaps.score_of(card)) for card in cards)


def by_clause(scored: Iterable[tuple[Mapping[str, Any], Score | None]]) -> list[ClauseGap]:
    """The widest gap first, and those with no figure last."""
    words: dict[str, CitedClause] = {}
    citing: dict[str, list[CitingCard]] = defaultdict(list)
    for card, score in scored:
        if clause := clause_of(card):
            words.setdefault(clause["id"], clause)
            citing[clause["id"]].append(
                {
                    "key": card["key"],
                    "text": plain(card["text"]),
                    "undecided": bool(card.get("undecided")),
                    "answers": in_line(score),
                }
            )
    found = [ClauseGap(**words[uid], answers=_added(cards), cards=cards) for uid, cards in citing.items()]
    return sorted(found, key=lambda gap: (_share(gap["answers"]), *place_in_policy(gap)))


def in_line(score: Score | None) -> InLine | None:
    return InLine(in_line=score.good, total=score.total, people=score.people) if score else None


def cited(gap: ClauseGap) -> CitedClause:
    return cast(CitedClause, {name: value for name, value in gap.items() if name in CitedClause.__annotations__})


def place_in_policy(clause: CitedClause) -> tuple[str, str]:
    """4.2 comes before 4.10."""
    return clause["policy"], re.sub(r"\d+", lambda digits: digits[0].zfill(9), clause["number"])


def short_name(clause: CitedClause) -> str:
    return clause_name(cast(Mapping[str, str], clause))


def full_name(clause: CitedClause) -> str:
    return " ".join(filter(None, [clause["policy"], "·", clause["number"], clause["heading"]]))


def _added(cards: list[CitingCard]) -> InLine | None:
    if not (shown := [card["answers"] for card in cards if card["answers"]]):
        return None
    return {
        "in_line": sum(each["in_line"] for each in shown),
        "total": sum(each["total"] for each in shown),
        "people": max(each["people"] for each in shown),
    }


def _share(answers: InLine | None) -> float:
    return answers["in_line"] / answers["total"] if answers else float("inf")
