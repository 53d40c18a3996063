"""A programme's figures as a workbook. A withheld figure has empty cells, and never a zero."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from programmes.exports.proof import Proof
from programmes.figures import findings, grids, rows
from programmes.figures.grids import Grid
from programmes.figures.method import method_of
from programmes.figures.picture import Picture
from programmes.figures.sums import Sum
from reports.exports import changes
from reports.exports.sheets import Row, Share, Sheets, workbook_of
from reports.exports.xlsx import clause_columns, clause_row


def write(proof: Proof) -> bytes:
    picture = proof.picture
    counts = {_("Count"): 9, _("Out of"): 9, _("Share"): 9}
    scores = {**counts, _("People"): 9}
    reached = {_("Staff"): 9, _("Took part"): 11, _("Signed"): 9, _("Workshops"): 12}
    progress = {_("Changes"): 11, _("Verified"): 11, _("Overdue"): 11}
    site, theme = {_("Site"): 24}, {_("Theme"): 32}
    sheets: Sheets = {
        _("Sites"): (site | reached | progress | {_("How"): 24}, _sites(proof)),
        _("Themes"): (site | theme | scores | {_("Difference"): 20}, _scores(grids.by_theme(picture))),
        _("Standard"): (site | {picture.standard_title: 44} | scores, _scores(grids.by_standard(picture))),
        _("Clauses"): (site | clause_columns(), _clauses(picture)),
        _("Cards"): (site | {_("Card"): 70, _("Answer"): 50} | counts, _cards(picture)),
        _("Whom to call"): (site | {_("The right contact"): 32} | scores, _scores(grids.by_role(picture))),
        _("Changes"): (
            site | changes.columns() | changes.place_columns(),
            [
                (change.action.site_name, *changes.row(change), *changes.places(change))
                for change in changes.of_actions(proof.actions)
            ],
        ),
        _("The run before"): (
            theme | {_("Before"): 10, _("People before"): 12, _("This run"): 10, _("People"): 10, _("Difference"): 20},
            map(_run, rows.run_rows(picture) + rows.clause_run_rows(picture)),
        ),
    }
    return workbook_of(proof.organisation, proof.programme.title, proof.made_up, _about(proof), sheets)


def _about(proof: Proof) -> list[Row]:
    picture = proof.picture
    about: list[Row] = [
        (_("Organisation"), proof.organisation.name),
        (_("Programme"), proof.programme.title),
        *proof.facts,
        (_("Progress"), findings.headline(picture)),
        (_("Sites"), proof.scope),
        *((found.topic, f"{found.sentence} {found.detail}".strip()) for found in findings.findings_of(picture)),
        (_("Share"), str(picture.pooling.measure) if picture.pooling else ""),
        *method_of(proof.programme),
    ]
    return [row for row in about if row[1] != ""]


def _sites(proof: Proof) -> Iterator[Row]:
    picture, register = proof.picture, proof.register
    signed_at = register.by_site if register else {}
    lines = [
        (site.label, site.staff, signed_at.get(site.name, 0), site.played, site.progress) for site in picture.sites
    ]
    lines.append((_("All sites"), picture.staff, register.people if register else 0, picture.total, picture.progress))
    for name, staff, signed, played, progress in lines:
        reached = (staff, played.people, signed if register else None, len(played.workshops))
        yield name, *reached, progress.planned, progress.verified, progress.overdue, played.how


def _run(row: rows.RunRow) -> Row:
    return row.name, Share(row.before / 100), row.people_before, Share(row.now / 100), row.people_now, row.verdict


def _scores(grid: Grid) -> Iterator[Row]:
    for name, cells in [*((site.label, cells) for site, cells in grid.rows), (_("All sites"), grid.total)]:
        for column, cell in zip(grid.columns, cells, strict=True):
            figures = (score.good, score.total, Share(score.share), score.people) if (score := cell.score) else ()
            yield name, column, *figures, *([_("More than chance")] if cell.differs else [])


def _sums(picture: Picture) -> list[tuple[str, Sum]]:
    return [*((site.label, site.played) for site in picture.sites), (_("All sites"), picture.total)]


def _clauses(picture: Picture) -> list[Row]:
    return [(name, *clause_row(gap)) for name, played in _sums(picture) for gap in played.by_clause]


def _cards(picture: Picture) -> Iterator[Row]:
    sums = _sums(picture)
    for number in picture.total.by_card:
        text = findings.card_text(picture, number)
        for name, played in sums:
            for bar in rows.bars_on(played, number):
                yield name, text, bar.label, bar.count, bar.of, Share(bar.count / bar.of)
