"""The page from which a game master leads the debrief."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.access import HtmxRequest, game_master_page
from accounts.merging import changed_since
from accounts.models import Member
from reports import forms
from reports.debrief import dot_vote, proposals
from reports.debrief.following import Following
from reports.debrief.leading import change_candidates, conclude, debrief_of, go_to
from reports.models import CONCLUSION_LENGTH, Debrief, Vote
from reports.views.polling import leave_for, live_page
from sessions import in_use
from sessions.console import needs
from sessions.live.following.subjects import revision_of
from sessions.live.following.tickets import Ticket
from sessions.models import Mode, Workshop
from sessions.refusals import Conflict, Refusal
from sessions.room import ending
from sessions.views.console import end_and_report

PAGE = "reports/debrief/lead_page.html"


@game_master_page
def lead(request: HtmxRequest, member: Member, workshop_id: UUID) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if workshop.mode == Mode.SELF_PACED and not workshop.ended_at:  # its link is closed on its own page
        return leave_for(request, reverse("console", args=[member.organisation.slug, workshop.pk]))
    if workshop.debrief_is_over:
        for typed in (request.POST, *map(QueryDict, request.POST.getlist("typed"))):
            _hand_back(request, typed, _("The workshop had ended, so this was not saved: “%(words)s”"))
        return leave_for(request, reverse("report", args=[member.organisation.slug, workshop.pk]))
    if not request.htmx or request.method == "POST":  # an open page polls by itself
        in_use.note(workshop)
    context: dict[str, Any] = {"workshop": workshop, "needs": needs.unread_notes(workshop)}
    if request.method == "POST":
        try:
            _apply(request, workshop)
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            if request.POST.get("action") == "end":
                return end_and_report(request, member, workshop)
            return redirect(request.path)
    following, part = Following(workshop), "reports/debrief/start.html"
    if workshop.play_ended_at:
        shown, part = following.step_with_turnout(), "reports/debrief/lead.html"
        context |= shown | {
            "candidates": SimpleLazyObject(lambda: change_candidates(shown["debrief"])),  # only the last step has them
            "notes_to_read": next(iter(context["needs"]), None) if _is_last_call_for_notes(shown) else None,
        }
    context["seen"] = revision_of([following.revisions, context["needs"]])
    return live_page(request, Ticket.issue(following.revisions), PAGE, part, context)


def _is_last_call_for_notes(shown: dict[str, Any]) -> bool:
    """A note that is approved any later misses the vote."""
    step, following = shown["step"], shown["next"]
    is_there = step.kind == "vote" or (step.kind == "notes" and following.kind != "notes")
    return bool(is_there and shown["debrief"].vote == Vote.NOT_OPENED)


def _apply(request: HttpRequest, workshop: Workshop) -> None:
    posted = request.POST
    if posted.get("action") == "start":
        ending.end_play(workshop)
        return
    debrief = debrief_of(workshop)
    if "card" in posted:  # it comes with Back and Next too, so that moving on loses no words
        _conclude(debrief, posted)
    proposals.add(workshop, forms.read(forms.SpokenChangeForm, posted)["change"])  # and so does this
    for typed in map(QueryDict, posted.getlist("typed")):  # other forms' words, which must not stop this step
        try:
            if "card" in typed:
                _conclude(debrief, typed)
            else:
                _propose(workshop, typed)
        except Refusal:
            _hand_back(request, typed, _("Someone changed it meanwhile, so this was not saved: “%(words)s”"))
    match posted.get("action"):
        case "open_vote":
            dot_vote.open_vote(debrief)
        case "close_vote":
            dot_vote.close_vote(debrief)
        case "propose":
            _propose(workshop, posted)
        case "withdraw":
            proposals.withdraw(_candidate(workshop, posted).item)
        case "end":
            pass
        case None:
            go_to(debrief, posted.get("step", ""))
        case _:
            raise BadRequest


def _conclude(debrief: Debrief, posted: QueryDict) -> None:
    given = forms.read(forms.ConclusionForm, posted)
    card = get_object_or_404(debrief.workshop.cards, number=given["card"], number__in=debrief.card_numbers)
    if given["text"] != given["was"]:  # an untouched field must not undo another game master's words
        stored = debrief.workshop.conclusions.filter(card=card).first()
        _require_seen(posted, given["was"], stored.text if stored else "", given["text"])
        conclude(card, given["text"])


def _propose(workshop: Workshop, posted: QueryDict) -> None:
    candidate, posted = _candidate(workshop, posted), posted.copy()
    if not (posted.get("was") or posted.get("title", "").strip()):  # the words are proposed as they are
        posted["title"] = candidate.title
    given = forms.read(forms.ChangeForm, posted)
    if candidate.change:
        _require_seen(posted, given["was"], candidate.title, given["title"])
    proposals.propose(candidate.item, given["title"])


def _require_seen(posted: QueryDict, was: str, stored: str, typed: str) -> None:
    if "was" in posted and stored.split() not in (was.split(), typed.split()):
        raise Conflict("changed_since", changed_since(stored))


def _candidate(workshop: Workshop, posted: QueryDict) -> proposals.Candidate:
    items = dot_vote.most_voted_first(workshop, None)
    for candidate in proposals.candidates(workshop, items) + proposals.without_source(workshop):
        if str(candidate.item.pk) == posted.get("item"):
            return candidate
    raise Conflict("item_gone", _("That note or conclusion has been taken away."))


def _hand_back(request: HttpRequest, typed: QueryDict, sentence: str) -> None:
    """Words that could not be saved can still go into the summary, or into an action."""
    words = typed.get("text") or typed.get("change") or typed.get("title", "")
    if words and words != typed.get("was"):
        messages.warning(request, sentence % {"words": words[:CONCLUSION_LENGTH]})
