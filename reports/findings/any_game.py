"""The findings from the dot vote and the evaluators, whichever game was played."""

from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from reports.figures.charts import Bar
from reports.figures.evaluations import of_marks
from reports.findings.finding import Finding, basis
from reports.report_shape import Report


def most_wanted(report: Report[Any]) -> Finding | None:
    voted = [(item["text"], dots) for item in (*report["conclusions"], *report["notes"]) if (dots := item["dots"])]
    voted.sort(key=lambda pair: -pair[1])
    if not voted or not report["voters"]:
        return None
    total = sum(dots for _text, dots in voted)
    bars = [
        Bar(Truncator(text).chars(90), dots, total, good=place == 0) for place, (text, dots) in enumerate(voted[:3])
    ]
    sentence = _("What matters most to the room: “%(text)s”") % {"text": voted[0][0]}
    return Finding("dots", _("The dot vote"), sentence, "", bars, basis(report["voters"]), report["voters"])


def dialogue(report: Report[Any]) -> Finding | None:
    if not (marks := report["evaluations"]["marks"]):
        return None
    sentence = _("The evaluators' lowest mark was for “%(label)s”: %(mean).1f out of 4.") % min(
        marks, key=lambda mark: mark["mean"]
    )
    people = report["evaluations"]["evaluators"]
    return Finding("dialogue", _("The dialogue"), sentence, "", of_marks(marks), basis(people), people)
