from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import game_master_page, member_page
from accounts.models import Member
from reports.actions import completion
from reports.forms import SummaryForm
from reports.models import ActionStatus
from reports.report import report_of
from sessions.models import Workshop
from sessions.refusals import Refusal
from sessions.room import typed_contacts


@member_page()
def report(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    try:
        shown = report_of(workshop)
    except Refusal as refusal:
        return render(
            request, "reports/not_yet.html", {"workshop": workshop, "refusal": refusal}, status=refusal.status
        )
    form = SummaryForm(request.POST or None, instance=completion.follow_up_of(workshop))
    if form.is_bound and not member.is_game_master:
        raise PermissionDenied
    if form.is_valid():
        form.save()
        return redirect("report", member.organisation.slug, workshop.pk)
    statuses = [action["status"] for action in shown["actions"] if action["status"] != ActionStatus.DROPPED]
    context = {
        "workshop": workshop,
        "report": shown,
        "summary_form": form,
        "changes": len(statuses),
        "verified": statuses.count(ActionStatus.VERIFIED),
        "unmatched": typed_contacts.unmatched(workshop).exists(),
    }
    return render(request, f"reports/{workshop.game}/report.html", context)


@game_master_page
def match_contacts(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    roles = typed_contacts.roles_to_match(workshop)
    if request.method != "POST" and workshop.ended_at:
        typed = sorted(
            set(typed_contacts.unmatched(workshop).values_list("text", flat=True))
        )  # not in the order of play
        return render(request, "reports/match_contacts.html", {"workshop": workshop, "typed": typed, "roles": roles})
    for words, role in zip(request.POST.getlist("words"), request.POST.getlist("role"), strict=False):
        if workshop.ended_at and role in {*roles, typed_contacts.NOBODY}:
            typed_contacts.match(workshop, words, role, by=member)
    return redirect("report", member.organisation.slug, workshop.pk)
