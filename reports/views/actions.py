"""One action: to members, and to its owner through their link."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Page, member_page
from accounts.models import Member
from accounts.once.pages import once_only
from reports.actions import forms, lifecycle, origins, owner_links, owners, revising
from reports.actions.forms import PlanForm, Step
from reports.actions.lifecycle import USUAL_TIME
from reports.exports.streaming import opaque
from reports.models import Action, ActionStatus
from sessions.models import Workshop
from sessions.refusals import Conflict, Refusal, went_through


@member_page()
def new(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    key, origin = request.GET.get("origin", ""), None
    try:
        origin = origins.find(workshop, key) if key else None
    except Refusal as refusal:  # a note may be withheld while the form is being filled in
        messages.warning(request, refusal.detail)
        key = ""
    initial = {"title": origin.title if origin else "", "due": member.organisation.today() + USUAL_TIME}
    form = PlanForm(request.POST or None, initial=initial)
    if went_through(form, lambda: lifecycle.create(workshop, member, form.plan, key)):
        messages.success(request, _("The action is added."))
        if workshop.ended_at:
            return redirect("report", member.organisation.slug, workshop.pk)
        return redirect("action-sheet", member.organisation.slug, workshop.pk)
    context = {"workshop": workshop, "form": form, "origin": origin, "owners": owners.suggested(workshop)}
    return render(request, "reports/actions/new.html", context)


@member_page()
@require_POST
def revise_clause(request: HttpRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    try:
        return open_revision(request, revising.revise(workshop, member, request.POST.get("clause", "")))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("report-clauses", member.organisation.slug, workshop.pk)


def open_revision(request: HttpRequest, action: Action) -> HttpResponse:
    sentence = _("The action is added, for %(owner)s. You can give it another owner or date on this page.")
    messages.success(request, sentence % {"owner": action.owner})
    return redirect("action", action.organisation.slug, action.pk)


@member_page()
def detail(request: HttpRequest, member: Member, action_id: UUID) -> HttpResponse:
    action = _ours(member, action_id)
    sent = _take_step(request, action, member, forms.MEMBERS_STEPS) if request.method == "POST" else None
    if sent and sent.is_valid():
        return redirect(request.path)
    context = _shown(action, member, sent) | {
        "origin": origins.words_behind(action),
        "standing": revising.standing_of(action),
        "owners": owners.suggested_at(member.organisation, action.site_name),
        # Not for managers, who could complete the action through it and then verify their own work.
        "owner_link": member.is_game_master and action.status == ActionStatus.OPEN and owner_links.link_to(action),
        "why_not_verify": lifecycle.why_not_verify(action, member) if action.status == ActionStatus.DONE else None,
    }
    return render(request, "reports/actions/action.html", context)


@member_page()
@require_safe
def evidence(request: HttpRequest, member: Member, action_id: UUID, entry_id: int) -> HttpResponse:
    return _download(_ours(member, action_id), entry_id)


def _owner_page(view: Page) -> Page:
    """Turns the URL's token into the view's `action`."""

    @never_cache
    @wraps(view)
    def page(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        if action := owner_links.action_for(token):
            with timezone.override(action.organisation.time_zone):
                response = once_only(view)(request, action, **kwargs)
        else:
            response = render(request, "reports/actions/link_expired.html", status=404)
        # With no-referrer, a browser would send its forms from the origin "null", and fail the CSRF check.
        response["Referrer-Policy"] = "strict-origin"
        response["X-Robots-Tag"] = "noindex"
        return response

    return page


@_owner_page
def for_owner(request: HttpRequest, action: Action) -> HttpResponse:
    # A member who uses the link is still that member, and so cannot go on to verify their own evidence.
    members = action.organisation.members
    member = members.filter(user=request.user).first() if request.user.is_authenticated else None
    sent = _take_step(request, action, member, forms.OWNERS_STEPS) if request.method == "POST" else None
    if sent and sent.is_valid():
        messages.success(request, _("Thank you. It is saved."))
        return redirect(request.path)
    return render(request, "reports/actions/for_owner.html", _shown(action, None, sent))


@_owner_page
@require_safe
def evidence_for_owner(request: HttpRequest, action: Action, entry_id: int) -> HttpResponse:
    return _download(action, entry_id)


def _ours(member: Member, action_id: UUID) -> Action:
    return get_object_or_404(Action.objects.open_to(member), pk=action_id)


@transaction.atomic
def _take_step(request: HttpRequest, action: Action, member: Member | None, known: list[type[Step]]) -> Step:
    """Returns the form, which is valid if nothing is left to do."""
    step = next((step for step in known if step.name == request.POST.get("step")), None)
    if step is None:
        raise BadRequest
    action.source.lock()  # first, so that the form is merged with what is stored last
    action.refresh_from_db()
    form, assigned_at = step(action, request.POST, request.FILES), action.assigned_at
    if not form.is_valid():
        return form
    try:
        form.take(member)
    except Refusal as refusal:
        _answer_refusal(request, form, refusal)
    else:
        if isinstance(form, forms.Edit):
            handed_on = _("It is handed on to %(owner)s.") % {"owner": action.owner}
            kept = _("It is saved, for the same owner as before.")
            messages.success(request, kept if action.assigned_at == assigned_at else handed_on)
    return form


def _answer_refusal(request: HttpRequest, form: Step, refusal: Refusal) -> None:
    entry = form.already_taken() if isinstance(refusal, Conflict) else None
    if entry is None:
        form.add_error(None, refusal.detail)
    elif form.adds_nothing_to(entry):
        messages.info(request, _("That was already recorded."))
    else:
        sentence = _(
            "That was already recorded, with other words. Yours are not saved, but you can copy them from here."
        )
        form.add_error(None, ValidationError(sentence, code="already_taken"))


def _shown(action: Action, member: Member | None, refused: Step | None) -> dict[str, Any]:
    """A refused form comes first with its words, even if someone else's step has since made it impossible."""
    action.refresh_from_db()  # a refused edit leaves its changes on the instance
    prefetch_related_objects([action], "history")
    others = [step(action) for step in forms.offered(action, member) if not isinstance(refused, step)]
    return {"action": action, "workshop": action.workshop, "steps": [refused, *others] if refused else others}


def _download(action: Action, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(action.history, pk=entry_id, file__isnull=False)
    return opaque(entry.file_content(), entry.file_name)  # type: ignore[return-value]  # any response is a page's
