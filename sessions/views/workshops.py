"""The list of workshops."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import member_page
from accounts.models import Member
from sessions.models import Workshop


@member_page()
def workshop_list(request: HttpRequest, member: Member) -> HttpResponse:
    workshops = Workshop.objects.open_to(member).prefetch_related("tables")
    return render(
        request,
        "sessions/workshops.html",
        {"workshops": workshops if member.is_game_master else workshops.filter(rehearsal=False)},
    )
