"""The pages that make a kit or a results file, and those that bring one in."""

import tempfile
from collections.abc import Callable
from typing import IO, Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from accounts.once.pages import once_only
from accounts.sign_in import terminal_links
from accounts.views.entry import spent_link
from programmes.exchange import importing, kits, sending, unsent
from programmes.exchange.transfer import Transfer
from programmes.exchange_forms import FileForm, FirstKitForm, KitForm, ResultsForm
from register.models import Entry
from reports.exports.streaming import streamed
from reports.models import Action, EvidenceFile
from sessions.models import Workshop
from sessions.refusals import Refusal


@game_master_page  # type: ignore[arg-type]
def kit(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponseBase:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    form = KitForm(request.POST or None, programme, member, has_evidence=_has_evidence(member))

    def write(file: IO[bytes]) -> str:
        site = form.cleaned_data["site"]
        kits.write_kit(file, programme, site, member, evidence=form.cleaned_data.get("evidence", False))
        return f"{_('Kit')} {site or ''} {programme.title[:60]}"

    context = {"programme": programme, "form": form}
    return _download(member, form, write) or render(request, "programmes/exchange/kit.html", context)


@game_master_page  # type: ignore[arg-type]
def send_results(request: HttpRequest, member: Member) -> HttpResponseBase:
    organisation = member.organisation
    parcels = unsent.parcels(Transfer(organisation, member))
    waiting = [parcel for parcel in parcels if parcel.is_unsent]
    offered = {
        "evidence": _has_evidence(member),
        "register": Entry.objects.filter(workshop__in=Workshop.objects.open_to(member)).exists(),
        "only_unsent": 0 < len(waiting) < len(parcels),
        "place": member.leads_programmes,
    }
    place = organisation.place or sending.usual_place(organisation)
    form = ResultsForm(request.POST or None, place, offered, sum(each.kind == "workshop" for each in parcels))

    def write(file: IO[bytes]) -> str:
        asked = form.cleaned_data
        only = [parcel.thing.pk for parcel in waiting] if asked.get("only_unsent") else None
        ticks = {name: asked.get(name, False) for name in ("evidence", "register")}
        sending.write_results(file, organisation, member, only, place=asked.get("place"), **ticks)
        return f"{_('Results')} {organisation.place}"

    context = {"form": form, "has_results": bool(parcels), "waiting": waiting}
    return _download(member, form, write) or render(request, "programmes/exchange/send.html", context)


@game_master_page
def bring_in(request: HtmxRequest, member: Member) -> HttpResponse:
    """The file comes once for its preview and again to be brought in, so nothing is stored in between."""
    form = FileForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid() and "confirmed" in request.POST:
            return _arrived(request, member, importing.bring_in(form.cleaned_data["file"], member.organisation, member))
        if form.is_valid():
            context["outcome"] = importing.preview(form.cleaned_data["file"], member.organisation, member)
    except Refusal as refusal:
        form.add_error("file", refusal.detail)
    return render(request, f"programmes/exchange/{'preview' if request.htmx else 'bring_in'}.html", context)


@never_cache
@once_only
def first_run(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a laptop can do without a password: whoever starts its program is signed in."""
    if settings.IS_HOSTED:
        raise Http404
    if (link := terminal_links.find(secret, first_run=True)) is None:
        return spent_link(request)
    form = FirstKitForm(request.POST or None, request.FILES or None)
    try:
        if form.is_valid():
            with transaction.atomic():
                if not terminal_links.spend(link):
                    return spent_link(request)
                owner, outcome = importing.start_from(form.cleaned_data["file"], form.cleaned_data["name"])
            login(request, owner.user)
            if outcome.contents.made_up:
                messages.warning(request, _("This file comes from the demo. Its people and figures are made up."))
            return _arrived(request, owner, outcome)
    except Refusal as refusal:
        form.add_error("file", refusal.detail)
    return render(request, "programmes/exchange/first_run.html", {"form": form, "secret": secret})


def _arrived(request: HttpRequest, member: Member, outcome: importing.Outcome) -> HttpResponse:
    slug = member.organisation.slug
    if outcome.programme:
        messages.success(request, _("The kit is brought in."))
        return redirect("programme-workshops", slug, outcome.programme.pk)
    messages.success(request, _("The results are brought in."))
    return redirect("programme", slug, outcome.home.pk) if outcome.home else redirect("workshops", slug)


def _has_evidence(member: Member) -> bool:
    return EvidenceFile.objects.filter(entry__action__in=Action.objects.open_to(member)).exists()


def _download(member: Member, form: forms.Form, write: Callable[[IO[bytes]], str]) -> HttpResponseBase | None:
    """`write` returns the file's name. None means that the form must be shown."""
    if not form.is_valid():
        return None
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        name = write(file)
    except Refusal as refusal:
        file.close()
        form.add_error(None, refusal.detail)
        return None
    return streamed(file, f"{slugify(name, allow_unicode=True)}-{member.organisation.today()}.zip")
