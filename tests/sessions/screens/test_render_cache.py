import gc
import weakref
from itertools import product

import pytest
from django.template import Engine, Library

from sessions.models import Device
from sessions.play.scenes import load_scene
from sessions.screens.regions import FrameBuilder
from sessions.screens.render_cache import RegionContext, RenderCache
from tests.api import Room, play_question, play_scenario
from tests.cards import DECKS

register = Library()


@register.simple_tag(takes_context=True)
def all_it_can_find(context):
    found = sorted(context.flatten().items())
    return " ".join(f"{name}={value}" for name, value in found if name not in {"True", "False", "None"})


@pytest.fixture
def renders(monkeypatch):
    """The templates that were rendered, and not found in a cache."""
    rendered, html_of = [], RegionContext.html_of
    monkeypatch.setattr(RegionContext, "html_of", lambda self, it: rendered.append(it) or html_of(self, it))
    return rendered


@pytest.mark.parametrize("game", ["conduct", "dilemma"])
def test_a_shared_render_is_what_each_screen_would_get_alone(game_master, monkeypatch, game):
    decks = DECKS[game] if game == "dilemma" else []
    room, shared, compared = Room.playing(game_master.api, *decks, game=game, seats=4), FrameBuilder(), []
    screens = [None, *Device.objects.values_list("pk", flat=True)]
    make_move = type(room.devices[0]).play

    def play_and_compare(*arguments, **fields):
        make_move(*arguments, **fields)
        scene = load_scene(room.table_id)
        for _again, screen in product(range(2), screens):
            compared.append(shared.frame(scene, screen) == FrameBuilder().frame(scene, screen))

    monkeypatch.setattr(type(room.devices[0]), "play", play_and_compare)
    for would in ([1, 2, 3], []):
        if game == "conduct":
            play_scenario(room.devices, would=would)
        else:
            play_question(room.devices, False, True)
    assert len(compared) >= 80
    assert all(compared)


def test_rendering_leaves_nothing_for_the_garbage_collector(game_master, monkeypatch):
    room = Room.playing(game_master.api, seats=4)
    play_scenario(room.devices)
    contexts, html_of = [], RegionContext.html_of
    monkeypatch.setattr(
        RegionContext, "html_of", lambda self, it: contexts.append(weakref.ref(self)) or html_of(self, it)
    )
    gc.disable()
    try:
        for screen in [None, *Device.objects.values_list("pk", flat=True)]:
            FrameBuilder().frame(load_scene(room.table_id), screen)
        assert {context() is None for context in contexts} == {True}
    finally:
        gc.enable()


def template(source):
    return Engine(builtins=[__name__, "sessions.templatetags.table"]).from_string(source)


def test_a_tag_that_flattens_the_context_shows_each_seat_its_own_secret():
    cache, region = RenderCache(), template("{% all_it_can_find %}")
    for _scene in range(2):
        cache.next_scene()
        shown = [cache.html(region, "en", {"game": "chess"}, {"secret": secret}) for secret in ("rook", "pawn")]
        assert shown == ["game=chess secret=rook", "game=chess secret=pawn"]


def test_a_shared_part_can_find_only_the_tables_values_and_those_named_for_it(renders):
    cache, region = RenderCache(), template("{% with local=secret %}{% shared part card=card %}{% endwith %}")
    given = {"part": template("{% all_it_can_find %}"), "card": "gift"}
    shown = [cache.html(region, "en", {"game": "chess"}, given | {"secret": secret}) for secret in ("rook", "pawn")]
    assert shown == ["card=gift game=chess"] * 2
    assert renders == [region, given["part"], region]


def test_a_render_is_kept_for_its_language_and_until_a_scene_goes_without_it(renders):
    cache, region = RenderCache(), template("{{ card }}")

    def scene(*languages):
        renders.clear()
        cache.next_scene()
        assert [cache.html(region, language, {}, {"card": "gift"}) for language in languages] == ["gift"] * 2
        return len(renders)

    assert [scene("en", "fr"), scene("en", "en"), scene("en", "fr")] == [2, 0, 1]


def test_those_who_bet_on_a_card_share_one_render_of_its_form(game_master, renders):
    room = Room.playing(game_master.api, seats=4)
    room.devices[0].play("draw")
    for device in room.devices:
        device.play("own_answer", option=1)
    room.devices[0].play("choose", option=1)
    scene, builder = load_scene(room.table_id), FrameBuilder()
    mains = [builder.frame(scene, player.device_id)["regions"]["main"] for player in scene.players]
    assert sum('data-move="bet"' in main for main in mains) == 3
    assert [each.name for each in renders].count("sessions/regions/phone.html") == 2  # the other is the drawer's
