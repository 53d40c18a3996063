"""Writing one card, or one of its translations. Each pause in the typing posts the form."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import game_master_page
from accounts.directory.lookup import Directory
from accounts.models import Member
from accounts.write_lock import transactions
from decks.cards.languages import language_names
from decks.cards.model_marks import is_marked, model_translated
from decks.cards.schema import LANGUAGE_CODE, defaults_of
from decks.cards.wording import theme_tag
from decks.models import Card, Deck, DeletedCard
from decks.policies import citing
from decks.studio import card_pictures, changes, checks, cited_clauses, drafts
from decks.studio.card_forms import CARD_FORMS
from decks.studio.card_pictures import PictureForm
from decks.studio.editing import Part
from decks.studio.open_card import OpenCard
from decks.views.decks import card_types, own_deck, to_deck


@game_master_page
@require_POST
def new_card(request: HttpRequest, member: Member, deck_id: UUID, card_type: str) -> HttpResponse:
    deck = own_deck(member, deck_id)
    if card_type not in card_types(deck):
        raise Http404
    blank = {"type": card_type} | defaults_of(card_type)
    try:
        return _to_card(member, drafts.add_card(deck, blank))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return to_deck(member, deck)


@game_master_page
def edit_card(request: HttpRequest, member: Member, card_id: UUID) -> HttpResponse:
    language = request.GET.get("language") or None
    if language and not LANGUAGE_CODE.match(language):
        raise Http404
    if request.method == "POST":
        return _save_card(request, member, card_id, Part(language))
    card = _card_in(_deck_of(member, card_id), card_id)
    if isinstance(card, DeletedCard):
        return _to_undo(member, card)
    page = OpenCard(card, Part(language), citing.citations(member.organisation)).page()
    context = {"form": page.form, "revision": page.revision, "picture_form": PictureForm()}
    return render(
        request, "decks/studio/page.html", context | _state(member, card, language) | _frame(member, card, language)
    )


@game_master_page
@require_POST
def change_picture(request: HttpRequest, member: Member, card_id: UUID) -> HttpResponse:
    _deck_of(member, card_id)
    form = PictureForm(request.POST, request.FILES)
    form.full_clean()  # redrawing a picture is slow, so it comes before the lock
    return _change_picture(request, member, card_id, form)


@transaction.atomic
def _change_picture(request: HttpRequest, member: Member, card_id: UUID, form: PictureForm) -> HttpResponse:
    card = _locked_card(member, card_id)
    if isinstance(card, DeletedCard):
        return _to_undo(member, card)
    if "remove" in request.POST:
        card_pictures.remove(card, member.organisation_id)
        messages.success(request, _("The picture is removed."))
        return _to_card(member, card)
    try:
        if form.is_valid():
            card_pictures.put(card, member.organisation_id, form.cleaned_data["picture"])
            return _to_card(member, card, "#id_picture_description")
    except ValidationError as error:
        form.add_error("picture", error)
    # The page saves its card to its own address, so it cannot be shown at this one.
    messages.error(request, _("The picture was not saved. %(cause)s") % {"cause": form.errors["picture"][0]})
    return _to_card(member, card)


@game_master_page
@require_POST
@transaction.atomic
def arrange_card(request: HttpRequest, member: Member, card_id: UUID) -> HttpResponse:
    card = _locked_card(member, card_id)
    if isinstance(card, DeletedCard):
        return _to_undo(member, card)
    if "delete" in request.POST:
        return _to_undo(member, drafts.delete(card))
    try:
        if "duplicate" in request.POST:
            card = drafts.duplicate(card)
            messages.success(request, _("This is the copy."))
        elif request.POST.get("order") in {None, drafts.order_of(card.deck.cards.only("deck"))}:
            drafts.move(card, int(request.POST.get("place", "")))
        else:
            messages.warning(
                request, _("The list of cards has changed since you opened the page. Move the card again.")
            )
    except ValidationError as error:
        messages.error(request, error.messages[0])
    except (ValueError, OverflowError):
        raise BadRequest from None
    return _to_card(member, card)


@game_master_page
@require_POST
@transaction.atomic
def restore_card(request: HttpRequest, member: Member, deleted_id: UUID) -> HttpResponse:
    card = _locked_card(member, deleted_id)
    if isinstance(card, Card):
        messages.info(request, _("This card is already back in the deck."))
        return _to_card(member, card)
    try:
        return _to_card(member, drafts.restore(card))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return to_deck(member, card.deck)


def _save_card(request: HttpRequest, member: Member, card_id: UUID, part: Part) -> HttpResponse:
    """Typing into a card that someone has just deleted brings it back."""
    citations = citing.citations(member.organisation)
    with transaction.atomic():
        found = _locked_card(member, card_id)
        try:
            card = drafts.restore(found) if isinstance(found, DeletedCard) else found
            saved = OpenCard(card, part, citations).save(request.POST)
        except ValidationError as error:
            return render(request, "decks/studio/refused.html", {"causes": error.messages})
    transactions.let_go()  # the checks for the answer read the whole directory
    context = {"saved": saved, "revision": saved.revision, "was_deleted": card is not found}
    return render(request, "decks/studio/saved.html", context | _state(member, card, part.language))


def _deck_of(member: Member, card_id: UUID) -> Deck:
    """One query finds it, even while the card is on its way into the bin or out of it."""
    cards, deleted = (model.objects.filter(pk=card_id).values("deck") for model in (Card, DeletedCard))
    return get_object_or_404(member.organisation.decks, Q(pk__in=cards) | Q(pk__in=deleted))


def _card_in(deck: Deck, card_id: UUID) -> Card | DeletedCard:
    return deck.cards.filter(pk=card_id).first() or get_object_or_404(deck.deleted_cards, pk=card_id)


def _locked_card(member: Member, card_id: UUID) -> Card | DeletedCard:
    deck = _deck_of(member, card_id)
    drafts.lock(deck)
    return _card_in(deck, card_id)


def _state(member: Member, card: Card, language: str | None) -> dict[str, Any]:
    """What each save redraws."""
    directory = Directory(member.organisation_id, within=member.site_names)
    translations = card.content.get("translations", {})
    translated = translations.get(language, {})
    shown = card.content | {name: value for name, value in translated.items() if name in card.content}
    names = language_names(card.deck.language, *translations, language or card.deck.language)
    clauses = citing.Clauses(member.organisation)
    return {
        "likeliest": clauses.suggested_for(card.content) if clauses.all and not language else None,
        "outdated_clause": cited_clauses.outdated(card, clauses),
        "card": card,
        "deck": card.deck,
        "language": language,
        "original_language": names.pop(card.deck.language),
        "languages": names,
        "translated": translations,
        "edited": Part(language).of(card.content),
        "is_original": not language,
        "is_models": is_marked(card.content, language),
        "model_translated": model_translated(card.content),
        "since_translated": changes.since_translated(card, language) if language else [],
        "preview": shown | directory.contact_of(card.content),
        "flags": [*checks.card_flags(card.deck.kind, card, directory), *cited_clauses.lost([card], clauses)],
    }


def _frame(member: Member, card: Card, language: str | None) -> dict[str, Any]:
    cards = list(card.deck.cards.all())
    unread = [other for other in cards if other != card and is_marked(other.content, language)]
    return {
        "cards": cards,
        "next_unread": min(unread, key=lambda other: other.position < card.position, default=None),
        "order": drafts.order_of(cards),
        "place": next((place for place, other in enumerate(cards, 1) if other == card), 0),
        "heading": CARD_FORMS[card.content["type"]].heading,
        "card_types": card_types(card.deck),
        "themes": sorted({theme_tag(other.content.get("tags")) for other in cards} - {""}),
        "roles": member.organisation.roles.all(),
    }


def _to_card(member: Member, card: Card, anchor: str = "") -> HttpResponse:
    return redirect(reverse("card", args=[member.organisation.slug, card.pk]) + anchor)


def _to_undo(member: Member, deleted: DeletedCard) -> HttpResponse:
    response = to_deck(member, deleted.deck)
    response["Location"] += f"?deleted={deleted.pk}"
    return response
