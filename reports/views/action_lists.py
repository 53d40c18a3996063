"""A workshop's actions together."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import game_master_page, member_page
from accounts.credentials import digest
from accounts.models import Member
from reports.actions import completion, lists
from sessions.models import Player, Workshop
from sessions.refusals import Refusal
from sessions.views.joining import DEVICE_COOKIE


@member_page()
@require_safe
def sheet(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    context = {
        "workshop": workshop,
        "listed": lists.of_workshop(workshop),
        "conclusions": workshop.conclusions.all() if workshop.ended_at else [],
    }
    return render(request, "reports/actions/sheet.html", context)


@game_master_page
@require_safe
def left_from_before(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    """A part of the console."""
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    context = {"workshop": workshop, "actions": lists.left_from_before(workshop).open_to(member)}
    return render(request, "reports/actions/left_from_before.html", context)


@game_master_page
@require_POST
def close(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    try:
        completion.close_with_no_actions(workshop)
        messages.success(request, _("The workshop is closed."))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("report", member.organisation.slug, workshop.pk)


@never_cache
@require_safe
def agreed(request: HttpRequest, key: str) -> HttpResponse:
    """For the players. Its link gives no other rights."""
    workshop = get_object_or_404(Workshop, follow_up__players_key=key, ended_at__isnull=False)
    context = {"workshop": workshop, "listed": lists.of_workshop(workshop)}
    with timezone.override(workshop.organisation.time_zone):
        response = render(request, "reports/actions/for_players.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@never_cache
@require_safe
def agreed_for_phone(request: HttpRequest) -> HttpResponse:
    """Sends a phone on to its workshop's link, which `sessions` cannot know."""
    player = Player.objects.filter(device__digest=digest(request.COOKIES.get(DEVICE_COOKIE, "")), removed=False).first()
    return redirect((lists.players_link(player.table.workshop) if player else None) or "phone")
