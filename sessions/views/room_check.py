"""Finding out, before the room fills, whether a phone can reach this laptop."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import addresses
from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from sessions import in_use
from sessions.live.following import subjects
from sessions.live.following.tickets import Ticket
from sessions.models import Workshop
from sessions.people import codes
from sessions.refusals import Refusal
from sessions.set_up import join_address
from sessions.views.joining import refuse_code


@game_master_page
def room_check(request: HtmxRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if request.htmx:
        if not workshop.phone_got_through:
            return Ticket.issue(subjects.of_workshop(workshop)).unchanged()
        return render(request, "sessions/console/room_check_result.html", {"workshop": workshop})
    in_use.note(workshop)
    choices = addresses.choices(request)
    if request.method == "POST":
        if request.POST.get("address") in choices:
            join_address.choose(workshop, request.POST["address"])
        else:
            messages.error(request, _("This computer no longer has that address. Choose another."))
        return redirect("room-check", member.organisation.slug, workshop.pk)
    join_address.keep_current(workshop, request)
    context = {"workshop": workshop, "choices": choices, "unreachable": addresses.is_loopback(workshop.address)}
    return Ticket.issue(subjects.of_workshop(workshop)).render(request, "sessions/console/room_check.html", context)


@never_cache
def phone_check(request: HttpRequest, code: str) -> HttpResponse:
    try:
        workshop, _table = codes.look_up(code, request.META["REMOTE_ADDR"])
    except Refusal as refusal:
        return refuse_code(request, code, refusal)
    is_phone = not addresses.is_from_this_computer(request)
    if is_phone:
        Workshop.objects.filter(pk=workshop.pk).update(phone_got_through=True)
    return render(request, "sessions/console/phone_check.html", {"workshop": workshop, "is_phone": is_phone})
