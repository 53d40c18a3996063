from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import addresses, audit
from accounts.access import game_master_page
from accounts.models import Deed, Member
from decks.models import Suggestion, SuggestionBox
from decks.studio import suggestions
from decks.studio.deck_forms import ScenarioDeckForm, SuggestionForm
from decks.studio.identifying.in_cards import Checker


def suggest(request: HttpRequest, key: str) -> HttpResponse:
    box = get_object_or_404(SuggestionBox, key=key)
    form = SuggestionForm(request.POST or None)
    if form.is_valid():
        try:
            suggestions.suggest(box, **form.cleaned_data, once=request.POST.get("once", ""))
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("Thank you. Your suggestion is in the box, with no name on it."))
            return redirect("suggest", key)
    return render(request, "decks/suggest.html", {"form": form, "box": box})


@game_master_page
def inbox(request: HttpRequest, member: Member) -> HttpResponse:
    box = suggestions.box_of(member.organisation)
    if request.method == "POST":
        suggestions.replace_link(box)
        messages.success(request, _("The old link no longer works."))
        return redirect("inbox", member.organisation.slug)
    checker = Checker.of(member)
    context = {
        "link": addresses.shareable(request, reverse("suggest", args=[box.key])),
        "suggestions": [(each, checker.sightings(suggestions.texts_in(each))) for each in box.suggestions.all()],
        "decks": ScenarioDeckForm(None, member.organisation).decks,
    }
    return render(request, "decks/inbox.html", context)


@game_master_page
@require_POST
def settle_suggestion(request: HttpRequest, member: Member, suggestion_id: UUID) -> HttpResponse:
    return _settle(request, member, suggestion_id, Checker.of(member))  # that is slow, so it comes before the lock


@transaction.atomic
def _settle(request: HttpRequest, member: Member, suggestion_id: UUID, checker: Checker) -> HttpResponse:
    organisation = member.organisation
    suggestion = suggestions.box_of(organisation).suggestions.select_for_update().filter(pk=suggestion_id).first()
    form = ScenarioDeckForm(request.POST, organisation)
    if suggestion is None:
        return _already_settled(request, member, suggestion_id)
    if "dismiss" in request.POST:
        suggestion.delete()
        audit.record(organisation, member, Deed.SUGGESTION_ERASED)
    elif not form.is_valid():
        messages.warning(request, _("That deck takes no new cards. Choose another one."))
    else:
        cleaned = checker.without(suggestions.texts_in(suggestion), request.POST.getlist("replace"))
        suggestion.text, suggestion.options = cleaned["text"], cleaned["options"]
        try:
            return redirect("card", organisation.slug, suggestions.make_card(suggestion, form.cleaned_data["deck"]).pk)
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return redirect("inbox", organisation.slug)


def _already_settled(request: HttpRequest, member: Member, suggestion_id: UUID) -> HttpResponse:
    if suggestions.has_become_a_card(suggestion_id, member.organisation):
        messages.info(request, _("That suggestion has already been made a card."))
        return redirect("card", member.organisation.slug, suggestion_id)
    if Suggestion.objects.filter(pk=suggestion_id).exists():  # it is another organisation's
        raise Http404
    messages.info(request, _("That suggestion is no longer in the box."))
    return redirect("inbox", member.organisation.slug)
