"""Importing a file, seeing what an import did, and undoing it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from accounts.write_lock import transactions
from decks.cards.kinds import KINDS, kinds_in_sheets
from decks.formats.reading import Reading
from decks.importing import matching, plans, saving, undoing
from decks.importing.form import ImportForm
from decks.models import Deck, DeckImport
from decks.views.incidents import to_queue
from decks.views.policies import read_source


@game_master_page
def import_deck(request: HtmxRequest, member: Member) -> HttpResponse:
    if "as_policy" in request.POST:
        return read_source(request, member)
    initial = {"deck": request.GET.get("deck")}
    form = ImportForm(member.organisation, request.POST or None, request.FILES or None, initial=initial, member=member)
    context: dict[str, Any] = {"form": form, "kinds": kinds_in_sheets()}
    is_valid = form.is_valid()
    if is_valid and form.log and not form.reading and "save" in request.POST and form.was_previewed:
        response = to_queue(member, form.log, form.cleaned_data["deck"])
        return HttpResponseClientRedirect(response["Location"]) if request.htmx else response
    if is_valid and (reading := form.reading):
        if "save" in request.POST and form.was_previewed:
            try:
                with transactions.late(f"imports of {member.organisation_id}"):
                    response = redirect("deck", member.organisation.slug, _save(request, member, form, reading).pk)
                return HttpResponseClientRedirect(response["Location"]) if request.htmx else response
            except ValidationError as refusal:
                context["stale"] = refusal.message if refusal.code == "stale" else ""  # the preview names any other
        plan = plans.plan(reading, form.target(reading), keep_faulty=form.cleaned_data["keep_faulty"])
        context |= {
            "plan": plan,
            "kind": KINDS[reading.deck["kind"]].label,
            "details": plans.detail_changes(plan.details),
            "home_deck": None if form.cleaned_data["deck"] else matching.home_deck(reading, member.organisation),
        }
    return render(request, "decks/files/preview.html" if request.htmx else "decks/files/import.html", context)


@game_master_page
def past_import(request: HttpRequest, member: Member, deck_id: UUID, import_id: UUID) -> HttpResponse:
    of_deck = DeckImport.objects.select_related("deck").filter(deck__organisation=member.organisation, deck=deck_id)
    done = get_object_or_404(of_deck, pk=import_id)
    if request.method == "POST":
        return _undo(request, member, done)
    aftermath = undoing.Aftermath(done, done.deck.cards.all())
    context = {
        "deck": done.deck,
        "done": done,
        "aftermath": aftermath,
        "details": plans.detail_changes(done.details),
        "edited_details": plans.detail_changes(aftermath.edited_details),
    }
    return render(request, "decks/files/past_import.html", context)


def _save(request: HttpRequest, member: Member, form: ImportForm, reading: Reading) -> Deck:
    deck, asked = form.target(reading), form.cleaned_data
    if not asked["deck"] and (twin := saving.made_before(reading, deck, keep_faulty=asked["keep_faulty"])):
        messages.info(request, _("These cards were already imported as this deck, so no second deck was made."))
        return twin
    done, plan = saving.carry_out(
        reading,
        deck,
        keep_faulty=asked["keep_faulty"],
        keep_details=asked["keep_details"],
        basis=asked["basis"],
        file_name=form.file_name,
    )
    if done is None:
        messages.info(request, _("The import found nothing to change in this deck."))
        return deck
    summary = _("Imported into the draft: %(new)d new, %(updated)d updated, %(left_out)d left out.") % plan.counts
    address = reverse("past-import", args=[member.organisation.slug, deck.pk, done.pk])
    link = _("See the changes, or undo them")
    messages.success(request, format_html('{} <a href="{}">{}</a>', summary, address, link))
    return deck


def _undo(request: HttpRequest, member: Member, done: DeckImport) -> HttpResponse:
    was_archived = done.deck.archived
    try:
        has_left_edits = undoing.undo(done, request.POST.get("later_edits", ""))
    except ValidationError as refusal:
        messages.info(request, refusal.message)
        return redirect(request.path)
    if has_left_edits:
        messages.success(request, _("The import is undone. What was edited after it stays as it is."))
    elif done.deck.archived and not was_archived:
        messages.success(request, _("The import is undone. The deck that it made is empty, and has been archived."))
        return redirect("decks", member.organisation.slug)
    else:
        messages.success(request, _("The import is undone."))
    return redirect("deck", member.organisation.slug, done.deck_id)
