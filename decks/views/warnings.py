"""The warnings on a deck's page and in its review: who may be identified, and what a person has yet to read."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import game_master_page
from accounts.models import Member
from decks.models import Card, Deck
from decks.studio import drafts, editing
from decks.studio.editing import Part
from decks.studio.identifying import in_decks
from decks.studio.identifying.in_cards import Checker, should_be_sensitive


def warnings_of(member: Member, deck: Deck, cards: list[Card]) -> dict[str, Any]:
    """The sensitive mark is proposed only until the card has been published without it."""
    proposed = [card for card in cards if should_be_sensitive(card.content)]
    latest = deck.versions.last() if proposed else None
    published = {card["text"] for card in latest.document["cards"]} if latest else set()
    return {
        "identifying": in_decks.sightings_in_deck(deck, cards, Checker.of(member, deck.language)),
        "maybe_sensitive": [card for card in proposed if card.content.get("text") not in published],
    }


@game_master_page
@require_POST
def settle_in_deck(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck = get_object_or_404(member.organisation.decks, pk=deck_id)
    checker = Checker.of(member, deck.language)  # slow, so it comes before the write lock
    try:
        with transaction.atomic():
            drafts.lock(deck)
            in_decks.replace_in_details(deck, request.POST.get("replace", ""), checker)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return _back(request, member, deck)


@game_master_page
@require_POST
def settle_in_card(request: HttpRequest, member: Member, card_id: UUID) -> HttpResponse:
    decks = member.organisation.decks
    deck = decks.filter(cards=card_id).first() or get_object_or_404(decks, deleted_cards=card_id)
    checker = Checker.of(member, deck.language) if "replace" in request.POST else None  # before the write lock
    try:
        with transaction.atomic():
            drafts.lock(deck)
            _settle(request, checker, deck.cards.filter(pk=card_id).first())
    except ValidationError as error:
        messages.warning(request, error.messages[0])
    response = _back(request, member, deck)
    if "accept" in request.POST:
        page = request.POST.get("page", "")
        response["Location"] += f"?page={page if page.isascii() and page.isdecimal() else 1}#card-{card_id}"
    return response


def _settle(request: HttpRequest, checker: Checker | None, card: Card | None) -> None:
    if card is None:
        raise ValidationError(_("Someone has deleted that card."))
    if checker:
        in_decks.replace_in_card(card, request.POST["replace"], checker)
    elif "sensitive" in request.POST:
        card.content["sensitive"] = True
        card.save(update_fields=["content"])
    elif request.POST.get("accept") == Part().revision(card.content):
        editing.accept(card, Part())
    elif card.content.get("model_written"):
        raise ValidationError(_("That card has changed since you opened the page. Read it again."))


def _back(request: HttpRequest, member: Member, deck: Deck) -> HttpResponse:
    return redirect("publish-deck" if "in_review" in request.POST else "deck", member.organisation.slug, deck.pk)
