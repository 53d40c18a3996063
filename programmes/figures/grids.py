"""Sites by theme, commitment or role, as the tables of a page, a PDF and a workbook have them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from programmes.figures.findings import GAP
from programmes.figures.picture import Picture, SiteRow
from programmes.figures.sums import Sum
from reports.figures.scores import ALL, Score


@dataclass(frozen=True)
class Cell:
    score: Score | None
    differs: bool = False

    @property
    def is_gap(self) -> bool:
        return self.score is not None and self.score.share < GAP


@dataclass(frozen=True)
class Grid:
    columns: list[str]
    rows: list[tuple[SiteRow, list[Cell]]]
    total: list[Cell]

    @property
    def has_dashes(self) -> bool:
        return any(cell.score is None for site, cells in self.rows if site.played.people for cell in cells)


def by_theme(picture: Picture) -> Grid:
    differing = {(site, found.tag) for site, found in picture.differences}
    # Where tables get different cards, a small group has a figure for the whole, but for few topics.
    whole = {ALL: _("All cards")} if picture.pooling and picture.pooling.by_tag and ALL in picture.total.by_tag else {}
    return _grid(picture, whole | picture.themes, lambda played: played.by_tag, differing)


def by_standard(picture: Picture) -> Grid:
    columns = {tag: name for tag, name in picture.standard.items() if tag in picture.total.by_tag}
    return _grid(picture, columns, lambda played: played.by_tag)


def by_clause(picture: Picture) -> Grid:
    return _grid(picture, picture.clauses, lambda played: played.by_tag)


def by_role(picture: Picture) -> Grid:
    columns = {role: _("All roles") if role == ALL else role for role in picture.total.by_role}
    all_first = dict(sorted(columns.items(), key=lambda item: item[0] != ALL))
    return _grid(picture, all_first, lambda played: played.by_role)


def _grid(
    picture: Picture,
    columns: Mapping[str, str],
    scores_of: Callable[[Sum], Mapping[str, Score]],
    differing: Collection[tuple[str, str]] = (),
) -> Grid:
    rows = [
        (site, [Cell(scores_of(site.played).get(key), (site.name, key) in differing) for key in columns])
        for site in picture.sites
    ]
    return Grid(list(columns.values()), rows, [Cell(scores_of(picture.total).get(key)) for key in columns])
