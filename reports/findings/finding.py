"""What every finding has, and how it says how many people it rests on."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from django.utils.translation import gettext as _

from reports.figures.charts import Bar

SMALL_SAMPLE = 10
WIDE_GAP = 2 / 3  # of answers in line with policy, or right at once: at or below it, many were not

Item = TypeVar("Item")


@dataclass(frozen=True)
class Gist:
    """A finding's words in the brief, where no chart stands beside it to name its subject."""

    sentence: str
    detail: str = ""


@dataclass(frozen=True)
class Finding:
    key: str
    topic: str
    sentence: str
    detail: str = ""
    bars: list[Bar] = field(default_factory=list)
    basis: str = ""
    people: int | None = None  # the smallest group that it rests on
    gist: Gist | None = None
    aside: bool = False  # it is no headline, and so stays out of the brief
    vacant_roles: str = ""  # that it asks a game master to fill

    @property
    def in_brief(self) -> "Finding":
        return replace(self, sentence=self.gist.sentence, detail=self.gist.detail, gist=None) if self.gist else self


def basis(people: int) -> str:
    if people < SMALL_SAMPLE:
        return _("From only %(n)d people.") % {"n": people}
    return _("From %(n)d people.") % {"n": people}


def with_caution(rests_on: str, people: int) -> str:
    return " ".join(filter(None, [rests_on, caution(people)]))


def caution(people: int) -> str:
    return _("That is few: take it as a hint, not a measure.") if people < SMALL_SAMPLE else ""


def alone_lowest(items: list[Item], key: Callable[[Item], float]) -> Item | None:
    """None if there is nothing to compare it with, or another is as low: it would be singled out for no reason."""
    ranked = sorted(items, key=key)
    return ranked[0] if len(ranked) > 1 and key(ranked[0]) < key(ranked[1]) else None
