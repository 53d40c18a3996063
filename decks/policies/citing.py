"""A card cites a clause by holding a copy of its words, so they travel with the deck and a version never changes."""

from accounts.models import Organisation
from decks.cards.likeness import nearest
from decks.cards.schema import Citation
from decks.models import Clause

MOST_SUGGESTED = 3


def citation(clause: Clause) -> Citation:
    """What a card holds as its `clause`."""
    words = {"policy": clause.policy.title, "number": clause.number, "heading": clause.heading, "text": clause.text}
    return {"id": str(clause.uid), **words}


def citations(organisation: Organisation) -> list[Citation]:
    """All that a card's form offers."""
    return [citation(clause) for clause in Clause.objects.of(organisation)]


def likeliest_clauses(organisation: Organisation, text: str) -> list[Clause]:
    """Up to three, the likeliest first."""
    clauses = list(Clause.objects.of(organisation))
    found = nearest(text, [f"{clause.heading} {clause.heading} {clause.text}" for clause in clauses])
    return [clauses[index] for index in found[:MOST_SUGGESTED]]
