"""Which stored card a file's card is, and which deck a file's cards came from."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import SequenceMatcher

from accounts.models import Organisation
from decks.cards.deck_json import key_stem
from decks.cards.schema import CardJSON, wording
from decks.formats.reading import ReadCard, Reading
from decks.models import Card, Deck

LEAST_LIKENESS = 0.5


def stored_keys(cards: Sequence[ReadCard], stored: Mapping[str, CardJSON]) -> list[str | None]:
    """For each of a file's cards, the key of the stored card that it is. No stored card is given out twice."""
    found: list[str | None] = [None] * len(cards)

    def pair(
        mark_of: Callable[[CardJSON], Hashable],
        places: list[int],
        own_mark: Callable[[CardJSON], Hashable] | None = None,
    ) -> None:
        free, taken = defaultdict(list), set(found)
        for key, content in stored.items():
            if key not in taken and (mark := mark_of(content | {"key": key})):
                free[mark].append(key)
        for place in places:
            if found[place] is None and (keys := free[(own_mark or mark_of)(cards[place].content)]):
                found[place] = keys.pop(0)

    with_key = [place for place, card in enumerate(cards) if not card.has_made_key]
    without_key = [place for place, card in enumerate(cards) if card.has_made_key]
    pair(_key, with_key)
    pair(_wording, with_key + without_key)
    pair(_text, without_key)
    pair(_key, without_key)  # made from the text that the stored card had when it was first imported
    pair(_key, without_key, lambda card: key_stem(card.get("text", "")))  # as release 0.1 made it, from the bytes
    return found


def seem_unrelated(one: CardJSON, other: CardJSON) -> bool:
    """Two files can use the same key for different cards."""
    if not (_text(one) and _text(other)) or any(other.get(name) == value for name, value in wording(one).items()):
        return False
    return SequenceMatcher(None, _text(one).split(), _text(other).split()).ratio() < LEAST_LIKENESS


def home_deck(reading: Reading, organisation: Organisation) -> Deck | None:
    """The deck that the file was exported from, or imported into before. A deck's copies share its keys."""
    held: dict[object, dict[str, CardJSON]] = defaultdict(dict)
    cards = Card.objects.filter(deck__organisation=organisation, deck__kind=reading.deck["kind"])
    for deck_id, key, content in cards.values_list("deck_id", "key", "content"):
        held[deck_id][key] = content
    ranks = {deck: _rank(reading, deck, held[deck.pk]) for deck in organisation.decks.all() if deck.pk in held}
    return max((deck for deck, rank in ranks.items() if rank), key=ranks.__getitem__, default=None)


def _rank(reading: Reading, deck: Deck, stored: Mapping[str, CardJSON]) -> tuple[int, ...]:
    """Empty if the file is not this deck's."""
    keys = stored_keys(reading.cards, stored)
    pairs = [(card.content, stored[key]) for card, key in zip(reading.cards, keys, strict=True) if key]
    has_its_title = reading.deck["title"] == deck.title
    related = sum(has_its_title or not seem_unrelated(*pair) for pair in pairs)
    if not related or (not has_its_title and 2 * related < min(len(reading.cards), len(stored))):
        return ()
    same = sum(_wording(read) == _wording(held) for read, held in pairs)
    return has_its_title, related, not deck.archived, same, -len(stored)


def _key(card: CardJSON) -> str:
    return str(card["key"])


def _text(card: CardJSON) -> str:
    """Whatever its spaces and accents are made of. Release 0.1 also read Word's m³ as m3."""
    return " ".join(unicodedata.normalize("NFKC", card.get("text", "")).casefold().split())


def _wording(card: CardJSON) -> str:
    return repr(wording(card)) if card.get("text") else ""
