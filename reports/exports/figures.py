"""The sections of figures in an export: the game's own, the evaluators' marks and the pulses."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from decks.cards.wording import plain
from reports.by_game.reporter import AnyReporter
from reports.figures.evaluations import of_marks
from reports.figures.pulses import (
    AskedAgain,
    ClosedPulse,
    NoticedChange,
    caveat,
    left_out_note,
    of_before_and_after,
    of_noticed,
    paper_only_note,
)
from reports.figures.significance import in_words
from reports.findings.sections import Figure, Section, shown_figure, withheld_figure
from reports.report_shape import Report


def game_sections(reporter: AnyReporter, report: Report[Any]) -> list[Section]:
    sections = [part(report) for part in (*reporter.sections, _dialogue) if report["cards"]]
    return [section for section in sections if section.figures]


def of_pulses(report: Report[Any]) -> list[Section]:
    return [_pulse(report, pulse) for pulse in report["pulses"]]


def _dialogue(report: Report[Any]) -> Section:
    forms, marks, title = report["evaluations"]["forms"], report["evaluations"]["marks"], _("The evaluators' marks")
    if marks:
        figure = shown_figure(title, of_marks(marks), report["evaluations"]["evaluators"])
    else:
        figure = withheld_figure(report, title, _("No figures: fewer than %(n)d evaluators sent a form."))
    return Section(_("How the tables talked"), _("Averages, from 1 (rarely) to 4 (always)."), [figure] if forms else [])


def _pulse(report: Report[Any], pulse: ClosedPulse) -> Section:
    closed_on = date_format(date.fromisoformat(pulse["closed_on"]))
    heading = ngettext(
        "Did it work? The pulse after %(day)d day", "Did it work? The pulse after %(day)d days", pulse["day"]
    )
    lead = [
        _("An anonymous survey, closed on %(date)s.") % {"date": closed_on},
        caveat() if pulse is report["pulses"][0] else "",
        left_out_note(pulse, report["minimum_group"]),
    ]
    figures = [_with_source(change, _noticed(report, change)) for change in pulse["changes"]]
    figures += [_with_source(card, _before_and_after(report, card)) for card in pulse["cards"]]
    return Section(heading % pulse, " ".join(filter(None, lead)), figures)


def _with_source(question: NoticedChange | AskedAgain, figure: Figure) -> Figure:
    return replace(figure, basis=f"{figure.basis} {paper_only_note(question)}".strip())


def _noticed(report: Report[Any], change: NoticedChange) -> Figure:
    if not (noticed := change["noticed"]):
        return _too_few(report, change["title"])
    return shown_figure(change["title"], of_noticed(noticed), sum(noticed.values()))


def _before_and_after(report: Report[Any], card: AskedAgain) -> Figure:
    if not (after := card["after"]):
        return _too_few(report, plain(card["text"]))
    words = _("From %(before)d people at the workshop, and %(after)d in the pulse.")
    words %= {"before": sum(card["before"]), "after": sum(after)}
    return Figure(plain(card["text"]), f"{in_words(card['difference'])} {words}", of_before_and_after(card))


def _too_few(report: Report[Any], title: str) -> Figure:
    why = _("No figures: fewer than %(n)d answered online, and fewer than %(n)d on paper.")
    return withheld_figure(report, title, why)
