from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.access import game_master_page
from accounts.models import Member
from games.catalogue import GAMES
from games.protocol import Game
from sessions.by_game.catalogue import PROFILES, game_choices
from sessions.refusals import Refusal
from sessions.set_up.form import SetUpForm
from sessions.views import tutorial


@game_master_page
def new_workshop(request: HttpRequest, member: Member) -> HttpResponse:
    game = game_asked_for(request)
    form = SetUpForm(sent_in(request), member.organisation, game, request.POST or request.GET, member.site_names)
    if form.is_valid():
        try:
            workshop = form.save()
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            if "rehearse" not in request.POST:
                return redirect("console", member.organisation.slug, workshop.pk)
            return tutorial.begin(workshop, member)
    return render(request, "sessions/new_workshop.html", {"form": form, "game": game, "games": game_choices()})


def game_asked_for(request: HttpRequest) -> Game[Any]:
    usual = next(iter(PROFILES.values()))
    return GAMES[PROFILES.get(request.GET.get("game", ""), usual).name]


def sent_in(request: HttpRequest) -> QueryDict | None:
    """An offer saves nothing. It only draws a part of the page again."""
    return request.POST if request.POST and "offer" not in request.GET else None
