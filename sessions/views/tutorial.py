"""Trying a game alone: from the set-up page to a seat among bots, and from there to a report."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import game_master_page
from accounts.models import Member
from accounts.once.answers import fingerprint
from sessions import made_up_tables
from sessions.models import Workshop
from sessions.people import devices
from sessions.room import bots
from sessions.views.joining import to_phone


def begin(workshop: Workshop, member: Member) -> HttpResponse:
    """A repeated form gets only the first one's redirect, so the page that it leads to sets the cookie."""
    bots.rehearse_alone(workshop, member.user.name[:40] or _("Guest"), _token(workshop, member))
    return redirect("tutorial", member.organisation.slug, workshop.pk)


@game_master_page
def take_seat(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    token = _token(workshop, member)
    return to_phone(token) if devices.with_token(token) else redirect("console", member.organisation.slug, workshop.pk)


@game_master_page
@require_POST
def finish(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if not workshop.tutorial:
        return redirect("console", member.organisation.slug, workshop.pk)
    made_up_tables.play_and_end(workshop, by=member)
    return redirect("report", member.organisation.slug, workshop.pk)


def _token(workshop: Workshop, member: Member) -> str:
    return fingerprint("tutorial", workshop.pk, member.pk)
