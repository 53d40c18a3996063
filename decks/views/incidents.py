"""Bringing in an incident log, and writing a card for each incident in turn."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import HtmxRequest, game_master_page
from accounts.directory.lookup import Directory
from accounts.models import Member
from decks.incidents import proposals, queue
from decks.incidents.entries import Log
from decks.incidents.forms import IncidentCardForm, LogForm, new_deck
from decks.models import Deck, Incident
from decks.policies.citing import citations, likeliest_clauses
from decks.studio import drafts
from decks.studio.identifying.in_cards import Checker
from decks.studio.identifying.incident_words import IncidentWords
from decks.views.decks import own_deck, to_deck


def to_incident(member: Member, incident: Incident) -> HttpResponse:
    return redirect("incident", member.organisation.slug, incident.deck_id, incident.pk)


def to_queue(member: Member, log: Log, chosen: Deck | None) -> HttpResponse:
    deck = chosen if chosen and chosen.kind == IncidentCardForm.kind else new_deck(member.organisation)
    return to_incident(member, queue.bring_in(log.entries, deck, member))


@game_master_page
def import_incidents(request: HtmxRequest, member: Member) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = LogForm(member.organisation, *sent, initial={"deck": request.GET.get("deck")})
    if form.is_valid() and form.log and not request.htmx:
        return to_queue(member, form.log, form.cleaned_data["deck"])
    template = "decks/incidents/found.html" if request.htmx else "decks/incidents/import.html"
    return render(request, template, {"form": form, "log": form.log})


@game_master_page
def incident_list(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck = own_deck(member, deck_id)
    waiting = deck.incidents.open_to(member)
    if request.method == "POST":
        queue.erase(waiting)
        messages.success(request, _("The incidents are erased. The cards that you wrote stay."))
        return to_deck(member, deck)
    return render(request, "decks/incidents/list.html", {"deck": deck, "waiting": waiting})


@game_master_page
def incident_page(request: HtmxRequest, member: Member, deck_id: UUID, incident_id: UUID) -> HttpResponse:
    deck = own_deck(member, deck_id)
    # A copy of this incident is refused. One of another is warned of, as it is in the studio.
    others = IncidentWords.open_to(member, but=incident_id) if request.method == "POST" else IncidentWords()
    if request.method == "GET" or request.htmx:
        return _incident_page(request, member, deck, incident_id, others)
    with transaction.atomic():
        drafts.lock(deck)
        return _incident_page(request, member, deck, incident_id, others)


def _incident_page(
    request: HtmxRequest, member: Member, deck: Deck, incident_id: UUID, others: IncidentWords
) -> HttpResponse:
    waiting = list(deck.incidents.open_to(member).defer("account", "details"))
    incident = deck.incidents.open_to(member).filter(pk=incident_id).first()
    if incident is None or incident not in waiting:
        return _gone(request, member, deck, incident_id)
    following = queue.after(incident, waiting)
    if "discard" in request.POST and not request.htmx:
        queue.erase(deck.incidents.filter(pk=incident.pk))
        messages.success(request, _("The incident is erased, and has no card."))
        return to_incident(member, following) if following else to_deck(member, deck)

    directory = Directory(member.organisation_id, within=member.site_names)
    form = IncidentCardForm(request.POST or None, incident, {}, citations(member.organisation))
    context = _beside_the_form(member, incident, form, directory, others) if form.is_valid() else {}
    if request.htmx:
        return render(request, "decks/incidents/redrawn.html", context) if context else HttpResponse(status=204)
    if form.is_ready():
        context["must_confirm"] = context["warned"] not in ("", request.POST.get("warned"))
        if not context["must_confirm"] and _save(request, incident, form):
            return to_incident(member, following) if following else _finished(member, deck)

    proposal = proposals.proposal_for(incident, member.organisation, directory)
    if not form.is_bound:
        form = IncidentCardForm(None, incident, proposal.card, form.clauses.values())
        context = {"preview": proposal.card, "likeliest": proposal.clauses}
    context |= {
        "deck": deck,
        "incident": incident,
        "following": following,
        "left": len(waiting),
        "done": incident.out_of - sum(other.expires_at == incident.expires_at for other in waiting),
        "form": form,
        "proposal": proposal,
        "roles": directory.roles.values(),
    }
    return render(request, "decks/incidents/page.html", context)


def _beside_the_form(
    member: Member, incident: Incident, form: IncidentCardForm, directory: Directory, others: IncidentWords
) -> dict[str, Any]:
    """What each pause in the typing redraws."""
    card = form.card
    checker = Checker.of(member, incident.deck.language, others, proposals.names_in(incident, card.get("text", "")))
    sightings = [each for each in checker.sightings(card) if not each.is_in_clause]
    return {
        "has_clauses": bool(form.clauses),
        "likeliest": likeliest_clauses(member.organisation, f"{incident.account} {card.get('text', '')}"),
        "cited": form.cleaned_data.get("clause"),
        "preview": card | directory.contact_of(card),
        "copies": form.copies,
        "deck": incident.deck,
        "checker": checker,
        "warned": " ".join(" ".join(sighting.clue.words for sighting in sightings).split()),
    }


def _save(request: HttpRequest, incident: Incident, form: IncidentCardForm) -> bool:
    try:
        card = queue.make_card(incident, form.card)
    except ValidationError as refusal:
        form.add_error(None, refusal)
        return False
    if card.waits:
        messages.success(request, _("The card is saved, and waits for its options."))
    return True


def _finished(member: Member, deck: Deck) -> HttpResponse:
    if any(card.waits for card in deck.cards.all()):
        return to_deck(member, deck)
    return redirect("publish-deck", member.organisation.slug, deck.pk)


def _gone(request: HtmxRequest, member: Member, deck: Deck, incident_id: UUID) -> HttpResponse:
    """After Back, in a second tab, or after 30 days."""
    if deck.incidents.filter(pk=incident_id, expires_at__gt=timezone.now()).exists():  # it is someone else's
        raise Http404
    if request.htmx:
        return HttpResponse(status=204)
    typed = [
        request.POST.get(name)
        for name in ("text", "option_1", "option_2", "option_3", "option_4", "guidance", "discussion")
    ]
    context = {
        "deck": deck,
        "card": deck.cards.filter(pk=incident_id).first(),
        "following": deck.incidents.open_to(member).only("deck").first(),
        "typed": [] if "discard" in request.POST else list(filter(None, typed)),
    }
    return render(request, "decks/incidents/gone.html", context)
