"""The list of workshops, and the page that changes one, runs it again or deletes it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import game_master_page, member_page
from accounts.models import Member
from sessions.models import Workshop
from sessions.refusals import Refusal
from sessions.set_up import changes
from sessions.set_up.change_forms import RunAgainForm, SettingsForm


@member_page()
def workshop_list(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "sessions/workshops.html", {"workshops": Workshop.objects.listed_for(member)})


@game_master_page
def settings(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    runs_again = "again" in request.POST
    form = SettingsForm(None if runs_again else request.POST or None, workshop)
    again = RunAgainForm(request.POST if runs_again else None, workshop)
    try:
        if again.is_valid():
            return redirect("console", member.organisation.slug, again.save().pk)
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved."))
            return redirect("workshop-settings", member.organisation.slug, workshop.pk)
    except Refusal as refusal:
        (again if runs_again else form).add_error(None, refusal.detail)
    context = {"workshop": workshop, "form": form, "again": again, "can_be_deleted": changes.can_be_deleted(workshop)}
    return render(request, "sessions/set_up/settings.html", context)


@game_master_page
@require_POST
def delete(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    try:
        changes.delete(workshop, by=member)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("workshop-settings", member.organisation.slug, workshop_id)
    messages.success(request, _("“%(title)s” is deleted.") % {"title": workshop.title})
    return redirect("workshops", member.organisation.slug)
