"""Puts a report's words into the shapes that `typst/parts.typ` lays out."""

from pathlib import Path
from typing import Any

from django.utils.formats import date_format, localize
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _

from accounts import logos
from accounts.models import Organisation
from decks.printing import typesetting
from decks.printing.passages import Passage, passage
from reports.exports.changes import day_of
from reports.figures.charts import Bar
from reports.models import HistoryEntry

Data = dict[str, Any]


def typeset(template: Path, data: Data, organisation: Organisation) -> bytes:
    logo = {"logo": list(logos.png_of(organisation) or b"")}
    return typesetting.pdf(template, typesetting.as_input(_as_passages(data) | logo, get_language()))


def _as_passages(value: Any) -> Any:
    """Any text may be in either direction, or hold control characters. An empty one becomes none."""
    if isinstance(value, dict):
        return {key: _as_passages(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_passages(item) for item in value]
    if isinstance(value, str):
        return passage(value) if value else None
    return value


def our_sentence(text: str) -> Passage:
    """It runs in the report's direction, however much it quotes in the other."""
    return Passage(passage(text).parts, get_language_bidi())


def bar_rows(bars: list[Bar]) -> list[Data]:
    return [
        {
            "label": bar.label,
            "share": bar.count / bar.of if bar.of else 0,
            "count": _("%(n)s of %(of)s") % {"n": localize(bar.count), "of": localize(bar.of)},
            "good": bar.good,
        }
        for bar in bars
    ]


def checked_by(check: HistoryEntry) -> Passage:
    wording = _("%(by)s, on %(day)s, as recorded by %(recorder)s") if check.recorded_by else _("%(by)s, on %(day)s")
    facts = {"by": isolated(check.by), "day": date_format(day_of(check)), "recorder": isolated(check.recorded_by)}
    return our_sentence(wording % facts)


def isolated(name: str) -> str:
    """So that an Arabic name does not pull the date beside it into its own direction."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if passage(name).rtl else name
