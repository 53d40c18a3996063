"""Whether two groups differ by more than chance: Fisher's exact test, with Holm's correction.

A group's size is its people, never their answers: one person's answers are too alike to count as many.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from math import exp, lgamma
from typing import Final, Literal, TypeVar

from django.utils.translation import gettext as _

LEVEL = 0.05  # of calling anything a difference, among all the comparisons that are made together
NEGLIGIBLE = 1e-12

Key = TypeVar("Key", bound=Hashable)
Difference = Literal["rise", "fall", "unclear"]
UNCLEAR: Final = "unclear"


@dataclass(frozen=True)
class Group:
    share: float  # from 0 to 1
    people: int

    @property
    def successes(self) -> int:
        return round(self.share * self.people)


def site_by_site(pairs: Collection[tuple[Group, Group]]) -> tuple[Group, Group]:
    """Pools each site's two groups with one weight, or a strong site that sent more people would look like a rise.

    The weights are Mantel and Haenszel's. A pool has as many people as would make its share as certain as it is.
    """
    weights = [one.people * other.people / (one.people + other.people) for one, other in pairs]
    total = sum(weights)

    def pool(groups: Iterable[Group]) -> Group:
        weighted = [(weight / total, group) for weight, group in zip(weights, groups, strict=True)]
        share = sum(weight * group.share for weight, group in weighted)
        return Group(share, round(1 / sum(weight**2 / group.people for weight, group in weighted)))

    return pool(one for one, _other in pairs), pool(other for _one, other in pairs)


def clear_differences(comparisons: Mapping[Key, tuple[Group, Group]], picked_from: int = 0) -> list[Key]:
    """Those that chance does not explain, the clearest first.

    If they were picked for their figures, all that they were `picked_from` count as comparisons.
    """
    by_chance = {key: p_value(*groups) for key, groups in comparisons.items()}
    clear: list[Key] = []
    for key in sorted(by_chance, key=by_chance.__getitem__):
        if by_chance[key] * (max(len(by_chance), picked_from) - len(clear)) > LEVEL:
            break
        clear.append(key)
    return clear


def differences(before_and_after: Mapping[Key, tuple[Group, Group]], picked_from: int = 0) -> dict[Key, Difference]:
    """A share neither rose nor fell if chance explains it. Give it all the comparisons that are shown together."""
    found: dict[Key, Difference] = dict.fromkeys(before_and_after, UNCLEAR)
    for key in clear_differences(before_and_after, picked_from):
        before, after = before_and_after[key]
        found[key] = "rise" if after.share > before.share else "fall"
    return found


def in_words(difference: Difference | None) -> str:
    words = {
        "rise": _("A rise that chance does not explain."),
        "fall": _("A fall that chance does not explain."),
        UNCLEAR: _("Any difference could be chance."),
    }
    return words[difference] if difference else ""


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
