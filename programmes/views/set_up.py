"""The pages that list, make and change programmes."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_page, programme_lead_page
from accounts.models import Member
from programmes.set_up import lifecycle
from programmes.set_up.forms import NewProgrammeForm, NextRunForm, SettingsForm, SitesForm
from sessions.by_game.catalogue import game_choices
from sessions.models import Programme
from sessions.refusals import Refusal
from sessions.views.set_up import game_asked_for, sent_in


@member_page()
@require_safe
def programme_list(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"programmes": member.organisation.programmes.all(), "today": member.organisation.today()}
    return render(request, "programmes/set_up/list.html", context)


@programme_lead_page
def new_programme(request: HttpRequest, member: Member) -> HttpResponse:
    game, sent = game_asked_for(request), sent_in(request)
    form = NewProgrammeForm(sent, member, game, asked=request.POST or request.GET)
    sites = SitesForm(sent, member, list(member.organisation.sites.all()))
    return _edit(request, member, "new", form, sites, {"game": game, "games": game_choices()})


@programme_lead_page
def settings(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    form = SettingsForm(request.POST or None, programme)
    sites = SitesForm(request.POST or None, member, list(programme.sites.all()))
    context = {"programme": programme, "can_be_deleted": lifecycle.can_be_deleted(programme)}
    return _edit(request, member, "settings", form, sites, context)


@programme_lead_page
def run_again(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    form = NextRunForm(request.POST or None, programme)
    sites = SitesForm(request.POST or None, member, list(programme.sites.all()))
    return _edit(request, member, "again", form, sites, {"programme": programme})


@programme_lead_page
@require_POST
def delete(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    try:
        lifecycle.delete_programme(programme, by=member)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("programme-settings", member.organisation.slug, programme_id)
    messages.success(request, _("“%(title)s” is deleted.") % {"title": programme.title})
    return redirect("programmes", member.organisation.slug)


def to_workshops(member: Member, programme: Programme) -> HttpResponse:
    return redirect("programme-workshops", member.organisation.slug, programme.pk)


def _edit(
    request: HttpRequest,
    member: Member,
    page: str,
    form: NewProgrammeForm | SettingsForm | NextRunForm,
    sites: SitesForm,
    context: dict[str, Any],
) -> HttpResponse:
    if form.is_valid() and sites.is_valid():
        try:
            return to_workshops(member, form.save(sites))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return render(request, f"programmes/set_up/{page}.html", context | {"form": form, "sites": sites})
