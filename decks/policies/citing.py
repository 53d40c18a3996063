"""A card cites a clause by holding a copy of its words, so they travel with the deck and a version never changes."""

from accounts.models import Organisation
from decks.cards.likeness import nearest
from decks.cards.outdating import texts_of
from decks.cards.schema import CardJSON, Citation
from decks.cards.wording import theme_tag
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
    return likeliest_among(list(Clause.objects.of(organisation)), text)


def likeliest_among(clauses: list[Clause], text: str) -> list[Clause]:
    """A heading counts twice."""
    found = nearest(text, [f"{clause.heading} {clause.heading} {clause.text}" for clause in clauses])
    return [clauses[index] for index in found[:MOST_SUGGESTED]]


def words_of(card: CardJSON) -> str:
    return " ".join([theme_tag(card.get("tags")), *texts_of(card).values()])


class Clauses:
    """An organisation's clauses as they are today, read once."""

    def __init__(self, organisation: Organisation) -> None:
        self.all = list(Clause.objects.of(organisation))
        self._by_id = {str(clause.uid): clause for clause in self.all}

    def cited(self, words: Citation) -> Clause | None:
        """By its identity, or else by its text: it was joined to another, or its policy was brought in again."""
        if clause := self._by_id.get(words["id"]):
            return clause
        holders = [clause for clause in self.all if words["text"] in clause.text]
        return min(holders, key=lambda clause: len(clause.text), default=None)

    def suggested_for(self, card: CardJSON) -> list[Clause]:
        """None, once it cites one of them."""
        if "clause" in card and self.cited(card["clause"]):
            return []
        return likeliest_among(self.all, words_of(card))
