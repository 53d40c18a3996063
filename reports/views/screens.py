"""The debrief as the room sees it: on a projector, and on the players' phones."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import HtmxRequest
from decks import pictures
from reports.actions import lists
from reports.debrief import dot_vote
from reports.debrief.following import Following
from reports.debrief.leading import debrief_of
from reports.models import Debrief
from reports.views.polling import leave_for, live_page
from sessions.live.database import on_database_thread
from sessions.live.following import subjects
from sessions.live.following.tickets import Ticket
from sessions.models import Player, Table, Workshop
from sessions.people import shared_phones
from sessions.play import writer
from sessions.play.company import holder_among
from sessions.refusals import Refusal
from sessions.views.closed_screens import closes_calmly
from sessions.views.joining import DEVICE_COOKIE, players_of
from sessions.views.screens import writing_tools

PHONE = "reports/debrief/phone.html"
ON_PHONE = "reports/debrief/on_phone.html"
ROOM = "reports/debrief/room.html"
MOST_PEOPLE_FOR_A_TURNOUT = 40  # on phones. In a larger room, each vote would send hundreds of them to the server.


@never_cache
@require_safe
@closes_calmly
def screen(request: HtmxRequest, key: str) -> HttpResponse:
    """Its link shows the current step, and gives no other rights."""
    following = Following(workshop := _with_projector(key))
    context = {"workshop": workshop} | (following.step_with_turnout() if _is_running(workshop) else {})
    context |= {"seen": subjects.revision_of(following.revisions), "is_final": workshop.debrief_is_over}
    return live_page(request, Ticket.issue(following.revisions), "reports/debrief/screen.html", ROOM, context)


@never_cache
@on_database_thread
def phone(request: HtmxRequest) -> HttpResponse:
    players = players_of(request)
    if not players:  # the phone's own page tells a removed player so
        return leave_for(request, reverse("phone" if DEVICE_COOKIE in request.COOKIES else "join"))
    workshop = players[0].table.workshop
    if not (workshop.play_ended_at or workshop.ended_at):
        return leave_for(request, reverse("phone"))
    context: dict[str, Any] = {"workshop": workshop, "shown": ROOM, "holder": shared_phones.holder_mark(players)}
    if request.method == "POST" and not workshop.ended_at:
        try:
            _take_turn(debrief_of(workshop), players, request.POST)
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            if not request.htmx:
                return redirect("debrief-phone")
        if len(players) > 1 or "pick_up" in request.POST:  # it may have changed hands
            players = players_of(request) or players
    following = Following(workshop, is_in_a_crowd=True)
    if workshop.ended_at:
        context["players_link"] = lists.players_link(workshop)
    else:
        context |= writing_tools(players) | _shown_to(following, players)
    context["seen"] = _seen_on_phone(following, players, context)
    ticket = Ticket.issue(following.revisions | subjects.of_table(players[0].table), is_in_a_crowd=True)
    return live_page(request, ticket, PHONE, ON_PHONE, context)


@require_safe
def picture_on_screen(request: HtmxRequest, key: str, picture: str) -> HttpResponse:
    return _picture(_with_projector(key), picture)


@require_safe
def picture_on_phone(request: HtmxRequest, picture: str) -> HttpResponse:
    if not (players := players_of(request)):
        raise Http404
    return _picture(players[0].table.workshop, picture)


def _picture(workshop: Workshop, name: str) -> HttpResponse:
    step = Following(workshop).step() if _is_running(workshop) else {}
    return pictures.response(workshop.organisation_id, name, [step.get("card", {})])


def _with_projector(key: str) -> Workshop:
    of_a_table = Table.objects.filter(projector_key=key).values("workshop")
    return get_object_or_404(Workshop, Q(projector_key=key) | Q(pk__in=of_a_table))


def _is_running(workshop: Workshop) -> bool:
    return bool(workshop.play_ended_at and not workshop.debrief_is_over)


def _take_turn(debrief: Debrief, players: list[Player], posted: QueryDict) -> None:
    by_id = {str(player.pk): player for player in players}
    if taker := by_id.get(posted.get("pick_up", "")):
        with writer.open_table(taker.table_id) as opened:
            shared_phones.pick_up(opened, taker.device_id, taker.pk)
    elif voter := by_id.get(posted.get("voter", "")):
        dot_vote.cast(debrief, voter, [] if "pass" in posted else posted.getlist("dot"))
        if len(players) > 1:
            with writer.open_table(voter.table_id) as opened:
                shared_phones.cover(opened, voter.device_id)


def _shown_to(following: Following, players: list[Player]) -> dict[str, Any]:
    """Whatever step the room is on, the ballot stays until it is sent. A shared phone is covered between two voters."""
    debrief: Debrief = following.step()["debrief"]
    waiting, holder = dot_vote.yet_to_vote(players), holder_among(players)
    voted = sum(player.has_a_vote for player in players) - len(waiting) if len(players) > 1 else 0
    # A phone that nobody had picked up changes hands after its first vote too.
    shown: dict[str, Any] = {"holder": shared_phones.holder_mark(players) + "+" * voted}
    if not (debrief.vote_is_open and waiting):
        lacks_a_vote = debrief.vote_is_open and not any(player.has_a_vote for player in players)
        step = following.step_with_turnout(MOST_PEOPLE_FOR_A_TURNOUT)
        return shown | step | {"on_phone": True, "lacks_a_vote": lacks_a_vote}
    voter = holder if holder in waiting else waiting[0]
    if voter != holder and (voted or voter.device.stays_covered):
        return shown | {"shown": "reports/debrief/next_voter.html", "voter": voter, "waiting": waiting}
    ballot = following.shared("ballot", lambda: _ballot(debrief))
    return shown | ballot | {"shown": "reports/debrief/ballot.html", "voter": voter}


def _ballot(debrief: Debrief) -> dict[str, Any]:
    labels = [_("Dot %(dot)s") % {"dot": dot} for dot in range(1, dot_vote.DOTS + 1)]
    html = render_to_string("reports/debrief/ballot_items.html", {"items": dot_vote.ballot(debrief), "labels": labels})
    return {"items": html, "dots": dot_vote.DOTS, "ballot": subjects.revision_of(html)}


def _seen_on_phone(following: Following, players: list[Player], context: dict[str, Any]) -> str:
    """A ballot is long, so it is not sent again merely because the room has moved on."""
    own = [context.get(name) for name in ("shown", "holder", "voter", "waiting", "lacks_a_vote", "players_link")]
    names = [player.name for player in players]
    return subjects.revision_of([own, names, context.get("ballot") or following.revisions])
