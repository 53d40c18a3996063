"""What is offered for an incident's card. A guess is often wrong, so the card has none until its author picks it."""

from dataclasses import dataclass

from accounts.directory import common_roles
from accounts.directory.lookup import Directory, same_name
from accounts.models import Organisation
from decks.cards.by_type.scenario import ScenarioForm
from decks.cards.likeness import nearest
from decks.cards.schema import CardJSON
from decks.cards.translations import in_language
from decks.cards.wording import plain, theme_tag
from decks.models import Card, Clause, Incident
from decks.policies.citing import likeliest_clauses
from decks.studio.identifying import clues_in, looks_sensitive
from decks.studio.identifying.names import Names, opens_a_sentence
from decks.studio.identifying.words import ARABIC_GIVEN_NAMES, WORD, bare, common_words_in, starter_vocabulary

MOST_STARTERS = 3
MOST_CONTACTS = 2


@dataclass(frozen=True)
class Proposal:
    starters: list[CardJSON]  # to borrow options from, the nearest first
    clauses: list[Clause]  # the likeliest first
    contacts: list[str]
    card: CardJSON  # what the form starts with


def proposal_for(incident: Incident, organisation: Organisation, directory: Directory) -> Proposal:
    starters = _nearest_starters(incident.account, incident.deck.language, directory)
    clauses = likeliest_clauses(organisation, incident.account)
    is_sensitive = looks_sensitive(" ".join(incident.texts))
    contacts = [_our_name_for(common_roles.SAFEGUARDING, directory)] if is_sensitive else []
    contacts += _roles_in(clauses[0].text, directory) if clauses else []
    contacts += [starter["contact_role"] for starter in starters if starter["contact_role"]]
    card = {"type": ScenarioForm.card_type, "undecided": True} | ({"sensitive": True} if is_sensitive else {})
    return Proposal(starters, clauses, list(dict.fromkeys(contacts))[:MOST_CONTACTS], card)


def _roles_in(clause: str, directory: Directory) -> list[str]:
    return [role.name for role in directory.roles.values() if f" {same_name(role.name)}" in same_name(clause)]


def _nearest_starters(account: str, language: str, directory: Directory) -> list[CardJSON]:
    stored = Card.objects.filter(deck__organisation=None, content__type=ScenarioForm.card_type)
    originals = list(stored.order_by("deck__starter_key", "position").values_list("content", flat=True))
    cards = [in_language(card, language) for card in originals]
    # The situation counts twice, since it is what an incident resembles.
    texts = [
        plain(" ".join([card["text"], card["text"], *card["options"], card.get("guidance", "")])) for card in cards
    ]
    return [
        cards[index]
        | {
            "theme": theme_tag(cards[index].get("tags")),
            "contact_role": _our_name_for(originals[index].get("contact_role", ""), directory),
        }
        for index in nearest(account, texts)[:MOST_STARTERS]
    ]


def _our_name_for(name: str, directory: Directory) -> str:
    role = directory.role_called(name)
    return role.name if role else common_roles.translated(name)


def names_in(incident: Incident, retold: str) -> list[str]:
    """Whatever could be a name there: its author may use one that no list of ours has, or only a first name."""
    texts = incident.texts
    full_names = [clue.words for text in texts for clue in clues_in(text, Names()) if clue.kind == "name"]
    within_sentences = {
        word[0] for text in (*texts, retold) for word in WORD.finditer(text) if not opens_a_sentence(text, word.start())
    }
    told = WORD.findall(" ".join(texts))
    ordinary = starter_vocabulary() | common_words_in([*texts, retold])
    capitalised = [word for word in told if word.istitle()]
    return [
        *full_names,
        *(word for word in capitalised if word in within_sentences or ordinary.isdisjoint(_with_its_singular(word))),
        *(word for word in told if bare(word) in ARABIC_GIVEN_NAMES),
    ]


def _with_its_singular(word: str) -> tuple[str, str]:
    return bare(word), bare(word).removesuffix("s")
