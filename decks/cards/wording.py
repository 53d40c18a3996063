"""Cards and lists as plain text in the reader's language, for pages, print and exports alike."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from decks.cards import starter_words
from decks.cards.languages import language_of, marked
from games.conduct.cards import WHOM
from games.conduct.cards import asks_whom as asks_whom  # `sessions` may not import a game itself

LONGEST_CLAUSE_NAME = 60

Card = TypeVar("Card", bound=Mapping[str, Any])


def plain(text: str) -> str:
    return marked(text.replace(WHOM, _("whom it may concern")), language_of(text))


def naming_its_contact(card: Card) -> Card:
    """With the right contact in place of "whom it may concern". Not for anyone who has yet to answer the card."""
    if not (role := card.get("contact_role")):
        return card
    texts = {name: card[name].replace(WHOM, role) for name in ("text", "guidance", "discussion") if card.get(name)}
    return cast(Card, {**card, **texts, "options": [option.replace(WHOM, role) for option in card["options"]]})


def theme(tags: Iterable[str] | None) -> str:
    return starter_words.translated(theme_tag(tags))


def theme_tag(tags: Iterable[str] | None) -> str:
    """The first tag that is not a standard's code, such as chs2024:8."""
    return next((tag for tag in tags or () if ":" not in tag), "")


def clause_name(clause: Mapping[str, str]) -> str:
    """4.2 Gifts. A clause with no heading goes by its first words."""
    return f"{clause['number']} {clause.get('heading') or Truncator(clause['text']).chars(LONGEST_CLAUSE_NAME)}"


def clause_choice(clause: Mapping[str, str]) -> str:
    """4.2 Gifts: Staff take none. In a list to choose from, a whole section's clauses may have one heading."""
    opening = Truncator(clause["text"]).chars(LONGEST_CLAUSE_NAME)
    return f"{clause_name(clause)}: {opening}" if clause.get("heading") else clause_name(clause)


def quoted_clause(clause: Mapping[str, str]) -> str:
    """In full, with where it stands."""
    place = f"{clause['policy']}, {clause['number']} {clause.get('heading', '')}"
    return f"{place.strip()}\n{clause['text']}"


def listed(items: Iterable[object]) -> str:
    """Amina, Jonas and Wei."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return _("%(others)s and %(last)s") % {"others": _(", ").join(words[:-1]), "last": words[-1]}
