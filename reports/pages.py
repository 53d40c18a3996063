"""What the pages behind a report's brief hold. A page with nothing to show is left out."""

from functools import cached_property

from django.utils.translation import gettext as _

from accounts.models import Member
from reports import method
from reports.actions import lists, revising
from reports.brief import Headline
from reports.by_game.catalogue import reporter_of
from reports.findings.finding import Finding
from reports.findings.sections import Section, without_withheld
from reports.models import Action
from reports.report import headlines_first, report_for_people
from reports.report_shape import AgreedNote
from sessions.models import NoteKind, Workshop

NAMES = ("changes", "pulses", "findings", "clauses", "cards", "notes", "themes", "method")


class ReportPages:
    def __init__(self, workshop: Workshop, reader: Member) -> None:
        self.workshop, self.reader = workshop, reader
        self.reporter, self.report = reporter_of(workshop), report_for_people(workshop)

    @property
    def tabs(self) -> list[tuple[str, str]]:
        """The other pages open from their part of the brief."""
        tabs = {
            "clauses": _("Clauses"),
            "cards": _("Every card"),
            "notes": _("Notes"),
            "themes": _("Themes"),
            "method": _("How it is counted"),
        }
        return [(name, label) for name, label in tabs.items() if not self.is_empty(name)]

    def is_empty(self, name: str) -> bool:
        contents = {
            "pulses": self.report["pulses"],
            "findings": self.findings or self.report["summary"] or self.reader.is_game_master,
            "clauses": self.report["clauses"],
            "cards": self.report["cards"],
            "notes": self.has_notes or self.has_notes_to_review,
            "themes": self.themes,
        }
        return not contents.get(name, True)

    @cached_property
    def findings(self) -> list[Finding]:
        return headlines_first(self.reporter, self.report)

    @property
    def findings_with_actions(self) -> list[Headline]:
        listed = lists.of_workshop(self.workshop)
        return [Headline(finding, listed.action_from(finding.key)) for finding in self.findings]

    @property
    def clauses(self) -> list[revising.ClauseRow]:
        return revising.rows(self.reader, self.report["clauses"], Action.objects.filter(workshop=self.workshop))

    @property
    def has_notes(self) -> bool:
        return bool(self.report["conclusions"] or self.report["notes"] or self.report["evaluations"]["marks"])

    @cached_property
    def has_notes_to_review(self) -> bool:
        return self.reader.is_game_master and self.workshop.notes.exists()

    @property
    def notes(self) -> list[AgreedNote]:
        return [note for note in self.report["notes"] if note["kind"] != NoteKind.DIALOGUE]

    @property
    def comments(self) -> list[AgreedNote]:
        """The evaluators'. Unlike their marks, each is shown however few sent a form."""
        return [note for note in self.report["notes"] if note["kind"] == NoteKind.DIALOGUE]

    @cached_property
    def themes(self) -> list[Section]:
        return without_withheld([section(self.report) for section in self.reporter.sections])

    @property
    def cards_template(self) -> str:
        return f"reports/{self.workshop.game}/cards.html"

    @property
    def cards_not_shown(self) -> str:
        return method.cards_not_shown(self.reporter, self.report)

    @property
    def method(self) -> list[str]:
        return method.paragraphs(self.reporter, self.report)

    @cached_property
    def not_shown(self) -> list[tuple[str, str]]:
        return method.not_shown(self.reporter, self.report)
