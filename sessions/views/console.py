"""The game master's pages."""

import hashlib
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts import addresses
from accounts.access import game_master_page
from accounts.models import Member
from sessions.models import NoteStatus, Player, Table, Workshop
from sessions.people import seating
from sessions.refusals import Refusal
from sessions.room import bots, controls, ending, overview
from sessions.room.forms import ControlForm
from sessions.room.safeguarding import safeguarding_contact
from sessions.set_up import join_address

ROOM_JOBS = {"bots": bots.fill, "even_out": seating.even_out}


@game_master_page
def console(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if workshop.play_ended_at:
        return redirect("report" if workshop.ended_at else "debrief", member.organisation.slug, workshop.pk)
    join_address.keep_current(workshop, request)
    context = {"unreachable": addresses.is_loopback(workshop.address), "safeguarding": safeguarding_contact(workshop)}
    return render(request, "sessions/console/page.html", context | _room(workshop))


@game_master_page
def console_tables(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    join_address.follow(workshop, request)
    if request.GET.get("address", workshop.address) != workshop.address:
        return HttpResponseClientRefresh()  # its QR code is outside this part
    room = _room(workshop)
    if request.GET.get("seen") == room["seen"]:
        return HttpResponse(status=204)  # htmx then leaves the page alone
    return render(request, "sessions/console/tables.html", room)


@game_master_page
def signs(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    join_address.keep_current(workshop, request)
    return render(request, "sessions/console/signs.html", {"workshop": workshop})


@game_master_page
@require_POST
def control_table(request: HttpRequest, member: Member, table_id: UUID) -> HttpResponse:
    table = get_object_or_404(Table, workshop__organisation=member.organisation, pk=table_id)
    try:
        controls.apply_control(table, _control_form(request).order)
    except Refusal as refusal:
        messages.error(request, f"{table}: {refusal.detail}")
        return redirect("console", member.organisation.slug, table.workshop_id)
    return to_table(member, table)


@game_master_page
@require_POST
def control_room(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    try:
        if job := ROOM_JOBS.get(request.POST.get("control", "")):
            job(workshop)
        elif (form := _control_form(request)).order.control not in controls.FOR_ALL:
            raise BadRequest
        elif (number := form.cleaned_data["table"]) is not None:
            controls.apply_control(get_object_or_404(workshop.tables, number=number), form.order)
        else:
            for failure in controls.apply_to_all(workshop, form.order):
                messages.warning(request, failure)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("console", member.organisation.slug, workshop.pk)


@game_master_page
@require_POST
def end_workshop(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    return end_and_report(request, member, get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id))


def end_and_report(request: HttpRequest, member: Member, workshop: Workshop) -> HttpResponse:
    ending.end_workshop(workshop, by=member)
    messages.success(request, _("The workshop has ended, and its players' names are erased."))
    return redirect("report", member.organisation.slug, workshop.pk)


def to_table(member: Member, table: Table) -> HttpResponse:
    response = redirect("console", member.organisation.slug, table.workshop_id)
    if table.number > 1:
        response["Location"] += f"#table-{table.number}"
    return response


def _control_form(request: HttpRequest) -> ControlForm:
    form = ControlForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return form


def _room(workshop: Workshop) -> dict[str, Any]:
    tables = overview.of_room(workshop)
    readable = [entry for entry in tables if entry["view"]]
    lobbies = [entry["view"] for entry in readable if entry["view"]["phase"] == "lobby" and entry["seats"]]
    room = {
        "tables": tables,
        "can_start": any(not view["too_few_seats"] for view in lobbies),
        "is_uneven": len(lobbies) > 1 and any(view["too_few_seats"] for view in lobbies),
        "is_playing": any(entry["view"]["phase"] not in {"lobby", "over"} for entry in readable),
        "is_paused": any(entry["view"]["paused"] for entry in readable),
        "is_locked": all(entry["table"].locked for entry in readable),
        "status": workshop.status,
        "notes_waiting": workshop.notes.filter(status=NoteStatus.WAITING).count(),
        "has_written_cards": workshop.has_written_cards,
        "removed": list(Player.objects.filter(table__workshop=workshop, removed=True).values("id", "name")),
    }
    return room | {"workshop": workshop, "seen": hashlib.sha256(repr(room).encode()).hexdigest()[:16]}
