"""The report as a workbook."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from reports.exports import cards, changes, figures
from reports.exports.contents import Contents
from reports.exports.sheets import Row, Share, Sheets, workbook_of
from reports.figures.charts import Bar
from reports.figures.clauses import ClauseGap
from reports.findings.clauses import rests_on
from reports.findings.sections import Section
from reports.report import headlines_first


def write(contents: Contents) -> bytes:
    report = contents.report
    counts = {_("Answer"): 45, _("Count"): 9, _("Out of"): 9, _("Share"): 9}
    figure_columns = {_("Section"): 26, _("Figure"): 60, **counts, _("People"): 10, _("Rests on"): 45}
    sheets: Sheets = {
        _("Findings"): ({_("Topic"): 24, _("Finding"): 70, **counts, _("Rests on"): 35}, _findings(contents)),
        _("Changes"): (
            changes.columns() | changes.place_columns(),
            [changes.row(each) + changes.places(each) for each in contents.changes],
        ),
        _("Pulses"): (figure_columns, _figures(figures.of_pulses(report))),
        _("Conclusions and notes"): (
            {_("Kind"): 20, _("Words"): 70, _("Card"): 60, _("Dots"): 8, _("Voters"): 9},
            [(*row, report["voters"]) for row in contents.said("conclusions") + contents.said("notes")],
        ),
        _("Clauses"): (clause_columns(), map(clause_row, report["clauses"])),
        _("Figures"): (
            figure_columns,
            _figures([*figures.game_sections(contents.reporter, report), _by_card(contents)]),
        ),
        _("Cards"): (
            {_("Kind"): 12, _("Theme"): 20, _("Card"): 60, _("Options"): 60, _("Guidance"): 80},
            _cards(contents),
        ),
    }
    workshop = contents.workshop
    return workbook_of(workshop.organisation, workshop.title, contents.made_up, _about(contents), sheets)


def clause_columns() -> dict[str, int]:
    words = {_("Policy"): 24, _("Clause"): 9, _("Heading"): 24, _("Words"): 60}
    return words | {_("In line with policy"): 12, _("Out of"): 9, _("Share"): 9, _("People"): 9, _("Rests on"): 45}


def clause_row(gap: ClauseGap) -> Row:
    counts: Row = [None] * 4
    if shown := gap["answers"]:
        counts = shown["in_line"], shown["total"], Share(shown["in_line"] / shown["total"]), shown["people"]
    return gap["policy"], gap["number"], gap["heading"], gap["text"], *counts, rests_on(gap)


def _about(contents: Contents) -> list[Row]:
    rows: list[Row] = [
        (_("Organisation"), contents.workshop.organisation.name),
        (_("Workshop"), contents.workshop.title),
        (_("Site"), contents.workshop.site),
        *contents.facts,
        (_("Progress"), contents.progress),
        (_("Summary"), contents.report["summary"]),
        (_("Privacy"), contents.too_few),
        *((_("Method"), paragraph) for paragraph in contents.method),
    ]
    return [row for row in rows if row[1] != ""]


def _findings(contents: Contents) -> Iterator[Row]:
    for finding in headlines_first(contents.reporter, contents.report):
        words = "\n".join(filter(None, [finding.sentence, finding.detail]))
        for counts in _counts(finding.bars):
            yield finding.topic, words, *counts, finding.basis
            words = ""  # long, and said once; the topic is there to filter by


def _by_card(contents: Contents) -> Section:
    found = (contents.reporter.figure_of_card(contents.report, card) for card in contents.report["cards"])
    return Section(_("By card"), "", [figure for figure in found if figure])


def _figures(sections: list[Section]) -> Iterator[Row]:
    for section in sections:
        if section.lead:
            yield section.heading, section.lead
        for figure in section.figures:
            for counts in _counts(figure.bars):
                yield section.heading, figure.title, *counts, figure.people, figure.basis


def _counts(bars: list[Bar]) -> list[Row]:
    """A withheld figure keeps a row, with its cells empty and not zero."""
    return [(bar.label, bar.count, bar.of, Share(bar.count / bar.of) if bar.of else None) for bar in bars] or [
        [None] * 4
    ]


def _cards(contents: Contents) -> Iterator[Row]:
    for card in map(cards.described, contents.report["cards"]):
        remarks = "\n".join(f"{label}: {words}" for label, words in card.remarks)
        yield card.kind, card.theme, f"{card.warning}\n{card.text}".strip(), "\n".join(card.choices), remarks
