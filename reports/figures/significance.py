"""Whether two groups differ by more than chance: Fisher's exact test, with Holm's correction.

A group's size is its people, never their answers: one person's answers are too alike to count as many.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from math import exp, lgamma
from typing import TypeVar

LEVEL = 0.05  # of calling anything a difference, among all the comparisons that are made together
NEGLIGIBLE = 1e-12

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Group:
    share: float  # from 0 to 1
    people: int

    @property
    def successes(self) -> int:
        return round(self.share * self.people)


def clear_differences(comparisons: Mapping[Key, tuple[Group, Group]]) -> list[Key]:
    """Those that chance does not explain, the clearest first."""
    by_chance = {key: p_value(*groups) for key, groups in comparisons.items()}
    clear: list[Key] = []
    for key in sorted(by_chance, key=by_chance.__getitem__):
        if by_chance[key] * (len(by_chance) - len(clear)) > LEVEL:
            break
        clear.append(key)
    return clear


def p_value(one: Group, other: Group) -> float:
    """Two-sided, as twice the smaller tail."""
    if one.successes * other.people > other.successes * one.people:
        one, other = other, one
    successes, low = one.successes + other.successes, one.successes
    ways = _log_choose(one.people, low) + _log_choose(other.people, successes - low)
    tail = term = exp(ways - _log_choose(one.people + other.people, successes))
    while term > tail * NEGLIGIBLE:
        term *= low * (other.people - successes + low) / ((one.people - low + 1) * (successes - low + 1))
        tail, low = tail + term, low - 1
    return min(1.0, 2 * tail)


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
