"""How far the private answers that are shown lie from policy."""

from collections.abc import Iterable, Mapping
from typing import Any

from reports.figures.record import Card, PlayedCard
from reports.figures.scores import Score


def counts_of(card: PlayedCard) -> list[int]:
    """Empty if the card asks nothing in private, or its counts are withheld."""
    return card.get("would") or []


def in_line(card: Mapping[str, Any], counts: list[int]) -> int:
    return sum(counts[option - 1] for option in card["policy_options"])


def score_of(card: PlayedCard) -> Score | None:
    """None if its counts are withheld, or it has no policy option."""
    if not with_policy_figure([card]):
        return None
    counts = counts_of(card)
    return Score(in_line(card, counts), sum(counts), sum(counts))


def share_in_line(card: PlayedCard) -> float:
    return in_line(card, counts_of(card)) / sum(counts_of(card))


def with_policy_figure(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if counts_of(card) and card.get("policy_options")]


def widest_gap_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(with_policy_figure(cards), key=lambda card: (share_in_line(card), -sum(counts_of(card))))
