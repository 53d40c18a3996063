"""An organisation's own pages: members, invitations, settings, the logo and the audit log."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import addresses, audit, logos
from accounts.access import member_page
from accounts.forms import InvitationToSitesForm, LogoForm, MemberRoleForm, OrganisationForm
from accounts.members import invitations, membership
from accounts.models import Invitation, Logo, Member, MemberRole, Organisation
from accounts.once import shown_secrets
from accounts.once.pages import has_key

ENTRIES_A_PAGE = 50


@member_page(MemberRole.OWNER)
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    form = OrganisationForm(request.POST or None, instance=Organisation.objects.get(pk=member.organisation_id))
    if form.is_valid():
        form.save()
        messages.success(request, _("The settings are saved."))
        return redirect("organisation", member.organisation.slug)
    return _page(request, member, settings_form=form, **_link(request, member, shown_secrets.in_address(request)))


@member_page(MemberRole.OWNER)
@require_POST
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    form = InvitationToSitesForm(member.organisation, request.POST)
    if not form.is_valid():
        return _page(request, member, invitation_form=form)
    secret, query = shown_secrets.make(request)
    try:
        invitation, path = invitations.invite(member, secret=secret, **form.cleaned_data)
    except ValidationError as error:
        form.add_error("email", error)
        return _page(request, member, invitation_form=form)
    if not has_key(request):  # a program that sends none reads the link from this answer
        _mail(request, invitation, path)
        return _page(request, member, **_link(request, member, secret))
    transaction.on_commit(lambda: _mail(request, invitation, path))
    return redirect(reverse("organisation", args=[member.organisation.slug]) + query)


def _mail(request: HttpRequest, invitation: Invitation, path: str) -> None:
    if invitations.mail(invitation, path):
        messages.success(request, _("The invitation was mailed to %(email)s.") % {"email": invitation.email})
    else:
        messages.info(request, _("No mail was sent."))


def _link(request: HttpRequest, member: Member, secret: str | None) -> dict[str, Any]:
    invitation = invitations.find(secret) if secret else None
    if invitation is None or invitation.invited_by_id != member.pk:
        return {}
    return {"invited": invitation, "link": addresses.shareable(request, reverse("invitation", args=[secret]))}


@member_page(MemberRole.OWNER)
@require_POST
def withdraw_invitation(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitations.withdraw(get_object_or_404(member.organisation.invitations, pk=invitation_id), by=member)
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("organisation", member.organisation.slug)


@member_page(MemberRole.OWNER)
@require_POST
def change_member(request: HttpRequest, member: Member, member_id: UUID) -> HttpResponse:
    other = get_object_or_404(member.organisation.members, pk=member_id)
    form = MemberRoleForm(request.POST)
    try:
        if "remove" in request.POST:
            membership.remove_member(other, by=member)
            messages.success(request, _("%(name)s is no longer a member.") % {"name": other})
        elif form.is_valid():
            membership.change_role(other, form.cleaned_data["role"], by=member)
            messages.success(request, _("The role of %(name)s is saved.") % {"name": other})
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("organisation", member.organisation.slug)
    return redirect("home") if member_id == member.pk else redirect("organisation", member.organisation.slug)


@member_page(MemberRole.OWNER)
@require_POST
def change_logo(request: HttpRequest, member: Member) -> HttpResponse:
    form = LogoForm(request.POST, request.FILES)
    if "remove" in request.POST:
        logos.remove(member.organisation)
        messages.success(request, _("The logo is removed."))
    elif form.is_valid():
        logos.replace(member.organisation, form.cleaned_data["logo"])
        messages.success(request, _("The logo is saved."))
    else:
        return _page(request, member, logo_form=form)
    return redirect("organisation", member.organisation.slug)


def _page(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    organisation = member.organisation
    defaults = {
        "members": organisation.members.select_related("user").prefetch_related("sites"),
        "invitations": invitations.pending().filter(organisation=organisation).prefetch_related("sites"),
        "has_sites": organisation.sites.exists(),
        "roles": MemberRole.choices,
        "invitation_form": InvitationToSitesForm(organisation),
        "logo": logos.url_of(organisation),
        "logo_form": LogoForm(),
        "settings_form": OrganisationForm(instance=organisation),
    }
    return render(request, "accounts/organisation.html", defaults | context)


@require_safe
def logo(request: HttpRequest, key: str) -> HttpResponse:
    """Open to whoever has the address, since a projector is not signed in."""
    png = bytes(get_object_or_404(Logo, key=key).png)
    return HttpResponse(png, content_type="image/png", headers={"Cache-Control": "max-age=31536000, immutable"})


@member_page(MemberRole.OWNER)
@require_safe
def audit_log(request: HttpRequest, member: Member) -> HttpResponse:
    topic = request.GET.get("topic", "")
    page = Paginator(audit.entries(member.organisation, topic), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/audit_log.html", {"page": page, "topic": topic, "topics": audit.TOPICS})
