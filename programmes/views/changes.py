"""A programme's changes: those that are set for every site, and those that its workshops agreed."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_page
from accounts.models import Member
from programmes import changes
from programmes.change_form import CommonChangeForm
from programmes.figures.findings import shared_gap
from programmes.figures.picture import Picture
from reports.actions.lifecycle import USUAL_TIME
from reports.views.actions import open_revision
from sessions.models import Programme
from sessions.refusals import Refusal

CHANGES_ON_A_PAGE = 5
ACTIONS_ON_A_PAGE = 15


@member_page()
@require_safe
def overview(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    programme, page = get_object_or_404(member.organisation.programmes, pk=programme_id), request.GET.get
    ids = Paginator(changes.common_ids(programme, member), CHANGES_ON_A_PAGE).get_page(page("common"))
    context = {
        "programme": programme,
        "common_page": ids,
        "common": changes.common_changes(programme, member, list(ids)),
        "own": Paginator(changes.workshop_actions(programme, member), ACTIONS_ON_A_PAGE).get_page(page("own")),
        "revisions": changes.revisions(programme).open_to(member).with_sources(),
        "own_totals": changes.workshop_totals(programme),
    }
    return render(request, "programmes/changes/page.html", context)


@member_page(for_every_site=True)
def new(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    initial = {"due": member.organisation.today() + USUAL_TIME}
    form = CommonChangeForm(member.organisation, list(programme.sites.all()), request.POST or None, initial)

    def save() -> None:
        title, due = form.cleaned_data["title"], form.cleaned_data["due"]
        came_from = _finding(programme, member, request.GET.get("finding"))
        changes.set_for_every_site(programme, member, title, due, form.owners, came_from)
        messages.success(request, _("Each site has its own action."))

    return _form_page(request, programme, form, save)


@member_page(for_every_site=True)
def edit(request: HttpRequest, member: Member, programme_id: UUID, common_id: UUID) -> HttpResponse:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    change = next(iter(changes.common_changes(programme, member, [common_id])), None)
    if change is None:
        raise Http404
    initial = {"title": change.title, "due": change.due}
    form = CommonChangeForm(member.organisation, change.lacking, request.POST or None, initial)

    @transaction.atomic
    def save() -> None:
        changes.give_to_sites(programme, member, common_id, form.owners)
        changes.correct(programme, member, common_id, form.cleaned_data["title"], form.cleaned_data["due"])
        messages.success(request, _("The change is saved."))

    return _form_page(request, programme, form, save, change)


@member_page(for_every_site=True)
@require_POST
def revise_clause(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    picture = Picture(get_object_or_404(member.organisation.programmes, pk=programme_id), member)
    try:
        return open_revision(request, changes.revise_clause(picture, request.POST.get("clause", "")))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("programme-clauses", member.organisation.slug, programme_id)


def _finding(programme: Programme, member: Member, key: str | None) -> str:
    """Every site reads it on its action, so it may only be the one that names no site."""
    found = shared_gap(Picture(programme, member)) if key == "shared_gap" else None
    return found.sentence if found else ""


def _form_page(
    request: HttpRequest,
    programme: Programme,
    form: CommonChangeForm,
    save: Callable[[], None],
    change: changes.CommonChange | None = None,
) -> HttpResponse:
    try:
        if form.is_valid():
            save()
            return redirect("programme-changes", programme.organisation.slug, programme.pk)
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
    return render(request, "programmes/changes/form.html", {"programme": programme, "form": form, "change": change})
