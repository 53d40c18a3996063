"""One clause: correcting it, starting a card from it, and giving its new words to the cards that cite it."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import game_master_page
from accounts.models import Member
from decks.cards.kinds import KINDS
from decks.cards.schema import defaults_of
from decks.models import Card, Clause
from decks.policies import citing, correcting
from decks.policies.coverage import Coverage
from decks.policies.forms import ClauseForm
from decks.studio import cited_clauses, drafts
from decks.views.policies import to_policy


@game_master_page
def edit_clause(request: HttpRequest, member: Member, clause_id: UUID) -> HttpResponse:
    form = None
    if request.method == "POST":
        with transaction.atomic():
            member.organisation.lock()
            clause = _clause(member, clause_id)
            if "delete" in request.POST:
                return _delete(request, member, clause)
            form = ClauseForm(request.POST, clause)
            if form.is_valid():
                try:
                    return _save(request, member, clause)
                except ValidationError as error:
                    form.add_error("text", error)
    clause = _clause(member, clause_id)
    context = {
        "clause": clause,
        "form": form or ClauseForm(None, clause),
        "following": correcting.following(clause),
        "cards": Coverage(member.organisation).of(clause).cards,
    }
    return render(request, "decks/policies/clause.html", context)


@game_master_page
@require_POST
@transaction.atomic
def start_card(request: HttpRequest, member: Member) -> HttpResponse:
    ours = member.organisation
    clause = next((each for each in citing.citations(ours) if each["id"] == request.POST.get("clause")), None)
    if clause is None:
        messages.error(request, _("This clause has been deleted. Choose another."))
        return redirect("policies", ours.slug)
    deck = next((each for each in ours.decks.all() if str(each.pk) == request.POST.get("deck")), None)
    deck = deck or ours.decks.create(title=clause["policy"], language=get_language())
    card_type = KINDS[deck.kind].card_types[0].name
    try:
        card = drafts.add_card(deck, {"type": card_type, **defaults_of(card_type), "clause": clause}, may_wait=True)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("policies", ours.slug)
    return redirect("card", ours.slug, card.pk)


@game_master_page
@require_POST
def take_new_words(request: HttpRequest, member: Member) -> HttpResponse:
    clauses, tickets = citing.Clauses(member.organisation), set(request.POST.getlist("ticket"))
    cards = Card.objects.filter(deck__organisation=member.organisation, content__has_key="clause")
    outdated = filter(None, (cited_clauses.outdated(card, clauses) for card in cards.select_related("deck")))
    if found := [each for each in outdated if each.ticket in tickets]:
        cited_clauses.take_new_words(found)
        done = ngettext(
            "%(n)d card is up to date. Publish its deck to play the new words.",
            "%(n)d cards are up to date. Publish their decks to play the new words.",
            len(found),
        )
        messages.success(request, done % {"n": len(found)})
    else:
        messages.warning(request, _("The card or its clause has changed since you opened the page. Check it again."))
    card = next((each for each in cards if str(each.pk) == request.POST.get("card")), None)
    slug = member.organisation.slug
    return redirect("card", slug, card.pk) if card else redirect("policies", slug)


def _clause(member: Member, clause_id: UUID) -> Clause:
    return get_object_or_404(
        Clause.objects.select_related("policy"), policy__organisation=member.organisation, uid=clause_id
    )


def _save(request: HttpRequest, member: Member, clause: Clause) -> HttpResponse:
    """`clause` holds what was typed."""
    if "split" in request.POST:
        correcting.split(clause, request.POST.get("rest", ""))
    elif "join" in request.POST:
        other = correcting.following(clause)
        if other is None or str(other.uid) != request.POST["join"]:
            raise ValidationError(_("The next clause is no longer the one that this page showed. Check it again."))
        correcting.join(clause, other)
    else:
        clause.save()
    found = Coverage(member.organisation)
    if any(cited_clauses.outdated(card, found.clauses) for card in found.of(clause).cards):
        messages.success(request, _("The clause is saved. Now check the cards that cite it."))
        return redirect("policies", member.organisation.slug)
    return to_policy(member, clause.policy, clause)


def _delete(request: HttpRequest, member: Member, clause: Clause) -> HttpResponse:
    following, has_cards = correcting.following(clause), bool(Coverage(member.organisation).of(clause).cards)
    correcting.drop(clause)
    if has_cards:
        messages.success(request, _("The clause is deleted. Now check the cards that cite it."))
        return redirect("policies", member.organisation.slug)
    return to_policy(member, clause.policy, following)
