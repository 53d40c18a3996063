"""The request for scenarios. It is made from cards and clauses alone, so it cannot hold an incident's own words."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from decks.cards.by_type.scenario import ScenarioForm
from decks.cards.languages import language_names
from decks.cards.schema import CardJSON, Citation
from decks.models import Card, Clause, Deck
from decks.policies.citing import citation
from games.conduct.cards import OPTION_COUNTS

# Its labels are those that the reader of typed cards knows, so they are not translated.
LAYOUT = """Scenario: …
a) …
b) …
c) …
d) …
Policy: b
Guidance: …
Discussion: …
Contact: …
Content note: …
Source: …"""


def reference(source: Card | Clause) -> str:
    """It depends on nothing else in the request, so an answer can be pasted on another day."""
    return f"S-{source.pk.hex[:8]}" if isinstance(source, Card) else f"C-{source.uid.hex[:8]}"


def is_a_situation(card: CardJSON) -> bool:
    """A scenario that has its text, and still lacks options."""
    options = [option for option in card.get("options", []) if option]
    return card["type"] == ScenarioForm.card_type and "text" in card and len(options) < OPTION_COUNTS[0]


def lacks_a_rule(card: CardJSON) -> bool:
    """An assistant may read a clause, but it must not decide the organisation's policy."""
    return bool(card.get("undecided")) and "clause" not in card


def request_for(deck: Deck, situations: Sequence[Card], clauses: Sequence[Clause], roles: Iterable[str]) -> str:
    language = language_names(deck.language)[deck.language]
    parts = [
        _(
            "Write scenario cards for a workshop game about our code of conduct. One player chooses an option, the "
            "others guess which, and then they all talk about it. A card is good if the players disagree."
        ),
        "\n".join(f"- {rule}" for rule in _guide(language, "; ".join(roles))),
        _("Answer in plain text, with each card in this layout. Keep its labels in English, and omit empty lines."),
        LAYOUT,
    ]
    if situations:
        parts.append(_("Complete one card for each of these situations. Repeat the situation word for word."))
        parts += map(_situation, situations)
    if clauses:
        parts.append(_("Invent one card for each of these clauses, about a moment when it is hard to follow."))
        parts += (f"{reference(clause)}\n{_clause(citation(clause))}" for clause in clauses)
    return "\n\n".join(parts)


def _guide(language: str, roles: str) -> list[str]:
    """“A good scenario” in docs/writing-cards.md says the same to a person."""
    return [
        _("Write in this language: %(language)s. Use words that people can follow in their second language.")
        % {"language": language},
        _("Stop the story where someone must decide. Say “you”, use under 60 words, and show why it is hard."),
        _("Use no names, exact dates or places, and no graphic details."),
        _("Give 3 or 4 options that a decent, tired colleague might choose, each in under 140 characters."),
        _("The option that follows our policy must not stand out by its length, its position or its tone."),
        _("After “Policy”, give the letters of the options that follow the clause. Do not invent rules."),
        _("After “Guidance”, give the reasoning in under 600 characters."),
        _("After “Discussion”, ask one open question for the table."),
        _("If an option is to tell someone, write {whom} for that person, and give the right role after “Contact”."),
        *([_("Our roles are: %(roles)s.") % {"roles": roles}] if roles else []),
        _("Give a “Content note” of a few words only if the card mentions abuse, violence or death."),
        _("After “Source”, repeat the code that stands above the situation or the clause."),
    ]


def _situation(card: Card) -> str:
    content = card.content
    lines = [reference(card), content["text"]]
    lines += (_("Keep this option: %(option)s") % {"option": each} for each in content.get("options", []) if each)
    if "clause" in content:
        lines.append(_clause(content["clause"]))
    if "contact_role" in content:
        lines.append(_("The right contact: %(role)s") % {"role": content["contact_role"]})
    if lacks_a_rule(content):
        lines.append(_("Our policy on this is not decided, so give no letter after “Policy”."))
    return "\n".join(lines)


def _clause(clause: Citation) -> str:
    name = f"{clause['number']} {clause.get('heading', '')}".strip()
    return _("Clause %(name)s: %(text)s") % {"name": name, "text": clause["text"]}
