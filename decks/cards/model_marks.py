"""What a model wrote or translated is marked in the card itself, so the mark goes wherever the card goes."""

from decks.cards.schema import CardJSON

WRITTEN, TRANSLATED = "model_written", "model_translated"


def marks_of(card: CardJSON) -> CardJSON:
    return {name: card[name] for name in (WRITTEN, TRANSLATED) if card.get(name)}


def model_translated(card: CardJSON) -> list[str]:
    """A language's mark may outlast its translation."""
    return [code for code in card.get(TRANSLATED, ()) if code in card.get("translations", {})]


def is_marked(card: CardJSON, language: str | None = None) -> bool:
    """Its original, or one translation."""
    return language in model_translated(card) if language else bool(card.get(WRITTEN))


def unmarked(card: CardJSON, language: str | None = None) -> CardJSON:
    change = {TRANSLATED: [code for code in card.get(TRANSLATED, ()) if code != language]} if language else {WRITTEN: 0}
    return {name: value for name, value in (card | change).items() if value or name not in change}
