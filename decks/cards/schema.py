"""What any card may hold, and its check. The API, the studio and the starter decks all pass through here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from django.core.validators import RegexValidator
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from decks.bounded_fields import BoundedDict, BoundedList

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CardJSON = dict[str, Any]
Citation = dict[str, str]  # a card's `clause`

LONGEST_FIELD = 2000
LONGEST_CLAUSE = 4000
LONGEST_CLAUSE_NUMBER = 30
LONGEST_HEADING = 200
MOST_LANGUAGES = 200
LANGUAGE_CODE = re.compile(r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}\Z")
WEB_ADDRESS = re.compile(r"^https?://\S+\Z", re.IGNORECASE)
PICTURE_NAME = re.compile(r"^[0-9a-f]{32}\.jpg\Z")
LONGEST_DESCRIPTION = 300
WHOM_PHRASE = re.compile(
    r"whom\s+it\s+may\s+concern|\bqui\s+de\s+droit\b|\bquien\s+corresponda\b|\bمن\s+يهمه\s+ال[أا]مر\b", re.IGNORECASE
)


class Text(serializers.CharField):
    def __init__(self, *, optional: bool = False, max_length: int = LONGEST_FIELD, **kwargs: Any) -> None:
        super().__init__(
            max_length=max_length, required=not optional, allow_blank=optional, allow_null=optional, **kwargs
        )

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).replace("\r\n", "\n")


class WebAddress(Text):
    def __init__(self) -> None:
        super().__init__(optional=True, max_length=500)
        # Looser than Django's own check, which refuses an intranet's one-word host.
        self.validators.append(
            RegexValidator(WEB_ADDRESS, _("A link starts with https:// or http://, and has no spaces."))
        )


class CitationSerializer(serializers.Serializer[Citation]):
    """A copy of a clause of a policy, as it was when the card cited it."""

    id = serializers.UUIDField(help_text="The clause's identity, which it keeps when it is edited.")
    policy = Text(max_length=200, help_text="The policy's title.")
    number = Text(max_length=LONGEST_CLAUSE_NUMBER)
    heading = Text(optional=True, max_length=LONGEST_HEADING)
    text = Text(max_length=LONGEST_CLAUSE)

    def validate(self, attrs: dict[str, Any]) -> Citation:
        words = {name: str(attrs.get(name) or "") for name in ("id", "policy", "number", "heading", "text")}
        return words | {name: words[name].replace("\n", " ") for name in ("policy", "number", "heading")}


@dataclass(frozen=True)
class TextList:
    """A field that holds several texts. People see each one as a field of its own: option_1, option_2."""

    item: str
    item_label: "StrOrPromise"  # with %(n)s for its number
    counts: range
    too_few: "StrOrPromise"
    import_warning: "StrOrPromise" = ""  # with one, a file may give the wrong number, %(n)d, for the studio to mend


class LanguageCodes(BoundedList):
    def __init__(self, help_text: str) -> None:
        super().__init__(child=Text(max_length=20), required=False, most=MOST_LANGUAGES, help_text=help_text)

    def to_internal_value(self, data: Any) -> list[Any]:
        """A sheet has them in one cell."""
        return list(super().to_internal_value(re.findall(r"[\w-]+", data) if isinstance(data, str) else data))


class CardSerializer(serializers.Serializer[CardJSON]):
    translated: ClassVar[tuple[str, ...]]
    # What players choose between or are judged by. A translation of an earlier wording of these is not played.
    decisive: ClassVar[tuple[str, ...]] = ()
    # Types that share a field's name share its label too, and must agree on whether it is a list.
    labels: ClassVar[Mapping[str, "StrOrPromise"]] = {}
    lists: ClassVar[Mapping[str, TextList]] = {}

    type = serializers.CharField()
    key = Text(optional=True, max_length=100, help_text="Unique in its deck. Made if missing.")
    text = Text()
    tags = BoundedList(child=Text(max_length=100), required=False, most=30)
    source = Text(optional=True)  # type: ignore[assignment]
    clause = CitationSerializer(required=False, allow_null=True, help_text="Shown with the card's answer.")
    sensitive = serializers.BooleanField(required=False)
    content_note = Text(optional=True, max_length=200, help_text="What makes a sensitive card so.")
    picture = Text(
        optional=True,
        validators=[RegexValidator(PICTURE_NAME, _("A picture is added in the studio, or comes in a zip file."))],
        help_text="The name of one of the organisation's pictures.",
    )
    picture_description = Text(optional=True, max_length=LONGEST_DESCRIPTION, help_text="A picture needs one.")
    model_written = serializers.BooleanField(required=False, help_text="Until a person edits or accepts it.")
    model_translated = LanguageCodes("The translations that no person has edited or accepted yet.")
    translations = BoundedDict(
        child=BoundedDict(most=30),
        required=False,
        most=MOST_LANGUAGES,
        help_text="The card's text fields, by language code.",
    )

    def to_internal_value(self, data: CardJSON) -> CardJSON:
        attrs: CardJSON = super().to_internal_value(data)
        if unknown := sorted(set(data) - set(self.fields)):
            raise serializers.ValidationError({unknown[0]: _("This type of card has no such field.")})
        return attrs

    def validate(self, attrs: CardJSON) -> CardJSON:
        if attrs.get("picture") and not attrs.get("picture_description"):
            raise serializers.ValidationError({"picture_description": _("A picture needs a description.")})
        attrs["translations"] = {
            language: self._translation(language, fields, attrs)
            for language, fields in attrs.get("translations", {}).items()
        }
        return {name: value for name, value in attrs.items() if value}

    def tidy_faulty(self, card: CardJSON) -> CardJSON:
        """An imported card that has failed its check, as near to its normal form as it can be brought."""
        return card

    def _translation(self, language: str, fields: CardJSON, original: CardJSON) -> CardJSON:
        def refuse(cause: object) -> serializers.ValidationError:
            return serializers.ValidationError({"translations": f"{language}: {cause}"})

        if not LANGUAGE_CODE.match(language):
            raise refuse(_("This is not a language code, such as fr."))
        translation = {}
        for name, value in fields.items():
            if name not in self.translated:
                raise refuse(_("%(field)s is not a text field of this type of card.") % {"field": name})
            is_list = isinstance(self.fields[name], serializers.ListField) and isinstance(value, list)
            if is_list and len(value) != len(original.get(name, [])):
                raise refuse(_("%(field)s must have as many items as the original.") % {"field": name})
            try:
                translation[name] = self.fields[name].run_validation(value)
            except serializers.ValidationError:
                raise refuse(_("%(field)s is empty, too long or not text.") % {"field": name}) from None
        return {name: value for name, value in translation.items() if value}


# By kind of deck, then by type. `decks.by_game.catalogue.register` fills it.
CARD_TYPES: dict[str, dict[str, type[CardSerializer]]] = {}


def kinds_by_type() -> dict[str, str]:
    return {card_type: kind for kind, types in CARD_TYPES.items() for card_type in types}


def schema_of(card_type: str) -> CardSerializer:
    return _built(CARD_TYPES[kinds_by_type()[card_type]][card_type], get_language())


def text_fields(card_type: str) -> tuple[str, ...]:
    return schema_of(card_type).translated


def defaults_of(card_type: str) -> CardJSON:
    """For a card that is new or unfinished: checking gives the defaults only to a card with no errors."""
    fields = schema_of(card_type).fields
    return {name: field.get_default() for name, field in fields.items() if field.default is not serializers.empty}


def wording(card: CardJSON) -> CardJSON:
    """The part of a card that a translation follows."""
    return {name: card[name] for name in text_fields(card["type"]) if card.get(name)}


def check_card(kind: str, card: Any) -> tuple[CardJSON, dict[str, str]]:
    """The card in its normal form, and what is wrong with it by field."""
    types = CARD_TYPES[kind]
    if not isinstance(card, dict) or card.get("type") not in list(types):
        return {}, {"type": _("In this kind of deck it must be %(types)s.") % {"types": " / ".join(types)}}
    try:
        return schema_of(card["type"]).run_validation(card), {}
    except serializers.ValidationError as error:
        return {}, {name: first_cause(causes) for name, causes in serializers.as_serializer_error(error).items()}


@cache
def _built(schema: type[CardSerializer], _language: str) -> CardSerializer:
    """Building the fields takes far longer than checking a card. They keep their messages in one language."""
    return schema()


def first_cause(causes: Any) -> str:
    if isinstance(causes, dict):
        place, inner = next(iter(causes.items()))
        return f"{place + 1 if isinstance(place, int) else place}: {first_cause(inner)}"
    return first_cause(causes[0]) if isinstance(causes, list) else str(causes)
