"""The report for a board or a donor. Every word is put here; the template only lays it out."""

from pathlib import Path
from typing import Literal

from django.utils.formats import date_format, localize
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from decks.printing.passages import Passage
from reports.exports import cards, figures
from reports.exports.changes import Change
from reports.exports.contents import Contents
from reports.exports.typeset import Data, bar_rows, checked_by, our_sentence, typeset
from reports.figures.charts import Bar
from reports.figures.record import PlayedCard
from reports.findings.sections import Section
from reports.models import Happening
from reports.report_shape import ListedFinding

TEMPLATE = Path(__file__).parent / "typst" / "report.typ"
LONGEST_RUNNING_NAME = 45
LONGEST_REFERENCE = 160


def write(contents: Contents) -> bytes:
    workshop, report = contents.workshop, contents.report
    names = [workshop.organisation.name, workshop.title]
    data = {
        "organisation": workshop.organisation.name,
        "title": workshop.title,
        "running_names": [Truncator(name).chars(LONGEST_RUNNING_NAME) for name in names],
        "made_up": contents.made_up,
        "facts": [(label, str(localize(value))) for label, value in contents.facts],
        "progress": contents.progress,
        "summary": report["summary"],
        "too_few": contents.too_few if report["cards"] else _("This workshop ended before any card was played."),
        "findings": [_finding(finding) for finding in report["findings"]],
        "changes": [_change(change) for change in contents.changes],
        "pulses": [_section(section) for section in figures.of_pulses(report)],
        "conclusions": _said(contents, "conclusions"),
        "notes": _said(contents, "notes"),
        "dots_basis": contents.dots_basis,
        # With too few people every figure is withheld, and the first page has said why.
        "sections": [
            _section(section) for section in figures.game_sections(contents.reporter, report) if not contents.too_few
        ],
        "cards": [_card(contents, card) for card in report["cards"]],
        "method": contents.method,
        "words": {
            "report": _("Workshop report"),
            "made_up": _("Made up"),
            "summary": _("The game master's summary"),
            "findings": _("Findings"),
            "changes": _("Changes"),
            "conclusions": _("What the room agreed"),
            "notes": _("Notes from the room"),
            "cards": _("Annex: the cards that were played"),
            "method": _("How this report was made"),
        },
    }
    return typeset(TEMPLATE, data, workshop.organisation)


def _finding(finding: ListedFinding) -> Data:
    bars = bar_rows([Bar(**bar) for bar in finding["bars"]])
    return {**finding, "sentence": our_sentence(finding["sentence"]), "bars": bars}


def _section(section: Section) -> Data:
    shown = [{"title": item.title, "bars": bar_rows(item.bars), "basis": item.basis} for item in section.figures]
    return {"heading": section.heading, "lead": section.lead, "figures": shown}


def _change(change: Change) -> Data:
    action = change.action
    remarks: list[tuple[str, str | Passage]] = [
        (_("Owner"), action.owner),
        (_("Due"), date_format(action.due)),
        (_("Came from"), Truncator(change.came_from).chars(LONGEST_REFERENCE)),
    ]
    if done := change.done:
        remarks += [(_("Evidence"), done.text), (_("Link"), done.link), (_("File on record"), done.file_name)]
    if check := change.check:
        remarks += [(_("Verified by"), checked_by(check)), (_("Remark"), check.text)]
    if setback := change.setback:
        remarks.append((str(Happening(setback.happening).label), setback.text))
    return {
        "title": action.title,
        "status": change.standing,
        "verified": bool(change.check),
        "overdue": change.overdue,
        "remarks": [remark for remark in remarks if remark[1]],
    }


def _said(contents: Contents, part: Literal["conclusions", "notes"]) -> list[Data]:
    return [
        {
            "kind": kind if part == "notes" else "",
            "text": text,
            "card": Truncator(card).chars(LONGEST_REFERENCE),
            "dots": ngettext("%(n)d dot", "%(n)d dots", dots) % {"n": dots} if dots else "",
        }
        for kind, text, card, dots in contents.said(part)
    ]


def _card(contents: Contents, played: PlayedCard) -> Data:
    card, figure = cards.described(played), contents.reporter.figure_of_card(contents.report, played)
    return {
        "kind": [card.kind, card.theme] if card.theme else [card.kind],
        "warning": card.warning,
        "text": card.text,
        "choices": [] if played.get("would") else card.choices,  # or else they label the bars
        "bars": bar_rows(figure.bars) if figure else [],
        "basis": figure.basis if figure else "",
        "remarks": card.remarks,
    }
