"""Drafting and translating with a chat assistant: a request to copy, and its answer pasted back as an import."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from decks.assistant.forms import AssistantForm, DraftingForm, TranslatingForm
from decks.cards.by_type.scenario import ScenarioForm
from decks.cards.schema import LANGUAGE_CODE
from decks.importing import plans, saving
from decks.models import Deck
from decks.views.decks import own_deck, to_deck


@game_master_page
def draft(request: HtmxRequest, member: Member) -> HttpResponse:
    """`?deck=` is the deck to draft in, and each `?clause=` is ticked. With no deck, saving makes one."""
    deck = _deck_to_draft_in(member, request.GET.get("deck"))
    form = DraftingForm(request.POST or None, member, deck, request.GET.getlist("clause"))
    if _saved(request, member, form):
        return to_deck(member, deck)
    return render(request, "decks/assistant/draft.html", _previewed(form))


@game_master_page
def translate(request: HtmxRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck, language, part = own_deck(member, deck_id), request.GET.get("language", ""), request.GET.get("part", "1")
    if language and (language == deck.language or not LANGUAGE_CODE.match(language)):
        raise Http404
    number = max(int(part), 1) if part.isdecimal() and len(part) < 6 else 1
    form = TranslatingForm(request.POST or None, member, deck, language, number)
    if _saved(request, member, form):
        return redirect(request.get_full_path())  # it now asks for the next cards
    return render(request, "decks/assistant/translate.html", _previewed(form))


def _deck_to_draft_in(member: Member, deck_id: str | None) -> Deck:
    if not deck_id:
        title = _("Drafted with an assistant")
        return Deck(organisation=member.organisation, title=title, kind=ScenarioForm.kind, language=get_language())
    try:
        return get_object_or_404(member.organisation.decks, kind=ScenarioForm.kind, pk=deck_id)
    except ValidationError:
        raise Http404 from None


def _previewed(form: AssistantForm) -> dict[str, Any]:
    plan = _plan(form)
    return {"form": form, "deck": form.deck, "plan": plan, "shown": plan and _shown(plan, form)}


def _plan(form: AssistantForm) -> plans.Plan | None:
    reading = form.is_valid() and form.reading
    return plans.plan(reading, form.deck, keep_faulty=form.keeps_faulty_cards) if reading else None


def _shown(plan: plans.Plan, form: AssistantForm) -> str:
    """Stands for the answer and for all that it would replace, so that neither is saved unseen."""
    return plans.fingerprint(plan.basis, form.cleaned_data["answer"].split())


def _saved(request: HtmxRequest, member: Member, form: AssistantForm) -> bool:
    if "save" not in request.POST or not (plan := _plan(form)) or not form.reading:
        return False
    try:
        if form.cleaned_data["basis"] != _shown(plan, form):
            raise ValidationError(_("Nothing was saved, because the answer or the deck has changed. Check it again."))
        done, plan = saving.carry_out(
            form.reading,
            form.deck,
            keep_faulty=form.keeps_faulty_cards,
            basis=plan.basis,
            file_name=_("An assistant’s answer"),
        )
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return False
    if done is None:
        return False
    count = plan.counts["new"] + plan.counts["updated"]
    summary = ngettext(
        "%(n)d card is saved in the draft. It is marked until you edit or accept it.",
        "%(n)d cards are saved in the draft. Each is marked until you edit or accept it.",
        count,
    )
    address = reverse("past-import", args=[member.organisation.slug, form.deck.pk, done.pk])
    link = _("See the changes, or undo them")
    messages.success(request, format_html('{} <a href="{}">{}</a>', summary % {"n": count}, address, link))
    return True
