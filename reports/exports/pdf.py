"""The report for a board or a donor. Every word is put here; the template only lays it out."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

from django.utils.formats import date_format, localize
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from decks.printing.passages import Passage
from reports import method
from reports.actions import lists
from reports.brief import Brief, brief_of
from reports.exports import cards, figures
from reports.exports.changes import Change
from reports.exports.contents import Contents
from reports.exports.typeset import Data, bar_rows, checked_by, our_sentence, typeset
from reports.figures.clauses import ClauseGap
from reports.figures.record import PlayedCard
from reports.findings import clauses
from reports.findings.finding import Finding
from reports.findings.sections import Section, without_withheld
from reports.models import Action, ActionStatus, Happening
from reports.report import headlines_first

TEMPLATE = Path(__file__).parent / "typst" / "report.typ"
LONGEST_RUNNING_NAME = 45
LONGEST_REFERENCE = 160


def write(contents: Contents) -> bytes:
    workshop, report = contents.workshop, contents.report
    names = [workshop.organisation.name, workshop.title]
    listed = lists.of_loaded(workshop, [change.action for change in contents.changes])
    reporter, brief = contents.reporter, brief_of(workshop, report, listed)
    data = {
        "organisation": workshop.organisation.name,
        "title": workshop.title,
        "running_names": [Truncator(name).chars(LONGEST_RUNNING_NAME) for name in names],
        "made_up": contents.made_up,
        "facts": [(label, str(localize(value))) for label, value in contents.facts],
        "progress": contents.progress,
        "brief": _brief(brief),
        "summary": report["summary"] if report["summary"].split() != brief.summary.split() else "",
        "findings": [_finding(finding) for finding in headlines_first(reporter, report)],
        "changes": [_change(change) for change in contents.changes],
        "pulses": [_section(section) for section in figures.of_pulses(report)],
        "conclusions": _said(contents, "conclusions"),
        "notes": _said(contents, "notes"),
        "dots_basis": contents.dots_basis,
        "sections": [_section(section) for section in without_withheld(figures.game_sections(reporter, report))],
        "clauses": of_clauses(report["clauses"]),
        "cards": [_card(contents, card) for card in report["cards"]],
        "cards_not_shown": method.cards_not_shown(reporter, report),
        "method": [paragraph for paragraph in contents.method if paragraph != brief.caveat],
        "not_shown": [our_sentence(f"{heading}: {title}") for heading, title in method.not_shown(reporter, report)],
        "words": {
            "report": our_sentence(" · ".join(filter(None, [_("Workshop report"), workshop.site]))),
            "made_up": _("Made up"),
            "summary": _("The game master's summary"),
            "learnt": _("What we learnt"),
            "since": _("Since the workshop"),
            "findings": _("All findings"),
            "changes": _("Changes"),
            "all_changes": _("All changes"),
            "not_shown": _("These figures are left out, because they could point at a few people:"),
            "conclusions": _("What was agreed"),
            "notes": _("Notes from the players"),
            "cards": _("Annex: the cards that were played"),
            "method": _("How it is counted"),
        },
    }
    return typeset(TEMPLATE, data, workshop.organisation)


def _brief(brief: Brief) -> Data:
    more = ngettext("And %(n)d more.", "And %(n)d more.", brief.more_changes) % {"n": brief.more_changes}
    return {
        "title": brief.title,
        "summary": brief.summary,
        "changes": [
            {"title": change.title, "owner": change.owner, **_standing(change.action), **_deadline(change.action)}
            for change in brief.changes
        ],
        "more_changes": more if brief.more_changes else "",
        "of_programme": our_sentence(brief.of_programme) if brief.of_programme else "",
        "since": brief.since and _finding(brief.since),
        "findings": [_finding(headline.finding) for headline in brief.headlines],
        "caveat": brief.caveat,
    }


def _standing(action: Action | None) -> Data:
    if action is None:
        return {"status": _("No owner yet"), "verified": False, "overdue": False}
    return {
        "status": _("Overdue") if action.is_overdue else action.get_status_display(),
        "verified": action.status == ActionStatus.VERIFIED,
        "overdue": action.is_overdue,
    }


def _deadline(action: Action | None) -> Data:
    """In the brief, which has no line for it, the day stands in place of "Open"."""
    if action is None or action.status != ActionStatus.OPEN or action.is_overdue:
        return {}
    return {"status": _("Due %(day)s") % {"day": date_format(action.due)}}


def _finding(finding: Finding) -> Data:
    texts = {"topic": finding.topic, "detail": finding.detail, "basis": finding.basis}
    return {**texts, "sentence": our_sentence(finding.sentence), "bars": bar_rows(finding.bars)}


def of_clauses(gaps: list[ClauseGap]) -> Data | None:
    """A clause with no figure keeps its place, since an auditor must also see what was not measured."""
    section = clauses.section_of(gaps)
    shown = [{**vars(figure), "bars": bar_rows(figure.bars)} for figure in section.figures]
    return {**vars(section), "figures": shown} if shown else None


def _section(section: Section) -> Data:
    """Figures that are withheld for the same reason stand together, so that it is said once."""
    shown = [{**vars(figure), "bars": bar_rows(figure.bars)} for figure in section.figures if figure.bars]
    withheld = defaultdict(list)
    for figure in section.figures:
        if not figure.bars:
            withheld[figure.basis].append(figure.title)
    shown += [{"title": "\n".join(titles), "bars": [], "basis": why} for why, titles in withheld.items()]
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
        remarks.append((_("Where marked done"), done.made_at))
    if check := change.check:
        remarks += [
            (_("Verified by"), checked_by(check)),
            (_("Where checked"), check.made_at),
            (_("Remark"), check.text),
        ]
    if setback := change.setback:
        remarks.append((str(Happening(setback.happening).label), setback.text))
        remarks.append(
            (_("Where checked") if setback.happening == Happening.SENT_BACK else _("Where dropped"), setback.made_at)
        )
    return {"title": action.title, **_standing(action), "remarks": [remark for remark in remarks if remark[1]]}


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
        "choices": [] if played.get("would") or played.get("leaning") else card.choices,  # or else they label the bars
        "bars": bar_rows(figure.bars) if figure else [],
        "basis": figure.basis if figure and figure.bars else "",
        "remarks": card.remarks,
    }
