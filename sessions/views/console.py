"""The game master's pages."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from sessions.console import checklist, glance
from sessions.console.stages import Stage, agenda_of
from sessions.live.following import subjects
from sessions.live.following.tickets import Ticket
from sessions.models import Mode, Table, Workshop
from sessions.people import seating
from sessions.refusals import Refusal
from sessions.room import bots, controls, ending
from sessions.room.forms import ControlForm
from sessions.screens.by_table import fetch_tables
from sessions.set_up import join_address

ROOM_JOBS = {"bots": bots.fill, "even_out": seating.even_out}
MOMENT = "%Y%m%d%H%M%S"  # two of them compare as text


class Look:
    """The revision of a console, or of one table's page. Only `room` reads a game."""

    def __init__(self, workshop: Workshop, table: Table | None = None) -> None:
        of_tables = subjects.of_table(table) if table else subjects.ROOM.read(workshop.pk)
        self.workshop, self.ticket = workshop, Ticket.issue(subjects.of_workshop(workshop) | of_tables)
        fetch_tables(workshop)
        self.around = glance.surroundings_of(workshop)
        self.revision = subjects.revision_of([self.ticket.revisions, self.around])

    def was_seen(self, request: HttpRequest) -> bool:
        """A page sends back its revision, and the moment at which its minutes are no longer right."""
        revision, _dash, until = request.GET.get("seen", "").partition("-")
        return revision == self.revision and timezone.now().strftime(MOMENT) < until

    def room(self) -> dict[str, Any]:
        room = glance.of_room(self.workshop, self.around)
        seen = f"{self.revision}-{room['next_minute']:{MOMENT}}"
        return room | {"workshop": self.workshop, "ticket": self.ticket, "seen": seen}


@game_master_page
def console(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = _workshop(member, workshop_id)
    if workshop.mode == Mode.SELF_PACED and not workshop.received_from:
        return redirect("own-pace-console", member.organisation.slug, workshop.pk)
    if workshop.play_ended_at:
        return redirect("report" if workshop.ended_at else "debrief", member.organisation.slug, workshop.pk)
    if workshop.mode == Mode.PAPER:
        return redirect("paper", member.organisation.slug, workshop.pk)
    join_address.keep_current(workshop, request)
    room = Look(workshop).room()
    if room["stage"] == Stage.PREPARE:
        return _checklist_page(request, workshop, room)
    return render(request, "sessions/console/page.html", room)


@game_master_page
def console_tables(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = _workshop(member, workshop_id)
    join_address.follow(workshop, request)
    look = Look(workshop)
    of_the_page = {"stage": look.around.stage, "address": workshop.address}
    if any(request.GET.get(name, now) != now for name, now in of_the_page.items()):
        return HttpResponseClientRefresh()
    if look.was_seen(request):
        return look.ticket.unchanged()
    return look.ticket.render(request, "sessions/console/tables.html", look.room() | {"is_poll": True})


@game_master_page
def prepare(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    """The checklist and the agenda, which can be read again until the debrief."""
    workshop = _workshop(member, workshop_id)
    if not workshop.has_tables:
        return redirect("console", member.organisation.slug, workshop.pk)
    if request.method == "POST":
        checklist.tick(workshop, request.POST.getlist("ticked"))
        if "ready" not in request.POST:
            return HttpResponse(status=204)
        checklist.finish(workshop)
    elif not workshop.play_ended_at:
        return _checklist_page(request, workshop, Look(workshop).room())
    return redirect("console", member.organisation.slug, workshop.pk)


@game_master_page
def table_page(request: HtmxRequest, member: Member, table_id: UUID) -> HttpResponse:
    table = _table(member, table_id)
    if table.workshop.play_ended_at:
        leave = HttpResponseClientRedirect if request.htmx else HttpResponseRedirect
        return leave(reverse("console", args=[member.organisation.slug, table.workshop_id]))
    look = Look(_workshop(member, table.workshop_id), table)
    if request.htmx and look.was_seen(request):
        return look.ticket.unchanged()
    room = look.room()
    room["entry"] = next(entry for entry in room["tables"] if entry["table"] == table)
    if request.htmx:
        return look.ticket.render(request, "sessions/console/table.html", room)
    return render(request, "sessions/console/table_page.html", room)


@game_master_page
def signs(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    join_address.keep_current(workshop, request)
    return render(request, "sessions/console/signs.html", {"workshop": workshop})


@game_master_page
@require_POST
def control_table(request: HttpRequest, member: Member, table_id: UUID) -> HttpResponse:
    table, order = _table(member, table_id), _control_form(request).order
    try:
        controls.apply_control(table, order)
    except Refusal as refusal:
        messages.error(request, f"{table}: {refusal.detail}")
    else:
        if order.control == controls.START:
            return redirect("console", member.organisation.slug, table.workshop_id)
    return to_table(member, table)


@game_master_page
@require_POST
def control_room(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    try:
        if job := ROOM_JOBS.get(request.POST.get("control", "")):
            job(workshop)
        elif (number := (form := _control_form(request)).cleaned_data["table"]) is not None:
            controls.apply_control(get_object_or_404(workshop.tables, number=number), form.order)
        elif form.order.control not in controls.FOR_ALL:
            raise BadRequest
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
    erased = _("The workshop has ended, and its players' names are erased.")
    messages.success(request, erased if workshop.has_tables else _("This workshop has ended."))
    return redirect("report", member.organisation.slug, workshop.pk)


def to_table(member: Member, table: Table) -> HttpResponse:
    return redirect("console-table", member.organisation.slug, table.pk)


def _workshop(member: Member, workshop_id: UUID) -> Workshop:
    return get_object_or_404(Workshop.objects.open_to(member).select_related("organisation"), pk=workshop_id)


def _table(member: Member, table_id: UUID) -> Table:
    return get_object_or_404(Table, workshop__in=Workshop.objects.open_to(member), pk=table_id)


def _control_form(request: HttpRequest) -> ControlForm:
    form = ControlForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return form


def _checklist_page(request: HttpRequest, workshop: Workshop, room: dict[str, Any]) -> HttpResponse:
    context = {"checklist": checklist.items_of(workshop), "agenda": agenda_of(workshop)}
    return render(request, "sessions/console/prepare.html", room | context)
