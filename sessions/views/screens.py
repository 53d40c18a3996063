"""The live pages: a player's phone and a table's projector."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import HtmxRequest
from sessions import json_bodies
from sessions.live import watchers
from sessions.live.following import subjects
from sessions.live.following.tickets import Ticket
from sessions.live.watchers import Watcher
from sessions.models import Mode, Part, Player, Table, Workshop
from sessions.people import devices
from sessions.play import storage
from sessions.play.scenes import Scene, load_scene
from sessions.refusals import Refusal
from sessions.room import notes
from sessions.room.notes import EvaluationSerializer
from sessions.screens.by_table import fetch_tables
from sessions.screens.race import race_of
from sessions.screens.regions import FrameBuilder
from sessions.screens.seating_plan import seating_plan, seconds_to_the_next_page
from sessions.set_up import join_address
from sessions.views.closed_screens import closes_calmly
from sessions.views.joining import DEVICE_COOKIE


@never_cache
def phone(request: HttpRequest) -> HttpResponse:
    token = request.COOKIES.get(DEVICE_COOKIE, "")
    watcher = watchers.device_with_token(token)
    if watcher is None:
        device = devices.with_token(token)
        if device and device.players.filter(table__workshop__ended_at=None).exists():
            return render(request, "sessions/joining/removed.html")
        return redirect("join")
    scene = load_scene(watcher.table_id)
    if scene.table.workshop.in_debrief:
        return redirect("debrief-phone")
    players = scene.on_device(watcher.device_id)
    tools = writing_tools(players) | {
        "note_kinds": notes.kinds_for({player.part for player in players}),
        "seeks_a_team": any(player.seeks_a_team for player in players),
        "has_other_tables": scene.table.workshop.tables.count() > 1,
    }
    return render(request, "sessions/screens/phone.html", _live_context(scene, watcher, token) | tools)


@never_cache
@closes_calmly
def projector(request: HttpRequest, key: str) -> HttpResponse:
    """Its link shows this table's projector, and gives no other rights."""
    table = get_object_or_404(Table, projector_key=key)
    if not table.workshop.address:
        join_address.keep_current(table.workshop, request)
    join_address.follow(table.workshop, request)
    if table.workshop.in_debrief:
        return redirect("debrief-screen", key)
    return render(
        request, "sessions/screens/projector.html", _live_context(load_scene(table.pk), Watcher(table.pk), key)
    )


@never_cache
@closes_calmly
def room_screen(request: HtmxRequest, key: str) -> HttpResponse:
    """The whole room, with no cards, choices or answers. Its link gives no other rights."""
    workshop = get_object_or_404(Workshop.objects.select_related("organisation"), projector_key=key, mode=Mode.ROOM)
    if not workshop.address:
        join_address.keep_current(workshop, request)
    join_address.follow(workshop, request)
    if workshop.in_debrief:
        debrief = reverse("debrief-screen", args=[key])
        return HttpResponseClientRedirect(debrief) if request.htmx else redirect(debrief)
    revisions, now = subjects.of_workshop(workshop), timezone.now()
    ticket = Ticket.issue(revisions | subjects.ROOM.read(workshop.pk), seconds_to_the_next_page(now))
    fetch_tables(workshop)
    race = race_of(workshop)
    plan = seating_plan(race.tables, now)
    context = {
        "workshop": workshop,
        "code": workshop.shown_code,
        "ended": workshop.ended_at is not None,
        "now": now,
        "race": race,
        "plan": plan,
        "seen": subjects.revision_of([revisions, str(workshop.organisation), race, race.has_started or plan.page]),
    }
    return ticket.render_if_changed(request, "sessions/room_screen/page.html", context)


@csrf_exempt  # it takes a token, and no cookie
@require_POST
@never_cache
def poll(request: HttpRequest) -> HttpResponse:
    """Does the socket's job for a page that has none: makes a move if there is one, and sends every region."""
    watcher = watchers.screen_with_token(request.headers.get("Authorization", "").removeprefix("Bearer "))
    if watcher is None:
        return JsonResponse(watchers.unknown_token(), status=401)
    try:
        move = json_bodies.load_message(request.body)
    except Refusal as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)
    answer = [watcher.act(move).message] if move else []
    frame = FrameBuilder().frame(load_scene(watcher.table_id), watcher.device_id)
    return JsonResponse({"messages": [{"pong": watchers.server_time()}, *answer, frame]})


def writing_tools(players: list[Player]) -> dict[str, Any]:
    """What the forms for a note and an evaluation need, in play and in the debrief."""
    return {
        "is_shared": len(players) > 1,
        "is_evaluator": any(player.part == Part.EVALUATOR for player in players),
        "evaluation": EvaluationSerializer().fields if any(player.may_evaluate for player in players) else None,
    }


def _live_context(scene: Scene, watcher: Watcher, token: str) -> dict[str, Any]:
    workshop = scene.table.workshop
    return {
        "token": token,
        "workshop": workshop,
        "table": scene.table,
        "board": workshop.rules.board(storage.settings_of(workshop)),
        "frame": FrameBuilder().frame(scene, watcher.device_id),
    }
