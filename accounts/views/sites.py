"""An owner's pages for sites, and for limiting a member to some of them."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import member_page
from accounts.directory import site_records
from accounts.forms import MemberSitesForm, SiteForm
from accounts.members import membership
from accounts.models import Member, MemberRole


@member_page(MemberRole.OWNER)
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    organisation, form = member.organisation, SiteForm(request.POST or None)
    try:
        if form.is_valid():
            site = site_records.add(organisation, by=member, **form.cleaned_data)
            messages.success(request, _("%(site)s is added.") % {"site": site})
            return redirect("sites", organisation.slug)
    except ValidationError as error:
        form.add_error(None, error)
    return render(request, "accounts/sites.html", {"sites": organisation.sites.all(), "form": form})


@member_page(MemberRole.OWNER)
def edit(request: HttpRequest, member: Member, site_id: UUID) -> HttpResponse:
    site = get_object_or_404(member.organisation.sites, pk=site_id)
    name, form = site.name, SiteForm(request.POST or None, initial={"name": site.name, "staff": site.staff})
    try:
        if "delete" in request.POST:
            site_records.delete(site, member)
            messages.success(request, _("%(site)s is deleted.") % {"site": name})
            return redirect("sites", member.organisation.slug)
        if form.is_valid():
            site_records.change(site, by=member, **form.cleaned_data)
            messages.success(request, _("%(site)s is saved.") % {"site": site})
            return redirect("sites", member.organisation.slug)
    except ValidationError as error:
        form.add_error(None, error)
    uses = site_records.uses_of(site)
    context = {"name": name, "form": form, "why_it_stays": site_records.why_it_stays(uses) if uses else ""}
    return render(request, "accounts/site.html", context)


@member_page(MemberRole.OWNER)
def limit_member(request: HttpRequest, member: Member, member_id: UUID) -> HttpResponse:
    other = get_object_or_404(member.organisation.members, pk=member_id)
    form = MemberSitesForm(other, request.POST if request.method == "POST" else None)
    try:
        if form.is_valid():
            membership.limit_to_sites(other, list(form.cleaned_data["sites"]), by=member)
            messages.success(request, _("The sites of %(name)s are saved.") % {"name": other})
            return redirect("organisation", member.organisation.slug)
    except ValidationError as error:
        form.add_error(None, error)
    return render(request, "accounts/member_sites.html", {"other": other, "form": form})
