"""What players write outside the live page, and the game master's review of their cards."""

from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from decks.studio.card_forms import CARD_FORMS
from decks.studio.identifying.in_cards import Checker
from sessions.models import Evaluation, Workshop
from sessions.people.shared_phones import holder_mark
from sessions.refusals import Refusal
from sessions.room import granting, written_cards
from sessions.room.forms import KeepCardForm
from sessions.views.joining import player_of, players_of, posted_number


@never_cache
def write(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    pile = player.table.workshop.rules.writable_pile if player else None
    if player is None or pile is None:
        return redirect("phone")
    if request.method == "GET" and "added" in request.GET:
        return render(request, "sessions/written_cards/on_the_pile.html", {"workshop": player.table.workshop})
    form = CARD_FORMS[pile](request.POST or None, {})
    form.ask_only_what_is_needed()
    if form.is_valid():
        try:
            written_cards.write(player, form.card)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            return redirect(reverse("write-card", query={"added": 1}))
    players = players_of(request)
    context = {
        "workshop": player.table.workshop,
        "form": form,
        "holder": holder_mark(players),
        "is_shared": len(players) > 1,
    }
    return render(request, "sessions/written_cards/write.html", context)


@require_POST
def write_note(request: HtmxRequest) -> HttpResponse:
    """During the debrief, when the phones have left their tables' pages."""
    card = posted_number(request, "card")  # of a note that was begun during play
    return _send(request, {"id": "debrief", "ask": "note", "card": card}, then="noteSaved")


@require_POST
def write_evaluation(request: HtmxRequest) -> HttpResponse:
    marks = {name: posted_number(request, name) for name in Evaluation.MARKS}
    ask = {"id": request.POST.get("once") or "debrief", "ask": "evaluate", "refuse_second": True}
    return _send(request, ask | marks, then="evaluationSaved")


def _send(request: HtmxRequest, ask: Mapping[str, object], then: str) -> HttpResponse:
    player = player_of(request)
    if player is None:
        return redirect("join")
    try:
        granting.ask(player.device, {**request.POST.dict(), **ask})
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        events = {}
    else:
        messages.success(request, _("Thank you. The game master has it."))
        events = {"HX-Trigger": then}
    if not request.htmx:
        return redirect("debrief-phone")
    return HttpResponse(render_to_string("messages.html", request=request), headers=events)


@game_master_page
def review(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    cards = workshop.cards.filter(written_at__isnull=False)
    decks = member.organisation.decks.filter(kind=workshop.rules.writable_pile or "")
    form = KeepCardForm(request.POST or None, cards.filter(kept=False), decks)
    if not form.is_valid():
        return render(
            request, "sessions/written_cards/review.html", {"workshop": workshop, "cards": cards, "decks": decks}
        )
    try:
        if "erase" in request.POST:
            written_cards.erase(form.cleaned_data["card"], by=member)
            messages.success(request, _("The card is erased."))
        else:
            deck = written_cards.keep(
                **form.cleaned_data, checker=Checker.of(member), replace=request.POST.getlist("replace")
            )
            messages.success(request, _("The card is kept in “%(title)s”.") % {"title": deck.title})
            if form.cleaned_data["deck"] is None and not deck.versions.exists():
                messages.warning(request, _("That deck is not published, since the card may identify someone."))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("written-cards", member.organisation.slug, workshop.pk)
