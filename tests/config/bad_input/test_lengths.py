"""A list or an object that is too long is refused before any of its items is checked."""

from unittest.mock import patch

import pytest
from django.urls import get_resolver
from rest_framework import serializers

from tests.api import Room
from tests.cards import deck, scenario

APPS = ("accounts.", "config.", "decks.", "installation.", "reports.", "sessions.")
ONLY_IN_ANSWERS = {
    "ActionWithHistorySerializer",
    "PublishedDeckSerializer",
    "ViewSerializer",
    "RunViewSerializer",
    "WorkshopSerializer",
}
COLLECTIONS = serializers.ListField | serializers.DictField | serializers.ListSerializer
LONGER_THAN_ANY_LIMIT = 50_000


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def collections_in(field, place):
    if isinstance(field, COLLECTIONS):
        yield place, field
        yield from collections_in(field.child, f"{place}.*")
    elif isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            yield from collections_in(inner, f"{place}.{name}")


def every_collection():
    assert get_resolver().url_patterns  # which imports every view, and so every serializer
    for kind in descendants(serializers.Serializer):
        is_a_base = issubclass(kind, serializers.ModelSerializer) and not hasattr(kind, "Meta")
        if kind.__module__.startswith(APPS) and kind.__name__ not in ONLY_IN_ANSWERS and not is_a_base:
            yield from collections_in(kind(), kind.__name__)


def test_every_list_and_object_counts_its_items_before_it_looks_at_one():
    found = dict(every_collection())
    assert {"ScenarioSerializer.tags", "QuizSerializer.translations.*", "SettingsSerializer.triangles"} <= set(found)
    long_object = dict.fromkeys(map(str, range(LONGER_THAN_ANY_LIMIT)), "")
    for place, field in found.items():
        tripwire = patch.object(field.child, "run_validation", side_effect=AssertionError(f"{place} looked at an item"))
        with tripwire, pytest.raises(serializers.ValidationError):
            field.run_validation(long_object if isinstance(field, serializers.DictField) else list(long_object))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"tags": [""] * 31}, "Card 1, tags: This has too many items: 31. The limit is 30."),
        ({"options": [""] * 5}, "Card 1, options: A scenario needs 3 or 4 options, not 5."),
        (
            {"translations": {"fr": {"options": [""] * 5}}},
            "Card 1, translations: fr: options must have as many items as the original.",
        ),
    ],
)
def test_the_refusal_names_the_list_and_not_its_items(game_master, change, said):
    assert game_master.api.post("decks/", deck(scenario(**change)), 400)["detail"] == said


def test_a_list_at_its_limit_is_taken(game_master):
    assert Room.set_up(game_master.api, deck(scenario(tags=[f"tag {number}" for number in range(30)]))).workshop["id"]
