"""The game master's page: the link, how many have finished, and the last day."""

from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRefresh

from accounts import addresses
from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from decks.cards import translations
from sessions.console import needs
from sessions.live.following import subjects
from sessions.live.following.tickets import Ticket
from sessions.models import Workshop
from sessions.own_pace import closing, runs
from sessions.refusals import Refusal
from sessions.room import ending
from sessions.set_up import join_address

TURNOUT = "sessions/own_pace/turnout.html"


class LastDayForm(forms.Form):
    closes = forms.DateField(label=gettext_lazy("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


@game_master_page
def page(request: HtmxRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if workshop.closes is None:
        return redirect("console", member.organisation.slug, workshop.pk)
    closing.end_if_due(workshop)
    hand = runs.dealt(workshop)
    context: dict[str, Any] = {"workshop": workshop, "needs": needs.of_link(workshop, hand), **runs.turnout(workshop)}
    context["seen"] = subjects.revision_of([context[name] for name in ("needs", "started", "finished")])
    ticket = Ticket.issue(subjects.of_workshop(workshop))  # the turnout waits until it runs out, so it tells no times
    if request.htmx:
        return HttpResponseClientRefresh() if workshop.ended_at else ticket.render_if_changed(request, TURNOUT, context)
    if "close" in request.POST:
        ending.end_workshop(workshop, by=member)
        return redirect(request.path)
    form = LastDayForm(request.POST or None, initial={"closes": workshop.closes})
    if form.is_valid() and _changed_last_day(request, workshop, form):
        return redirect(request.path)
    if not workshop.ended_at:
        join_address.keep_current(workshop, request)
    context |= {"form": form, "reach": _reach(workshop), "own_answers": workshop.minimum_group - 1}
    context["cards"] = [translations.for_player(card.content, card.language) for card in hand]
    return ticket.render(request, "sessions/own_pace/sharing.html", context)


def _changed_last_day(request: HttpRequest, workshop: Workshop, form: LastDayForm) -> bool:
    try:
        closing.change_last_day(workshop, form.cleaned_data["closes"])
    except Refusal as refusal:
        if not workshop.ended_at:
            form.add_error("closes", refusal.detail)
            return False
        messages.error(request, refusal.detail)
    else:
        messages.success(request, _("Saved."))
    return True


def _reach(workshop: Workshop) -> str:
    if addresses.is_loopback(workshop.address):
        return "this computer"
    return "anywhere" if settings.PUBLIC_URL else "this network"
