"""Which cards cite each clause. Only the drafts of decks that are in use count."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import Organisation
from decks.models import Card, Clause, Policy
from decks.policies.citing import Clauses


@dataclass(frozen=True)
class Covered:
    clause: Clause
    cards: list[Card]
    blank: Card | None  # one that was started, and has no text yet


class Coverage:
    def __init__(self, organisation: Organisation) -> None:
        self.clauses = Clauses(organisation)
        in_use = Card.objects.filter(deck__organisation=organisation, deck__archived=False)
        self.cards = list(in_use.filter(content__has_key="clause").select_related("deck").order_by("deck", "position"))
        self._citing: dict[Clause | None, list[Card]] = defaultdict(list)
        for card in self.cards:
            self._citing[self.clauses.cited(card.content["clause"])].append(card)

    def of(self, clause: Clause) -> Covered:
        cards = self._citing[clause]
        blank = next((card for card in cards if not card.content.get("text")), None)
        return Covered(clause, [card for card in cards if card.content.get("text")], blank)

    def uncovered(self, policy: Policy) -> list[Covered]:
        found = (self.of(clause) for clause in self.clauses.all if clause.policy_id == policy.pk)
        return [each for each in found if not each.cards]
