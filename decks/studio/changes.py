"""What differs between two cards, or two versions of a deck, word by word."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from django.utils.translation import gettext as _

from decks.cards.deck_json import DeckJSON
from decks.cards.fields import flatten
from decks.cards.outdating import outdated_fields, texts_of
from decks.cards.schema import CardJSON
from decks.cards.wording import plain, quoted_clause
from decks.models import Card
from decks.studio.card_forms import form_label

ALIKE = 0.4  # the share of common words above which a text counts as edited, and not as replaced


@dataclass(frozen=True)
class FieldChange:
    label: str
    before: str
    after: str

    @property
    def words(self) -> list[tuple[str, str]]:
        """Runs of text, each marked "same", "removed" or "added"."""
        old, new = (re.findall(r"\s*\S+", text) for text in (self.before, self.after))
        matcher, runs = SequenceMatcher(None, old, new), []
        whole = [("replace", 0, len(old), 0, len(new))]  # two different sentences cannot be read interleaved
        for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes() if matcher.ratio() > ALIKE else whole:
            gone, come = "".join(old[old_from:old_to]), "".join(new[new_from:new_to])
            runs += [("same", come)] if tag == "equal" else [("removed", gone), ("added", come)]
        return [run for run in runs if run[1]]


@dataclass(frozen=True)
class DeckChanges:
    details: list[FieldChange]
    added: list[CardJSON]
    removed: list[CardJSON]
    changed: list[tuple[CardJSON, list[FieldChange]]]
    reordered: bool


def between_cards(before: CardJSON, after: CardJSON) -> list[FieldChange]:
    changes = _differences(_readable(before), _readable(after))
    old, new = before.get("picture"), after.get("picture")
    if old != new:  # its name would mean nothing to a reader
        changes.append(FieldChange(_("Picture"), _("the earlier one") if old else "", _("a new one") if new else ""))
    return changes


def since_translated(card: Card, language: str) -> list[FieldChange]:
    """How the original differs from the one that this translation was made from."""
    texts = texts_of(card.content)
    source = card.sources.get(language, texts)
    return [
        FieldChange(form_label(card.content, name), plain(source.get(name, "")), plain(texts.get(name, "")))
        for name in outdated_fields(card.content, source)
    ]


def between_decks(before: DeckJSON | None, after: DeckJSON) -> DeckChanges:
    old, new = ({card["key"]: card for card in deck["cards"]} if deck else {} for deck in (before, after))
    shared = [key for key in new if key in old]
    return DeckChanges(
        details=_differences(_details(before), _details(after)) if before else [],
        added=[card for key, card in new.items() if key not in old],
        removed=[card for key, card in old.items() if key not in new],
        changed=[(new[key], between_cards(old[key], new[key])) for key in shared if old[key] != new[key]],
        reordered=shared != [key for key in old if key in new],
    )


def _differences(before: dict[str, str], after: dict[str, str]) -> list[FieldChange]:
    changes = (FieldChange(name, before.get(name, ""), after.get(name, "")) for name in after | before)
    return [change for change in changes if change.before != change.after]


def _details(deck: DeckJSON) -> dict[str, str]:
    return {_("Title"): deck["title"], _("Description"): deck.get("description", ""), _("Language"): deck["language"]}


def _readable(card: CardJSON) -> dict[str, str]:
    texts = {name: value for name, value in flatten(card).items() if name not in ("translations", "picture")}
    fields = {form_label(card, name): as_text(value) for name, value in texts.items()}
    for language, translation in card.get("translations", {}).items():
        fields |= {
            f"{form_label(card, name)} ({language})": as_text(text) for name, text in flatten(translation).items()
        }
    return fields


def as_text(value: Any) -> str:
    if isinstance(value, dict):  # a cited clause
        return quoted_clause(value)
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return _("yes") if value is True else plain(str(value))
