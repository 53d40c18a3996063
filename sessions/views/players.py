"""The game master's pages for one person, and for everyone."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import game_master_page
from accounts.models import Member
from sessions.models import Part, Player, Table, Workshop
from sessions.people import joining, seating, shared_phones
from sessions.refusals import Refusal
from sessions.room import controls
from sessions.set_up import join_address
from sessions.views.console import to_table
from sessions.views.joining import posted_number


@game_master_page
def people(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if workshop.ended_at:
        return _to_report(request, member, workshop)
    if request.method == "POST":
        if (control := request.POST.get("control")) not in {"lock", "unlock"}:
            raise BadRequest
        for failure in controls.apply_to_all(workshop, controls.Order(control)):
            messages.warning(request, failure)
        return redirect(request.path)
    everyone = Player.objects.filter(table__workshop=workshop, device__is_bot=False).select_related("table")
    context = {
        "workshop": workshop,
        "people": everyone.order_by("table__number", "pk"),
        "is_locked": not workshop.tables.filter(locked=False).exists(),
    }
    return render(request, "sessions/console/people.html", context)


@game_master_page
def player_page(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    ours = Player.objects.filter(table__workshop__in=Workshop.objects.open_to(member)).select_related("table__workshop")
    player, refused = get_object_or_404(ours, pk=player_id), None
    if request.method == "POST":
        try:
            return _change(request, member, player)
        except Refusal as refusal:
            player, refused = ours.get(pk=player_id), refusal
    workshop = player.table.workshop
    if workshop.ended_at:
        return _to_report(request, member, workshop)
    has_code = player.handover_code and player.handover_until and player.handover_until > timezone.now()
    if has_code:
        join_address.follow(workshop, request)
    seated = player.table.players.exclude(seat=None).exclude(pk=player.pk)
    context = {
        "player": player,
        "workshop": workshop,
        "refusal": refused,
        "typed_name": request.POST.get("name", player.name),
        "other_tables": workshop.tables.exclude(pk=player.table_id),
        "others": [other for other in seated if other.seat != player.seat],
        "shares_with": [other.name for other in shared_phones.players_on(player.device) if other != player],
        "has_own_seat": player.seat is not None and all(other.seat != player.seat for other in seated),
        "has_code": has_code,
    }
    return render(request, "sessions/console/player.html", context, status=refused.status if refused else 200)


def _change(request: HttpRequest, member: Member, player: Player) -> HttpResponse:
    to_their_code = redirect("player", member.organisation.slug, player.pk)
    match request.POST.dict():
        case {"handover": _}:
            joining.offer_handover(player)
            return to_their_code
        case {"alone_to": _}:
            joining.move_alone(player, _table(request, player, "alone_to"))
            return to_their_code
        case {"remove": _}:
            seating.remove(player)
        case {"admit": _}:
            seating.admit_to_debrief(player)
        case {"name": str(name)}:
            seating.rename(player, name)
        case {"part": str(part)} if part in Part.values:
            seating.give_part(player, Part(part))
        case {"table": _}:
            seating.move_to(player, _table(request, player, "table"))
        case {"teammate": _}:
            everyone = Player.objects.filter(table__workshop=player.table.workshop)
            seating.join_team(player, get_object_or_404(everyone, pk=_number(request, "teammate")))
        case _:
            raise BadRequest
    if player.table.workshop.in_debrief:
        return redirect("people", member.organisation.slug, player.table.workshop_id)
    return to_table(member, player.table)


def _table(request: HttpRequest, player: Player, field: str) -> Table:
    return get_object_or_404(player.table.workshop.tables, number=_number(request, field))


def _number(request: HttpRequest, field: str) -> int:
    if (number := posted_number(request, field)) is None:
        raise BadRequest
    return number


def _to_report(request: HttpRequest, member: Member, workshop: Workshop) -> HttpResponse:
    messages.info(request, _("The workshop has ended, and its players' names are erased."))
    return redirect("report", member.organisation.slug, workshop.pk)
