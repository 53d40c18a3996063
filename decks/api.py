from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import Direction, PolymorphicProxySerializer, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import audit
from accounts.api import member_of
from accounts.models import Deed
from accounts.once.api import once_per_key
from decks.bounded_fields import BoundedList
from decks.cards.deck_json import MOST_CARDS, DeckJSON, DeckSerializer, read_deck
from decks.cards.schema import CARD_TYPES, CardSerializer
from decks.models import Deck, DeckQuerySet
from decks.studio import publishing
from decks.studio.identifying.clues import LABELS
from decks.studio.identifying.in_cards import Checker
from decks.studio.identifying.in_decks import DETAILS


class DeckSummarySerializer(serializers.ModelSerializer[Deck]):
    class Meta:
        model = Deck
        fields = ["id", "title", "kind"]


class DeckWarningSerializer(serializers.Serializer[Any]):
    """Words that may identify someone. These checks miss things."""

    card = serializers.CharField(allow_null=True, help_text="Its key, or null for the deck's title or description.")
    field = serializers.CharField()
    language = serializers.CharField(allow_null=True, help_text="Of the translation, or null for the original.")
    kind = serializers.CharField(help_text=", ".join(LABELS))
    words = serializers.CharField()


class PublishedDeckSerializer(DeckSummarySerializer):
    warnings = DeckWarningSerializer(many=True, required=False, help_text="Left out if there are none.")

    class Meta(DeckSummarySerializer.Meta):
        fields = [*DeckSummarySerializer.Meta.fields, "warnings"]


def _schemas_by_type() -> dict[str, Any]:
    return {name: schema for types in CARD_TYPES.values() for name, schema in types.items()}


class CardSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Gives each card its own `type` in the API's schema. Without it, a quiz card would be a wild card too."""

    target_class = CardSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Direction) -> dict[str, Any]:
        schema: dict[str, Any] = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        names = [name for name, kind in _schemas_by_type().items() if type(self.target) is kind]
        schema["properties"]["type"]["enum"] = names
        return schema | {"additionalProperties": False}


class DeckJSONSerializer(DeckSerializer):
    """A whole deck. Options count from 1, and {whom} stands for "whom it may concern"."""

    cards = BoundedList(
        child=PolymorphicProxySerializer(
            component_name="Card",
            serializers=_schemas_by_type,
            resource_type_field_name="type",
        ),
        allow_empty=False,
        most=MOST_CARDS,
    )


def published_decks(request: Request) -> DeckQuerySet:
    return Deck.objects.open_to(member_of(request).organisation).published()


def _summary(request: Request, deck_id: UUID) -> Response:
    deck = get_object_or_404(published_decks(request), pk=deck_id)
    return Response(
        dict(DeckSummarySerializer(deck).data) | _warnings(request, deck.versions.earliest("number").document)
    )


def _warnings(request: Request, document: DeckJSON) -> dict[str, Any]:
    checker = Checker.of(member_of(request), document["language"])
    warnings = [
        {
            "card": texts.get("key"),
            "field": sighting.name,
            "language": sighting.language or None,
            "kind": sighting.clue.kind,
            "words": sighting.clue.words,
        }
        for texts in ({name: document.get(name) for name in DETAILS}, *document["cards"])
        for sighting in checker.sightings(texts)
    ]
    return {"warnings": warnings} if warnings else {}


class DeckList(generics.ListAPIView[Deck]):
    """The organisation's published decks and the starter decks."""

    serializer_class = DeckSummarySerializer

    def get_queryset(self) -> QuerySet[Deck]:
        return published_decks(self.request).playable()

    @extend_schema(request=DeckJSONSerializer, responses={201: PublishedDeckSerializer})
    @once_per_key(_summary)
    def post(self, request: Request) -> Response:
        """Stores a deck and publishes it, so it can be played at once."""
        document = read_deck(request.data)
        warnings = _warnings(request, document)  # slow, so it comes before the write lock
        deck = publishing.store_published(member_of(request).organisation, document)
        return Response(dict(DeckSummarySerializer(deck).data) | warnings, 201)


class DeckDetail(APIView):
    @extend_schema(responses=DeckJSONSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The latest published version."""
        member, deck = member_of(request), get_object_or_404(published_decks(request), pk=id)
        audit.record(member.organisation, member, Deed.DECK_EXPORTED, f"{deck.title} (API)")
        return Response(deck.versions.latest("number").document)


urlpatterns = [
    path("decks/", DeckList.as_view(), name="api-decks"),
    path("decks/<uuid:id>/", DeckDetail.as_view(), name="api-deck"),
]
