"""A workshop's report: its results in the reader's language, beside what was agreed and done since."""

from dataclasses import asdict
from typing import Any, cast

from decks.cards.wording import naming_its_contact
from reports.by_game.catalogue import reporter_of
from reports.by_game.reporter import AnyReporter
from reports.debrief import agreed
from reports.figures import clauses, privacy
from reports.figures.cards import card_for_reader
from reports.figures.evaluations import evaluations_for_reader
from reports.figures.pulses import Wording, closed_pulses
from reports.figures.record import PlayedCard
from reports.findings.finding import Finding, with_caution
from reports.models import Action, FollowUp
from reports.report_shape import ListedAction, ListedFinding, Report
from reports.results import results_of
from sessions.models import Mode, Workshop

MOST_FINDINGS = 5


def report_of(workshop: Workshop) -> Report[PlayedCard]:
    """For programs, which get each card in the words that it is stored with."""
    return _report(workshop, lambda card: card)


def report_for_people(workshop: Workshop) -> Report[PlayedCard]:
    """The pages and the exports show this and nothing else. It differs only in that a card names its right contact."""
    return _report(workshop, naming_its_contact)


def _report(workshop: Workshop, worded: Wording) -> Report[PlayedCard]:
    privacy.require_ended(workshop)
    reporter, results = reporter_of(workshop), results_of(workshop)
    cards = [worded(card_for_reader(card)) for card in results.cards]
    report: Report[PlayedCard] = {
        "status": workshop.status,
        "mode": Mode(results.mode),
        "people": results.people,
        "minimum_group": results.minimum_group,
        "cards": cards,
        "clauses": clauses.of_played(cards),
        **agreed.sections(workshop),
        "evaluations": evaluations_for_reader(results.evaluations),
        "summary": FollowUp.objects.filter(workshop=workshop).values_list("summary", flat=True).first() or "",
        "actions": [described_action(action) for action in workshop.actions.all()],
        "pulses": closed_pulses(workshop, results.cards, worded),
        "findings": [],
    }
    report.update(reporter.for_reader(results.figures))
    report["findings"] = choose_findings(reporter, report)
    return report


def choose_findings(reporter: AnyReporter, report: Report[Any]) -> list[ListedFinding]:
    return [_listed(finding) for finding in findings_in(reporter, report)]


def findings_in(reporter: AnyReporter, report: Report[Any]) -> list[Finding]:
    return [finding for find in reporter.findings if (finding := find(report))][:MOST_FINDINGS]


def headlines_first(reporter: AnyReporter, report: Report[Any]) -> list[Finding]:
    """The order for people. The API keeps the order that programs know."""
    return sorted(findings_in(reporter, report), key=lambda finding: finding.aside)


def _listed(finding: Finding) -> ListedFinding:
    """A program may show one finding alone, so here each carries the caveat that a page says once."""
    listed = {name: value for name, value in asdict(finding).items() if name in ListedFinding.__annotations__}
    if finding.people:
        listed["basis"] = with_caution(finding.basis, finding.people)
    return cast(ListedFinding, listed)


def described_action(action: Action) -> ListedAction:
    return {
        "id": str(action.pk),
        "workshop": str(action.workshop_id),
        "programme": None,
        "site": None,
        "title": action.title,
        "owner_name": action.owner_name,
        "owner_email": action.owner_email,
        "status": action.status,
        "origin": action.origin,
        "due": action.due.isoformat(),
        "overdue": action.is_overdue,
        "needs_owner": action.needs_owner,
    }
