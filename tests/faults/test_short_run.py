"""One fault of each kind. Then the evidence is falsified, to show that each check can fail."""

from copy import deepcopy

import pytest

from tests.faults import checks, harness
from tests.faults.schedule import KINDS

pytestmark = pytest.mark.own_services


def log_with(evidence, kind):
    """A log that holds such an event, and where."""
    logs = (table["log"] for table in evidence.stored["tables"].values())
    return next((log, index) for log in logs for index, event in enumerate(log) if event["type"] == kind)


def lose(kind):
    def falsify(evidence):
        log, index = log_with(evidence, kind)
        del log[index]

    return falsify


def double(kind):
    def falsify(evidence):
        log, index = log_with(evidence, kind)
        log.insert(index, log[index])

    return falsify


def count_one_more(evidence):
    next(iter(evidence.stored["private"].values()))[0] += 1


def lose_a_mail(evidence):
    evidence.mails = [mail for mail in evidence.mails if mail[0] != evidence.ledger.actions[0]]


def refuse_a_stored_move(evidence):
    evidence.acknowledged(private=False)[0].answers = {"stale_step"}


def count_an_answer_twice(evidence):
    card, asked, option = evidence.ledger.people[0].answers[0]
    evidence.stored["tallies"][card][asked][option - 1] += 1


def change_an_import(moment, by):
    def falsify(evidence):
        offices, stored = evidence.imports[moment]
        office = stored.setdefault(offices[0].slug, {})
        office["programme_cards"] = office.get("programme_cards", 0) + by

    return falsify


FALSIFICATIONS = [
    ("answers", lambda evidence: evidence.acknowledged(private=False)[0].answers.add("stale_step")),
    ("open_moves", lose("CardDrawn")),
    ("open_moves", double("CardDrawn")),
    ("open_moves", refuse_a_stored_move),
    ("private_answers", count_one_more),
    ("own_pace", count_an_answer_twice),
    ("own_pace", lambda evidence: evidence.stored["runs"].append(0)),
    ("own_pace", lambda evidence: evidence.stored.update(headcount=0)),
    ("imports", change_an_import(0, 1)),
    ("imports", change_an_import(1, -1)),
    ("snapshots", lambda evidence: next(iter(evidence.stored["tables"].values()))["snapshot"].update(step=0)),
    ("views", lambda evidence: evidence.views[0][0].update(version=0)),
    ("deadlines", lose("TimeRanOut")),
    ("deadlines", double("TimeRanOut")),
    ("reminders", lose_a_mail),
    ("reminders", lambda evidence: evidence.mails.append((evidence.ledger.actions[0], "<another@localhost>"))),
]


def test_nothing_is_lost_or_doubled_by_any_kind_of_fault(tmp_path):
    evidence = harness.run(tmp_path, faults=len(KINDS), seed=1, tables=6)
    assert checks.problems(evidence) == {}
    figures = checks.figures(evidence)
    assert [figures[f"faults: {kind}"] for kind in KINDS] == [1] * len(KINDS)
    assert figures["retries"]
    assert figures["requests repeated on purpose"]
    assert figures["answers at their own pace"]
    assert figures["imports acknowledged: kit.zip"]

    for check, falsify in FALSIFICATIONS:
        falsified = deepcopy(evidence)
        falsify(falsified)
        assert list(checks.problems(falsified)) == [check]
