"""Removing a member, with the question of who takes over their actions."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import member_page
from accounts.directory.lookup import same_name
from accounts.models import Member, MemberRole
from reports.actions import of_members, owners
from reports.actions.forms import OwnerForm
from reports.actions.people import People
from reports.models import Action


@member_page(MemberRole.OWNER)
def remove_member(request: HttpRequest, member: Member, member_id: UUID) -> HttpResponse:
    members_page = redirect("organisation", member.organisation.slug)
    leaver = member.organisation.members.filter(pk=member_id).first()
    if leaver is None:
        if Member.objects.filter(pk=member_id).exists():
            raise Http404
        messages.info(request, _("That member has already been removed."))
        return members_page
    form = OwnerForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            actions = of_members.remove_and_hand_on(leaver, member, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _outcome(leaver, actions))
            return redirect("home") if member_id == member.pk else members_page
    actions = of_members.open_actions(leaver)
    context = {"leaver": leaver, "form": form, "actions": actions, "owners": _successors(leaver, actions)}
    return render(request, "reports/actions/remove_member.html", context)


def _successors(leaver: Member, actions: list[Action]) -> list[dict[str, str]]:
    theirs = People(leaver.organisation_id).names_for(leaver.user.email)
    sites = {action.site_name for action in actions}
    suggested = owners.suggested_at(leaver.organisation, sites.pop() if len(sites) == 1 else "") if actions else []
    return [owner for owner in suggested if not theirs & set(map(same_name, owner.values()))]


def _outcome(leaver: Member, actions: list[Action]) -> str:
    removed = _("%(name)s is no longer a member.") % {"name": leaver}
    if not actions:
        return removed
    count = len(actions)
    if actions[0].needs_owner:
        sentence = ngettext(
            "%(n)d action waits for a new owner on Follow-up.",
            "%(n)d actions wait for a new owner on Follow-up.",
            count,
        )
    else:
        sentence = ngettext(
            "%(n)d action is handed on to %(owner)s.", "%(n)d actions are handed on to %(owner)s.", count
        )
    return f"{removed} {sentence % {'n': count, 'owner': actions[0].owner}}"
