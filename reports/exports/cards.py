"""What a reader needs of each card that was played, beside its figure."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from decks.cards.wording import plain, quoted_clause, theme
from reports.by_game.catalogue import REPORTERS
from reports.figures import charts


@dataclass(frozen=True)
class Card:
    kind: str
    theme: str
    warning: str
    text: str
    choices: list[str]
    remarks: list[tuple[str, str]]  # each with its label


def described(card: Mapping[str, Any]) -> Card:
    kinds = {kind: name for reporter in REPORTERS.values() for kind, name in reporter.card_names.items()}
    labels = {
        "answer": _("Answer"),
        "explanation": _("Why"),
        "guidance": _("Guidance"),
        "discussion": _("Talk it over"),
        "contact_role": _("Whom to tell"),
        "policy_url": _("Policy"),
        "source": _("Source"),
    }
    warning = _("Sensitive: %(note)s") % {"note": card.get("content_note") or _("This card may be upsetting.")}
    remarks = [(label, plain(card[name])) for name, label in labels.items() if card.get(name)]
    if card.get("clause"):
        remarks.append((_("Clause"), quoted_clause(card["clause"])))
    if card.get("options") and not card.get("policy_options"):
        verdict = _("Not decided yet") if card.get("undecided") else _("No single right answer")
        remarks.insert(0, (_("Our policy"), verdict))
    return Card(
        str(kinds[card["type"]]),
        theme(card.get("tags")),
        warning if card.get("sensitive") else "",
        plain(card["text"] or _("A dilemma that a table wrote. Its words appear here if the game master keeps it.")),
        _choices(card),
        remarks,
    )


def _choices(card: Mapping[str, Any]) -> list[str]:
    if options := card.get("options"):
        return [bar.label for bar in charts.of_options(card, [0] * len(options))]
    return [f"{side.upper()}: {card[f'position_{side}']}" for side in "ab" if card.get(f"position_{side}")]
