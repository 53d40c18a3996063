"""A live page is a few named regions. This says which values each is given, and it can read nothing else.

Screens that give a region equal values share one render. So a value that differs between seats is given only where
it is needed.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.template import Engine, Template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.catalogue import GAMES
from games.table.settings import TableSettings
from games.table.state import LOBBY, OVER
from games.table.views import OWN_ANSWER, Board
from sessions.by_game.catalogue import PROFILES
from sessions.by_game.profile import GameProfile
from sessions.models import Part, Player, Workshop
from sessions.people.shared_phones import holder_mark
from sessions.play import storage
from sessions.play.company import holder_among
from sessions.play.scenes import Scene, ViewJSON
from sessions.screens import pieces, tutorial
from sessions.screens.render_cache import RenderCache

Context = dict[str, Any]
Regions = dict[str, tuple[str, Context]]  # by name: a template, and all that it is given

TABLE_NEWS = ("phase", "paused", "too_few_seats", "waiting_for", "active", "drawer", "extra_drawer", "passed")
CARD_NEWS = ("phase", "card", "turn", "card_ends_at", "active", "drawer", "extra_drawer", "up_next")
CLOCK_NEWS = ("ends_at", "paused", "paused_minutes_left", "time_is_up")
SHARED_NEWS = (*CLOCK_NEWS, "seats", "message", "register_notice")


class Shared(NamedTuple):
    """What a table's screens share in one language. Most moves change none of it."""

    seats: list[Context]
    everywhere: Context  # what every template is given
    html: dict[str, SafeString]


class FrameBuilder:
    """Makes a table's frames."""

    def __init__(self) -> None:
        self._cache = RenderCache()
        self._scene: Scene | None = None
        self._shared: dict[str, tuple[Workshop, Context, Shared]] = {}  # by language, with what it was made from

    def frame(self, scene: Scene, device_id: int | None) -> dict[str, Any]:
        view, language = scene.view_for_screens(device_id), get_language()
        if scene is not self._scene:
            self._scene = scene
            self._cache.next_scene()
        workshop, public = scene.table.workshop, _part(view, *SHARED_NEWS) | {"is_over": view["phase"] == OVER}
        kept = self._shared.get(language)
        if kept is None or kept[0] is not workshop or kept[1] != public:
            kept = self._shared[language] = workshop, public, self._share(workshop, public, language)
        shared = kept[2]
        view["seats"] = shared.seats
        own = _projector_regions(scene, view) if device_id is None else _phone_regions(scene, view, device_id)
        return _part(view, "version", "step", "phase") | {
            "page": _page(scene, device_id),
            "ended": scene.table.workshop.ended_at is not None,
            "holder": holder_mark(scene.on_device(device_id)),
            "card": scene.state.turn.card if scene.state.turn else None,
            "regions": shared.html | self._html(own, shared.everywhere, language),
        }

    def _share(self, workshop: Workshop, view: ViewJSON, language: str) -> Shared:
        board = _board(workshop.game, storage.settings_of(workshop))
        seats = [seat | _place(board, seat["position"]) for seat in view["seats"]]
        everywhere = {
            "game": workshop.game,
            "writable": bool(workshop.rules.writable_pile),
            "as_colleague": workshop.as_colleague,
            "ended": workshop.ended_at is not None,
            "register_notice": view["register_notice"],
            "has_public_url": bool(settings.PUBLIC_URL),
            "names": [seat["name"] for seat in seats],
        }
        regions = {
            "clock": ("clock", _part(view, *CLOCK_NEWS, "is_over")),
            "message": ("message", _part(view, "message")),
            "pieces": ("pieces", {"pieces": pieces.placed(board, seats)}),
            "places": ("places", {"seats": seats}),
        }
        return Shared(seats, everywhere, self._html(regions, everywhere, language))

    def _html(self, regions: Regions, everywhere: Context, language: str) -> dict[str, SafeString]:
        return {
            name: self._cache.html(_template(template), language, everywhere, context)
            for name, (template, context) in regions.items()
        }


@cache
def _template(region: str) -> Template:
    return Engine.get_default().get_template(f"sessions/regions/{region}.html")


@lru_cache(maxsize=64)
def _board(game: str, agreed: TableSettings) -> Board:
    return GAMES[game].board(agreed)


def _place(board: Board, position: int) -> Context:
    laps_done, field = divmod(position, len(board.fields))
    return {"field": field, "lap": laps_done + 1 if board.loop else None}


def _page(scene: Scene, device_id: int | None) -> str:
    """What the page around the regions rests on. When it changes, the page loads again."""
    workshop, players = scene.table.workshop, scene.on_device(device_id)
    facts = {
        "debrief": workshop.in_debrief,
        "shared": len(players) > 1,
        "seeking": any(player.seeks_a_team for player in players),
        "evaluating": any(player.may_evaluate for player in players),
    }
    parts = sorted({player.part for player in players})
    return "/".join([scene.table.pk.hex, *parts, *(name for name, holds in facts.items() if holds)])


