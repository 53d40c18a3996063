"""A report in brief: what must be done, what has changed since, and what was learnt. It opens the page and the PDF."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from reports import method
from reports.actions.lists import ActionList
from reports.by_game.catalogue import reporter_of
from reports.findings.finding import SMALL_SAMPLE, Finding
from reports.findings.pulse import since_the_workshop
from reports.models import Action, ActionStatus
from reports.report import findings_in
from reports.report_shape import Report
from sessions.models import Workshop

MOST_CHANGES = 4
MOST_HEADLINES = 3
# With these limits, the whole page stays under 450 words whatever people have written.
SHARED_WORDS = 200  # for the findings, and all titles and texts
LONGEST_TEXT = 45
LONGEST_SENTENCE = 26
LONGEST_NAME = 5
LETTERS_IN_A_WORD = 8  # for scripts that have no spaces
WHOLE_SENTENCES = re.compile(r".*[.!?؟](?= )")


@dataclass(frozen=True)
class Change:
    title: str
    action: Action | None = None
    origin: str = ""  # of one that the room proposed, and that is no action yet

    @property
    def owner(self) -> str:
        if self.action is None:
            return _("Proposed by the room")
        return self.action.owner if self.action.needs_owner else _cut(self.action.owner, LONGEST_NAME)


@dataclass(frozen=True)
class Headline:
    finding: Finding
    action: Action | None  # that it became


@dataclass(frozen=True)
class Brief:
    title: str
    summary: str
    changes: list[Change]
    more_changes: int
    since: Finding | None
    headlines: list[Headline]
    caveat: str


def brief_of(workshop: Workshop, report: Report[Any], listed: ActionList, first: Sequence[Action] = ()) -> Brief:
    """`first` are the actions that wait for the reader."""
    reporter, all_changes = reporter_of(workshop), _most_pressing_first(listed, first)
    changes, since = all_changes[:MOST_CHANGES], since_the_workshop(report["pulses"])
    leading = [finding for finding in findings_in(reporter, report) if finding.key not in reporter.asides]
    leading = [replace(finding, sentence=_cut(finding.sentence, LONGEST_SENTENCE)) for finding in leading]
    leading = leading[:MOST_HEADLINES]
    findings = [*leading, since] if since else leading
    texts = [workshop.title, report["summary"], *(change.title for change in changes)]
    longest = _fair_length(
        [*texts, *(finding.detail for finding in findings)],
        SHARED_WORDS - sum(len(finding.sentence.split()) for finding in findings),
    )
    return Brief(
        title=_cut(workshop.title, longest),
        summary=_cut(report["summary"], longest),
        changes=[replace(change, title=_cut(change.title, longest)) for change in changes],
        more_changes=len(all_changes) - len(changes),
        since=since and replace(since, detail=_cut(since.detail, longest)),
        headlines=[
            Headline(replace(finding, detail=_cut(finding.detail, longest)), listed.action_from(finding.key))
            for finding in leading
        ],
        caveat=_caveat(report, findings),
    )


def _most_pressing_first(listed: ActionList, first: Sequence[Action]) -> list[Change]:
    others = sorted(
        (action for action in listed.kept if action not in first),
        key=lambda action: (not action.is_overdue, action.status != ActionStatus.DONE),
    )
    return [
        *(Change(action.title, action) for action in (*first, *others) if action.status != ActionStatus.VERIFIED),
        *(Change(title, origin=origin) for origin, title in listed.proposed.items()),
        *(Change(action.title, action) for action in others if action.status == ActionStatus.VERIFIED),
    ]


def _caveat(report: Report[Any], findings: list[Finding]) -> str:
    if not report["cards"]:
        return _("This workshop ended before any card was played.")
    rests_on_few = any(finding.people and finding.people < SMALL_SAMPLE for finding in findings)
    return method.too_few(report) or (method.small_groups() if rests_on_few else "")


def _fair_length(texts: list[str], words: int) -> int:
    """The most words that each may keep. A short text leaves its share to the long ones."""
    lengths = [max(len(text.split()), len(text) // LETTERS_IN_A_WORD) for text in texts]
    return max(most for most in range(LONGEST_TEXT + 1) if sum(min(length, most) for length in lengths) <= words)


def _cut(text: str, words: int) -> str:
    """After a whole sentence, unless that would leave less than half."""
    kept = Truncator(Truncator(text).words(words, truncate="…")).chars((words + 1) * LETTERS_IN_A_WORD)
    sentences = WHOLE_SENTENCES.match(kept)
    if sentences and kept.split() != text.split() and len(sentences[0]) > len(kept) / 2:
        return f"{sentences[0]}\N{NO-BREAK SPACE}…"
    return kept
