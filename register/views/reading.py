"""The register of the organisation, a programme or a workshop, and one person in it."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import game_master_page, member_page
from accounts.models import Member
from register import erasing, names
from register.exports import certificates
from register.roll import Roll, Standing
from sessions.models import Workshop

PER_PAGE = 50


@member_page()
def of_organisation(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "register/of_organisation.html", _shown(request, roll_for(request, member)))


@member_page()
def of_programme(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    roll = roll_for(request, member, programme_id=programme_id)
    return render(request, "register/of_programme.html", _shown(request, roll) | {"programme": roll.programme})


@member_page()
def of_workshop(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    roll = roll_for(request, member, workshop_id=workshop_id)
    return render(request, "register/of_workshop.html", _shown(request, roll) | {"workshop": roll.workshop})


@game_master_page
def person(request: HttpRequest, member: Member, row_id: UUID) -> HttpResponse:
    """It is found by any of their rows, so that no address holds a name."""
    roll = roll_for(request, member, workshop_id=id_in(request.GET, "workshop"))
    key = roll.key_of(row_id)
    if not (found := roll.people([key] if key else [])):
        raise Http404
    if request.method != "POST" or not key:
        return render(request, "register/person.html", {"roll": roll, "person": found[0]})
    if entry_id := id_in(request.POST, "remove"):
        erasing.remove_entry(member, entry_id)
        messages.success(request, _("The name is removed from that workshop's register."))
    elif "erase" not in request.POST:
        raise BadRequest
    elif member.is_owner:
        erasing.erase_person(member, key)
        messages.success(request, _("That person is erased from every register and from the staff list."))
    else:
        raise PermissionDenied
    if roll.workshop:
        return redirect("workshop-register", member.organisation.slug, roll.workshop.pk)
    return redirect("register", member.organisation.slug)


def roll_for(
    request: HttpRequest, member: Member, programme_id: UUID | None = None, workshop_id: UUID | None = None
) -> Roll:
    if workshop_id:
        return Roll(member, workshop=get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id))
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id) if programme_id else None
    site = request.GET.get("site", "")
    return Roll(member, programme, site=site if site in _sites_of(member) else "")


def id_in(values: Any, name: str) -> UUID | None:
    try:
        return UUID(values[name]) if values.get(name) else None
    except ValueError:
        raise Http404 from None


def _sites_of(member: Member) -> list[str]:
    return member.site_names or [site.name for site in member.organisation.sites.all()]


def _shown(request: HttpRequest, roll: Roll) -> dict[str, Any]:
    counts = roll.counts()
    sites = [] if roll.workshop else _sites_of(roll.member)
    context = {"roll": roll, "counts": counts, "sites": sites if sites[1:] else []}
    if not roll.member.is_game_master:
        return context
    asked, search = request.GET.get("show", ""), names.tidy(request.GET.get("search", ""))[: names.LONGEST_NAME]
    standing = Standing(asked) if asked in Standing.values else Standing.TOOK_PART
    page = Paginator(roll.keys(standing, search), PER_PAGE).get_page(request.GET.get("people"))
    scope = {"programme": roll.programme and roll.programme.pk, "workshop": roll.workshop and roll.workshop.pk}
    return context | {
        "standing": standing,
        "search": search,
        "page": page,
        "people": roll.people(list(page)),
        "scope": urlencode({name: value for name, value in (scope | {"site": roll.site}).items() if value}),
        "batches": certificates.batches(range(counts["took_part"])) if roll.is_proof else [],
    }
