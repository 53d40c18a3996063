"""A card as the flat fields that people see and type, and back."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from decks.cards.schema import CARD_TYPES, WHOM_PHRASE, CardJSON, CardSerializer, TextList
from games.conduct.cards import WHOM

LABELS_OF_ANY_CARD = {
    "text": _("Text"),
    "tags": _("Tags"),
    "source": _("Source"),
    "clause": _("Clause"),
    "sensitive": _("Sensitive"),
    "content_note": _("Content note"),
    "picture": _("Picture"),
    "picture_description": _("Picture description"),
    "model_written": _("Model-written"),
    "model_translated": _("Model-translated"),
    "translations": _("Translations"),
}


def field_labels() -> dict[str, Any]:
    return {name: words for schema in _schemas() for name, words in schema.labels.items()} | LABELS_OF_ANY_CARD


def text_lists() -> dict[str, TextList]:
    return {name: texts for schema in _schemas() for name, texts in schema.lists.items()}


def _schemas() -> list[type[CardSerializer]]:
    """The first to be declared comes last, so that in a dictionary a later game cannot reword its fields."""
    return [schema for types in CARD_TYPES.values() for schema in types.values()][::-1]


def label(name: str) -> str:
    stem, _mark, number = name.rpartition("_")
    numbered = {texts.item: texts.item_label for texts in text_lists().values()}
    return numbered[stem] % {"n": number} if stem in numbered else str(field_labels().get(name, name))


def flatten(card: CardJSON) -> dict[str, Any]:
    """Each item of a list becomes a field of its own: option_1, option_2."""
    flat: dict[str, Any] = {}
    lists = text_lists()
    for name, value in card.items():
        if name in lists:
            flat |= {f"{lists[name].item}_{number}": item for number, item in enumerate(value, 1)}
        else:
            flat[name] = value
    return flat


def gather(flat: dict[str, Any]) -> CardJSON:
    """A blank item keeps its place, since policy options and translations go by number. Other blanks are dropped."""
    card = {name: value.replace("\r\n", "\n") if isinstance(value, str) else value for name, value in flat.items()}
    for name, texts in text_lists().items():
        numbered = [field for field in card if field.rpartition("_")[0] == texts.item]
        items = [card.pop(field) for field in sorted(numbered, key=lambda field: int(field.rpartition("_")[2]))]
        while items and not items[-1]:
            items.pop()
        card[name] = items
    return {name: value for name, value in card.items() if value}


def with_marker(text: str) -> str:
    return WHOM_PHRASE.sub(WHOM, text)
