"""Cards whose clause has been edited or deleted since they cited it. A card keeps its words until someone checks it."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.write_lock import transactions
from decks.cards.schema import Citation
from decks.models import Card
from decks.policies.citing import Clauses, citation
from decks.studio import drafts
from decks.studio.changes import FieldChange
from decks.studio.checks import Flag


@dataclass(frozen=True)
class Outdated:
    card: Card
    today: Citation

    @property
    def changes(self) -> list[FieldChange]:
        labels = {"policy": _("Policy"), "number": _("Number"), "heading": _("Heading"), "text": _("Text")}
        cited = self.card.content["clause"]
        return [
            FieldChange(label, cited[name], self.today[name])
            for name, label in labels.items()
            if cited[name] != self.today[name]
        ]

    @property
    def has_new_words(self) -> bool:
        """If not, the clause has only moved."""
        return any(self.card.content["clause"][name] != self.today[name] for name in ("heading", "text"))

    @property
    def ticket(self) -> str:
        """A page sends this back, so that no card takes words which nobody has seen."""
        return hashlib.sha256(json.dumps([str(self.card.pk), self.today]).encode()).hexdigest()[:16]


def outdated(card: Card, clauses: Clauses) -> Outdated | None:
    clause = clauses.cited(card.content["clause"]) if "clause" in card.content else None
    found = Outdated(card, citation(clause)) if clause else None
    return found if found and found.changes else None


def flags_of(cards: list[Card], clauses: Clauses) -> list[Flag]:
    message = _("Its clause, %(number)s, has changed.")
    changed = filter(None, (outdated(card, clauses) for card in cards))
    flags = [Flag("clause_changed", message % each.today, "clause", card=each.card) for each in changed]
    return flags + lost(cards, clauses)


def lost(cards: Iterable[Card], clauses: Clauses) -> list[Flag]:
    """A deck from elsewhere may cite a policy that is not here at all. That is said once."""
    titles, flags = {clause.policy.title for clause in clauses.all}, dict[object, Flag]()
    for card in cards:
        if not (cited := card.content.get("clause")) or clauses.cited(cited):
            continue
        if cited["policy"] in titles:
            flags[card] = Flag(
                "clause_gone", _("Its clause, %(number)s, has been deleted.") % cited, "clause", card=card
            )
        else:
            message = _("It cites “%(policy)s”, which is not among your policies.") % cited
            flags.setdefault(cited["policy"], Flag("unknown_policy", message, "clause", card=card))
    return list(flags.values())


@transactions.repeatable
def take_new_words(found: list[Outdated]) -> None:
    in_order = sorted(found, key=lambda each: each.card.deck_id)  # so that two of these cannot deadlock
    for each in transactions.in_turns(in_order):
        drafts.lock(each.card.deck)
        card = each.card.deck.cards.filter(pk=each.card.pk).first()
        if card and card.content.get("clause") == each.card.content["clause"]:
            card.set_content(card.content | {"clause": each.today})
            card.save(update_fields=Card.WRITTEN_FIELDS)
