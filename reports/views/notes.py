"""Where game masters read the notes."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import HtmxRequest, game_master_page
from accounts.directory.common_roles import SAFEGUARDING
from accounts.models import Member
from reports import forms
from reports.debrief import notes
from reports.figures import evaluations
from sessions.models import Note, Workshop
from sessions.refusals import Refusal
from sessions.room import safeguarding


@game_master_page
def review(request: HtmxRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    context = {"workshop": workshop, "contact": safeguarding.safeguarding_contact(workshop), "role": _(SAFEGUARDING)}
    if request.method == "POST":
        return _settle(request, member, workshop, context)
    listed = {"notes": notes.every(workshop), "evaluations": evaluations.pooled(workshop)}
    return render(request, "reports/notes/page.html", context | listed)


def _settle(request: HtmxRequest, member: Member, workshop: Workshop, context: dict[str, Any]) -> HttpResponse:
    """Answers htmx with that note alone, so that the others keep their edits and their places."""
    form = forms.NoteForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    found = notes.every(workshop).filter(pk=form.cleaned_data["note"])
    try:
        if note := found.first():  # or another game master has erased it
            _apply(request, member, note, form.cleaned_data["action"])
    except Refusal as refusal:
        context |= {"refusal": refusal, "draft": request.POST.get("text")}
        if not request.htmx:
            messages.error(request, refusal.detail)
    if not request.htmx:
        return redirect(request.path)
    return render(request, "reports/notes/note.html", context | {"note": found.first()})


def _apply(request: HttpRequest, member: Member, note: Note, action: str) -> None:
    if action == "approve":
        notes.approve(note, **forms.read(forms.ApprovalForm, request.POST))
    elif action == "withhold":
        edit = forms.ApprovalForm(request.POST)
        notes.withhold(note, **(edit.cleaned_data if edit.is_valid() else {}))
    else:
        notes.erase(note, by=member)
