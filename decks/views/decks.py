"""The list of decks, and what is done to a deck as a whole."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import game_master_page
from accounts.directory.lookup import Directory
from accounts.models import Member
from accounts.write_lock import transactions
from decks.cards.kinds import KINDS
from decks.models import Card, Clause, Deck, DeckVersion, DeletedCard, Incident, Suggestion
from decks.policies.citing import Clauses
from decks.printing.print_kit import PRINT_KITS
from decks.studio import bin_entries, changes, checks, cited_clauses, drafts, publishing
from decks.studio.deck_forms import DeckForm
from decks.views.warnings import warnings_of

CARDS_ON_A_PAGE = 100
DELETED_ON_A_PAGE = 50
ROLES_LISTED = 2  # more missing roles than this share one line


def own_deck(member: Member, deck_id: UUID) -> Deck:
    return get_object_or_404(Deck, organisation=member.organisation, pk=deck_id)


def to_deck(member: Member, deck: Deck) -> HttpResponse:
    return redirect("deck", member.organisation.slug, deck.pk)


def card_types(deck: Deck) -> dict[str, str]:
    return {card_type.name: card_type.form.heading for card_type in KINDS[deck.kind].card_types}


@game_master_page
def deck_list(request: HttpRequest, member: Member) -> HttpResponse:
    decks = Deck.objects.open_to(member.organisation).order_by(*Deck._meta.ordering or ())
    counted = list(decks.annotate(card_count=Count("cards", distinct=True), version=Max("versions__number")))
    with_cards = member.organisation.decks.filter(archived=False).exclude(cards=None)
    context = {
        "clauses": Clause.objects.of(member.organisation).count(),
        "has_cards": with_cards.exists(),
        "unpublished": with_cards.filter(versions=None).first(),
        "incidents": Counter(Incident.objects.open_to(member).values_list("deck", flat=True)).items(),
        "ours": [deck for deck in counted if not deck.is_starter and not deck.archived],
        "starters": [deck for deck in counted if deck.is_starter],
        "archived": [deck for deck in counted if deck.archived],
        "waiting": Suggestion.objects.filter(box__organisation=member.organisation).count(),
    }
    return render(request, "decks/list.html", context)


@game_master_page
def deck_details(request: HttpRequest, member: Member, deck_id: UUID | None = None) -> HttpResponse:
    deck = own_deck(member, deck_id) if deck_id else Deck(organisation=member.organisation)
    form = DeckForm(None, deck)
    if request.method == "POST":
        with transaction.atomic():
            if deck_id:
                drafts.lock(deck)
            form = DeckForm(request.POST, deck)
            if form.is_valid():
                return to_deck(member, form.save())
    return render(request, "decks/details.html", {"form": form, "is_new": deck_id is None})


@game_master_page
def deck_page(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck = get_object_or_404(Deck.objects.open_to(member.organisation), pk=deck_id)
    cards = list(deck.cards.all())
    flags = _flags(member, deck, cards)
    deleted = Paginator(deck.deleted_cards.all(), DELETED_ON_A_PAGE).get_page(request.GET.get("bin"))
    context = {
        "deck": deck,
        "page": Paginator(cards, CARDS_ON_A_PAGE).get_page(request.GET.get("page")),
        "flags": [flag for flag in flags if not flag.is_grouped],
        "groups": checks.groups_of(flags),
        "versions": deck.versions.defer("document").reverse(),
        "unpublished": not deck.is_starter and publishing.has_unpublished_changes(deck),
        "incidents": list(deck.incidents.open_to(member).values_list("pk", flat=True)),
        "waiting": sum(card.waits for card in cards),
        "card_types": card_types(deck),
        "printable": deck.kind in PRINT_KITS,
        "in_sheets": KINDS[deck.kind].in_sheets,
        "has_pictures": any("picture" in card.content for card in cards),
        "names_roles": any("contact_role" in card.content for card in cards),
        "deleted": deleted,
        "bin": bin_entries.described(deleted, cards),
        "just_deleted": _just_deleted(deck, request.GET.get("deleted", "")),
    }
    warnings = {} if deck.is_starter else warnings_of(member, deck, cards)
    return render(request, "decks/deck.html", context | warnings)


@game_master_page
@require_POST
def copy_deck(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    original = get_object_or_404(Deck.objects.open_to(member.organisation), pk=deck_id)
    messages.success(request, _("This copy is yours to change. Publish it when it is ready to play."))
    return to_deck(member, drafts.copy(original, member.organisation))


@game_master_page
@require_POST
def archive_deck(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck = own_deck(member, deck_id)
    deck.archived = "restore" not in request.POST
    deck.save(update_fields=["archived"])
    return to_deck(member, deck)


@game_master_page
def publish_deck(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck = own_deck(member, deck_id)
    if request.method == "POST" and _publish(request, member, deck):
        return to_deck(member, deck)
    cards = list(deck.cards.all())
    flags, latest, going_out = _flags(member, deck, cards), deck.versions.last(), _going_out(cards)
    draft = publishing.draft_to_publish(deck)
    context = {
        "deck": deck,
        "blocking": [flag for flag in flags if flag.blocks],
        "of_translations": [flag for flag in flags if flag.code == "translation"],
        "unread": publishing.unread(going_out),
        "of_clauses": [flag for flag in flags if flag.field == "clause" and not flag.blocks],
        "changes": changes.between_decks(latest.document if latest else None, draft),
        "waiting": sum(card.waits for card in deck.cards.filter(may_wait=True)),
        "reviewed": publishing.digest(draft),
        "number": latest.number + 1 if latest else 1,
        "is_published": latest and latest.document == draft,
    }
    return render(request, "decks/publish.html", context | warnings_of(member, deck, going_out))


@game_master_page
def deck_version(request: HttpRequest, member: Member, deck_id: UUID, number: int) -> HttpResponse:
    deck = get_object_or_404(Deck.objects.open_to(member.organisation), pk=deck_id)
    version, before = get_object_or_404(deck.versions, number=number), deck.versions.filter(number__lt=number).last()
    found = changes.between_decks(before.document if before else None, version.document)
    return render(request, "decks/version.html", {"deck": deck, "version": version, "changes": found})


def _publish(request: HttpRequest, member: Member, deck: Deck) -> bool:
    """False if the draft must be reviewed again."""
    review = partial(_review, request, member, deck)
    try:
        with transactions.worked_out(review, lambda: drafts.lock(deck)) as (version, warning):
            version = version and publishing.stored(version)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return True
    if version is None:
        messages.warning(request, warning)  # an empty one is not shown
        return False
    messages.success(request, _("Version %(number)d is ready for new workshops.") % {"number": version.number})
    if warnings := publishing.translation_warnings(version):
        messages.warning(request, " ".join(warnings))
    return True


def _going_out(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if not card.waits]


def _review(request: HttpRequest, member: Member, deck: Deck) -> tuple[DeckVersion | None, str]:
    """The version to store, or else what to warn of."""
    cards = list(deck.cards.all())
    if any(flag.blocks for flag in checks.flags_of(deck.kind, cards, None)):
        return None, ""
    digest = publishing.digest(publishing.draft_to_publish(deck))
    if request.POST.get("reviewed", digest) != digest:
        return None, _("The draft has changed since you opened the page. Review it again, then publish.")
    if request.POST.get("seen") != digest and warnings_of(member, deck, _going_out(cards))["identifying"]:
        return None, _("Nothing was published. Replace the words below, or tick that you have read them.")
    return publishing.next_version(deck, cards), ""


def _just_deleted(deck: Deck, card_id: str) -> DeletedCard | None:
    try:
        return deck.deleted_cards.filter(pk=card_id).first()
    except ValidationError:
        return None


def _flags(member: Member, deck: Deck, cards: list[Card]) -> list[checks.Flag]:
    """Those that block come first, and a missing role is named once."""
    flags = checks.flags_of(
        deck.kind, cards, None if deck.is_starter else Directory(member.organisation_id, within=member.site_names)
    )
    flags += cited_clauses.flags_of(cards, Clauses(member.organisation))
    once = {flag.subject if flag.code == "unknown_role" else place: flag for place, flag in enumerate(flags)}
    roles = [key for key in once if isinstance(key, str)]
    if len(roles) > ROLES_LISTED:
        message = _("These contacts are not in the directory: %(roles)s.") % {"roles": ", ".join(roles)}
        once = {key: flag for key, flag in once.items() if key not in roles} | {
            "": checks.Flag("unknown_role", message)
        }
    return sorted(once.values(), key=lambda flag: not flag.blocks)
