from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_page
from accounts.models import Member
from reports.actions import home
from reports.actions.duties import duties_of
from reports.reminders import chasing
from reports.timelines import timelines_of
from reports.trends import trends_along

ROWS_ON_A_PAGE = 8


@member_page()
def follow_up(request: HttpRequest, member: Member) -> HttpResponse:
    organisation, page = member.organisation, request.GET.get
    duties = duties_of(member, home.unfinished(organisation).open_to(member))
    listed_first = [action.pk for action in duties.actions]
    overdue = home.overdue(organisation).open_to(member).exclude(pk__in=listed_first)
    to_verify = home.to_verify(organisation).open_to(member).exclude(pk__in=listed_first)
    ownerless = home.ownerless(organisation).open_to(member)
    context = {
        "yours": Paginator(duties.actions, ROWS_ON_A_PAGE).get_page(page("yours")),
        "overdue": Paginator(overdue, ROWS_ON_A_PAGE).get_page(page("overdue")),
        "ownerless": Paginator(ownerless, ROWS_ON_A_PAGE).get_page(page("ownerless")),
        "replies": Paginator(home.replies(member), ROWS_ON_A_PAGE).get_page(page("replies")),
        "to_verify": Paginator(to_verify, ROWS_ON_A_PAGE).get_page(page("verify")),
        "chases": Paginator(chasing.whom_to_chase(member), ROWS_ON_A_PAGE).get_page(page("chase")),
        "workshops": Paginator(home.progress(organisation).open_to(member), ROWS_ON_A_PAGE).get_page(page("workshops")),
        "has_actions": home.all_actions(organisation).open_to(member).exists(),
        "has_trends": bool(timelines_of(organisation, member)),
    }
    return render(request, "reports/home/page.html", context)


@member_page()
@require_safe
def trends(request: HttpRequest, member: Member) -> HttpResponse:
    timelines, asked = timelines_of(member.organisation, member), request.GET.get("of")
    chosen = next((timeline for timeline in timelines if asked in {None, timeline.key}), None)
    if asked is not None and chosen is None:
        raise Http404
    context = {"timelines": timelines, "timeline": chosen, "trends": chosen and trends_along(chosen)}
    return render(request, "reports/home/trends.html", context)


@member_page()
@require_POST
def chased(request: HttpRequest, member: Member) -> HttpResponse:
    if chasing.mark_sent(member.organisation, set(request.POST.getlist("reminder")), member):
        messages.success(request, _("Recorded as sent. They are listed again when their next reminder is due."))
    else:
        messages.warning(request, _("Something has changed since that text was shown. This is what is left to send."))
    return redirect("follow-up", member.organisation.slug)
