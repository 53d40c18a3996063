"""The figures beyond the findings, for pages and exports. Each says whom it rests on, or why it is withheld."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from reports.figures.charts import Bar
from reports.findings.finding import basis
from reports.report_shape import Report


@dataclass(frozen=True)
class Figure:
    title: str
    basis: str
    bars: list[Bar] = field(default_factory=list)
    people: int | None = None
    quote: str = ""  # the words that it is about


@dataclass(frozen=True)
class Section:
    heading: str
    lead: str
    figures: list[Figure]


def shown_figure(title: str, bars: list[Bar], people: int) -> Figure:
    return Figure(title, basis(people), bars, people)


def withheld_figure(report: Report[Any], title: str, why: str = "") -> Figure:
    why = why or _("No figures: alone or beside the other figures, they would single out fewer than %(n)d people.")
    return Figure(title, why % {"n": report["minimum_group"]})


def without_withheld(sections: list[Section]) -> list[Section]:
    shown = [replace(part, figures=[figure for figure in part.figures if figure.bars]) for part in sections]
    return [section for section in shown if section.figures]