def _projector_regions(scene: Scene, view: ViewJSON) -> Regions:
    table = scene.table
    lobby = {"address": table.workshop.address, "code": table.code}
    return {
        "main": ("projector", _part(view, *CARD_NEWS) | lobby | _standings(view)),
        "status": ("status", _part(view, *TABLE_NEWS, "you")),
        "seats": ("seats", _part(view, *TABLE_NEWS, "seats", "turn")),
    }


def _phone_regions(scene: Scene, view: ViewJSON, device_id: int) -> Regions:
    player = holder_among(scene.on_device(device_id))
    you = {"you": view["you"], "seat": None if view["you"] is None else view["seats"][view["you"]]}
    who = _who(player, you["seat"]) if player else {}
    # Pass goes above the card, since the main button lies below it.
    urgent = [ask for ask in view["asks"] if ask.get("urgent") or ask["ask"] == "pass"]
    regions: Regions = {
        "you": ("you", you | who | {"has_started": view["phase"] != LOBBY}),
        "urgent": ("asks", {"asks": urgent}),
        "asks": ("asks", {"asks": [ask for ask in view["asks"] if ask not in urgent]}),
    }
    regions["go_to"] = ("go_to", {"number": scene.table.number if _is_new_here(scene, view, device_id) else None})
    for_newcomer: Context = {}
    if scene.table.workshop.tutorial:
        guide, for_newcomer = tutorial.additions(scene, view)
        regions["guide"] = ("guide", guide)
    if OWN_ANSWER in view["moves"]:  # nothing that the others do may shift it under the player's thumb
        question = {"card": view["card"] | {"contact": None}, "is_drawer": view["you"] == view["drawer"]}
        return regions | {"main": ("private_question", question), "status": ("status", {"phase": None})}
    game = PROFILES[scene.table.workshop.game]
    status = {"phase": None} if for_newcomer.get("cue") else _phone_status(game, view)  # the table waits for a tap
    return regions | {"main": ("phone", _phone_main(game, view) | for_newcomer), "status": ("status", status)}


def _is_new_here(scene: Scene, view: ViewJSON, device_id: int) -> bool:
    """Its players may not have found their table yet. If they were moved, an ask says so instead."""
    players = scene.on_device(device_id)
    if any(player.device.was_moved for player in players):
        return False
    return view["phase"] == LOBBY or any(
        player.asks_to_join_id if player.seat is None else player.seat in _late_seats(view) for player in players
    )


def _late_seats(view: ViewJSON) -> list[int]:
    return [number for number, seat in enumerate(view["seats"]) if seat["late"]]


def _phone_main(game: GameProfile, view: ViewJSON) -> Context:
    given = _part(view, *CARD_NEWS, "moves", "directory") | _standings(view)
    needs_you = view["phase"] in (LOBBY, OVER, *game.phone_reads_you_in)
    is_late = view["you"] is not None and view["seats"][view["you"]]["late"]  # it has had no part in this card
    return given | {"you": None if is_late else view["you"]} if needs_you else given


def _phone_status(game: GameProfile, view: ViewJSON) -> Context:
    """It is told facts about the seat, and its number only where the game asks for that."""
    if view["you"] is None:
        return _part(view, *TABLE_NEWS, "you")
    facts = {"has_seat": True} | _part(view["seats"][view["you"]], "away", "late")
    if view["you"] in view["waiting_for"]:  # their turn is in the main region, so the game's status is not shown
        return facts | _part(view, "phase", "paused", "too_few_seats") | {"is_awaited": True}
    given = facts | _part(view, *TABLE_NEWS)
    return given | _part(view, "you") if view["phase"] in game.status_reads_you_in else given


def _who(player: Player, seat: Context | None) -> Context:
    """Once the names are erased, a player goes by their seat or their part."""
    if seat:
        return {"name": player.name or seat["name"], "part": ""}
    part = str(Part(player.part).label)
    return {"name": player.name or part, "part": part if player.name else ""}


def _part(view: ViewJSON, *names: str) -> Context:
    return {name: view[name] for name in names}


def _standings(view: ViewJSON) -> Context:
    ranked = view["seats"] if view["winners"] and view["phase"] == OVER else []
    seats = [
        {"seat": number, **seat}
        for number, seat in enumerate(ranked)
        if number in view["winners"] or not seat["vacant"]
    ]
    standings = sorted(seats, key=lambda seat: (seat["seat"] not in view["winners"], -seat["position"]))
    return _part(view, "finishers", "winners") | {"standings": standings}
