"""What an action can come from. A key names it: finding:gap, note:ID, conclusion:ID, change:ID, clause:ID."""

from dataclasses import dataclass
from operator import itemgetter
from typing import cast

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import Organisation
from decks.cards.schema import Citation
from decks.policies.citing import Clauses, citation
from reports.debrief import proposals
from reports.figures import clauses
from reports.figures.clauses import CitedClause, ClauseGap
from reports.models import Action, ProposedChange
from reports.report import report_of
from sessions.models import Note, NoteStatus, Workshop
from sessions.refusals import Missing

LONGEST_TITLE = 200


@dataclass(frozen=True)
class Origin:
    text: str
    title: str = ""  # what the room proposed, if it did
    note: Note | None = None
    clause: CitedClause | None = None


def key_of(change: ProposedChange) -> str:
    if change.note_id:
        return f"note:{change.note_id}"
    return f"conclusion:{change.conclusion_id}" if change.conclusion_id else f"change:{change.pk}"


def find(workshop: Workshop, key: str) -> Origin:
    if key.startswith("clause:"):
        return of_clause(workshop.organisation, report_of(workshop)["clauses"], key.removeprefix("clause:"))
    titles = {key_of(change): change.title for change in proposals.shown(workshop)}
    known = {name: Origin("", title) for name, title in titles.items()}  # one that was said aloud has only its title
    for item in workshop.conclusions.all():
        known[f"conclusion:{item.pk}"] = Origin(item.text, titles.get(f"conclusion:{item.pk}", ""))
    for note in workshop.notes.filter(status=NoteStatus.APPROVED):
        known[f"note:{note.pk}"] = Origin(note.text, titles.get(f"note:{note.pk}", ""), note)
    if key.startswith("finding:"):
        report = report_of(workshop)
        voted = [(f"conclusion:{item['id']}", item["dots"] or 0) for item in report["conclusions"]]
        voted += [(f"note:{item['id']}", item["dots"] or 0) for item in report["notes"]]
        for finding in report["findings"]:  # away from the report, "this scenario" needs its words
            known[f"finding:{finding['key']}"] = Origin(f"{finding['sentence']}\n{finding['detail']}".strip())
        if "finding:dots" in known:  # it quotes the winner, whose words must not be copied if it is a note
            known["finding:dots"] = known[max(voted, key=itemgetter(1))[0]]
    if key not in known:
        raise Missing("not_found", _("This workshop has no such finding, note or conclusion."))
    return known[key]


def of_clause(organisation: Organisation, reported: list[ClauseGap], clause_id: str) -> Origin:
    """In today's words if the policy is here, so that an earlier edit does not pass for the revision."""
    gap = next((gap for gap in reported if gap["id"] == clause_id), None)
    if gap is None:
        raise Missing("not_found", _("No scenario in this report cites that clause."))
    today = Clauses(organisation).cited(cast(Citation, gap))
    clause = cast(CitedClause, citation(today)) if today else clauses.cited(gap)
    title = Truncator(_("Revise clause %(number)s of %(policy)s") % clause).chars(LONGEST_TITLE)
    return Origin(f"{clauses.full_name(clause)}\n{clause['text']}", title, clause=clause)


def words_behind(action: Action) -> str:
    """None of a note that has since been withheld or erased."""
    if action.note:
        return action.note.text if action.note.status == NoteStatus.APPROVED else ""
    return action.origin_text
