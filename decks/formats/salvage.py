"""Checks one imported card, and keeps what can be kept of a faulty one so that it can be mended as a draft."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from decks.cards.kinds import KINDS
from decks.cards.schema import (
    CARD_TYPES,
    LANGUAGE_CODE,
    CardJSON,
    CitationSerializer,
    Text,
    check_card,
    kinds_by_type,
    schema_of,
)
from decks.formats.meanings import LABELS
from decks.formats.reading import Problem, ReadCard

SchemaField = serializers.Field[Any, Any, Any, Any]

MISSING: tuple[object, ...] = (None, "", [])
NEVER_TRANSLATED = ("type", "key", "translations")


def fields_of(card_type: str) -> tuple[str, ...]:
    return tuple(schema_of(card_type).fields)


def storable(text: str) -> str:
    """Without the characters that a database or UTF-8 cannot hold."""
    return text.encode(errors="replace").decode().replace("\0", "").replace("\r\n", "\n").strip()


def check(card: ReadCard, kind: str, *, answer_explained: bool) -> tuple[CardJSON, list[Problem]]:
    """`answer_explained` says that the reader has already told why this card may lack its answer."""
    card_type, errors = _settle_type(card.content.get("type"), kind)
    schema = schema_of(card_type)
    known = dict(schema.fields.items())
    given = {name: value for name, value in card.content.items() if value is not None} | {"type": card_type}
    if unknown := [storable(name) for name in given if name not in known]:
        errors.append(_("This type of card has no field “%(fields)s”.") % {"fields": ", ".join(unknown)[:200]})
    given = {name: value for name, value in given.items() if name in known}

    content, causes = check_card(kinds_by_type()[card_type], given)
    warnings = {
        name: texts.import_warning % {"n": len(items)}
        for name, texts in schema.lists.items()
        if texts.import_warning and isinstance(items := given.get(name, []), list) and len(items) not in texts.counts
    }
    if causes:
        content = {name: value for name, value in schema.tidy_faulty(_well_typed(given, known)).items() if value}
        causes = _hidden_causes(content, causes) | causes
    for name, cause in causes.items():
        if name in warnings or (name == "answer" and answer_explained and name not in given):
            continue
        wording = _("%(field)s: this is missing.") if given.get(name) in MISSING else _("%(field)s: %(cause)s")
        errors.append(wording % {"field": LABELS.get(name, name), "cause": storable(cause)})
    if "key" in causes:
        content.pop("key", None)

    problems = [Problem(card.row, error) for error in errors]
    problems += [Problem(card.row, warning, is_error=False) for warning in warnings.values()]
    return dict(content), problems


def _settle_type(given: Any, kind: str) -> tuple[str, list[str]]:
    types = list(CARD_TYPES[kind])
    if given in types:
        return given, []
    if given in list(kinds_by_type()):
        message = _("A %(type)s card does not fit a deck of the kind “%(kind)s”. Import it as a deck of its own.")
        return given, [message % {"type": given, "kind": KINDS[kind].label}]
    return types[0], [_("Type: in this kind of deck it must be %(types)s.") % {"types": " / ".join(types)}]


def _hidden_causes(card: CardJSON, causes: Collection[str]) -> dict[str, str]:
    """The schema compares fields with each other only once each is sound, so it is asked again with stand-ins."""
    schema = schema_of(card["type"])
    mended = {name: value for name, value in card.items() if name not in causes}
    for name in causes:
        field, texts = schema.fields.get(name), schema.lists.get(name)
        if isinstance(field, Text) and field.required:
            mended[name] = "?"
        elif texts and texts.import_warning:
            mended[name] = ["?"] * texts.counts[0]
            mended["translations"] = {
                language: {other: value for other, value in fields.items() if other != name}
                for language, fields in mended.get("translations", {}).items()
            }
    return check_card(kinds_by_type()[card["type"]], mended)[1]


def _well_typed(card: CardJSON, known: Mapping[str, SchemaField]) -> CardJSON:
    typed = {
        name: _well_typed_translations(value, known) if name == "translations" else _well_typed_as(known[name], value)
        for name, value in card.items()
        if name in known
    }
    return {name: value for name, value in typed.items() if value}


def _well_typed_translations(translations: Any, known: Mapping[str, SchemaField]) -> dict[str, CardJSON]:
    translatable = {name: field for name, field in known.items() if name not in NEVER_TRANSLATED}
    return {
        language: _well_typed(fields, translatable)
        for language, fields in (translations.items() if isinstance(translations, dict) else ())
        if LANGUAGE_CODE.match(language) and isinstance(fields, dict)
    }


def _well_typed_as(field: SchemaField, value: Any) -> Any:
    items = value if isinstance(value, list) else [value]
    match field:
        case serializers.ListField(child=serializers.IntegerField()):
            return sorted({_number(item) for item in items})
        case serializers.ListField():
            return [text for item in items if (text := _text(item))]
        case serializers.IntegerField():
            return _number(value)
        case CitationSerializer():
            whole = CitationSerializer(data=value)
            return whole.validated_data if whole.is_valid() else None
        case serializers.BooleanField():
            return bool(value)
    return _text(value)


def _text(value: Any) -> str:
    return storable(str(value)) if isinstance(value, str | int | float) else ""


def _number(value: Any) -> int:
    text = _text(value)
    return int(text) if text.isdecimal() and len(text) < 4 else 0
