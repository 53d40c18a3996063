"""Pages that look across decks: search, and the roles that cards name."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.access import game_master_page, member_page
from accounts.models import Member, MemberRole
from decks.cards import standards, starter_words
from decks.studio import search
from decks.studio.roles_form import RolesForm

RESULTS_ON_A_PAGE = 40


@game_master_page
def search_cards(request: HttpRequest, member: Member) -> HttpResponse:
    cards = search.cards_open_to(member.organisation)
    asked = {name: request.GET.get(name, "") for name in ("q", "theme", "standard")}
    found = search.matching(cards, asked["q"], [tag for tag in (asked["theme"], asked["standard"]) if tag])
    by_standard = standards.tags_by_standard()
    of_standards = {tag for tags in by_standard.values() for tag in tags}
    tags = {tag for card in cards for tag in card.content.get("tags", [])}
    context = {
        "asked": asked,
        "page": Paginator(found, RESULTS_ON_A_PAGE).get_page(request.GET.get("page")),
        "themes": {theme: starter_words.translated(theme) for theme in sorted(tags - of_standards)},
        "standards": by_standard,
    }
    return render(request, "decks/search.html", context)


@member_page(MemberRole.GAME_MASTER, for_every_site=True)
def map_roles(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "decks/map_roles.html", {"form": RolesForm(None, member.organisation)})
    with member.organisation.changing_directory():
        form = RolesForm(request.POST, member.organisation)
        if not form.is_valid():
            return render(request, "decks/map_roles.html", {"form": form})
        form.save()
    messages.success(request, _("The roles are saved, for every deck."))
    back = request.POST.get("back", "")
    return (
        redirect(back)
        if back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        else redirect("directory", member.organisation.slug)
    )
