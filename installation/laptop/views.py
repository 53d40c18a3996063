"""The page on which an owner backs up, restores and stops a laptop."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Page, member_page
from accounts.models import Member, MemberRole, Organisation, User
from accounts.once.pages import once_only
from accounts.sign_in import terminal_links
from accounts.views.entry import spent_link
from installation.backups import archive, copies, making
from installation.backups.archive import BackupError, Damaged
from installation.laptop import keepers, orders, reminder, replacing
from reports.exports.streaming import ZipAsWritten
from sessions.models import Status, Workshop

SECONDS_TO_ASK_FOR_THE_LAST_PAGE = 10
SECONDS_TO_LOAD_ITS_STYLES = 2


class BackupForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The backup file"), widget=forms.FileInput({"accept": ".zip"}))


class ReplacingForm(BackupForm):
    agreed = forms.BooleanField(label=gettext_lazy("Replace everything on this laptop"))


def keepers_page(view: Callable[..., Any]) -> Page:
    """Only in the laptop's own browser: a backup holds every account, and the room's Wi-Fi is not private."""

    @member_page(MemberRole.OWNER)
    @wraps(view)
    def page(request: HttpRequest, member: Member) -> Any:
        if not keepers.is_a_laptop():
            raise Http404
        may_keep = keepers.keeps_the_laptop(member)
        if not (may_keep and keepers.is_this_computer(request.META["REMOTE_ADDR"])):
            return render(request, "installation/laptop/refused.html", {"may_keep": may_keep}, status=403)
        return view(request, member)

    return page


def changes_tables(view: Page) -> Page:
    """SQLite must stop checking keys before the transaction of the form's key begins."""

    @wraps(view)
    def page(request: HttpRequest, **route: Any) -> HttpResponse:
        with connection.constraint_checks_disabled():
            return view(request, **route)

    return page


@keepers_page
@require_safe
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    return _overview(request, member, ReplacingForm())


@keepers_page
@require_POST
def back_up(request: HttpRequest, member: Member) -> ZipAsWritten:
    def write(file: IO[bytes]) -> None:
        making.write(file)
        making.note_that_it_is_made()

    return ZipAsWritten(write, f"followthrough-backup-{member.organisation.today()}.zip")


@changes_tables
@keepers_page
def restore(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("laptop", member.organisation.slug)
    form = ReplacingForm(request.POST, request.FILES)
    try:
        if "undo" in request.POST:
            return _restore(request, _safety_copy(request.POST["undo"]), member.user.email)
        if form.is_valid():
            return _restore(request, form.cleaned_data["file"], member.user.email)
    except forms.ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect("laptop", member.organisation.slug)
    return _overview(request, member, form)


@never_cache
@changes_tables
@once_only
def first_run(request: HttpRequest, secret: str) -> HttpResponse:
    if not keepers.is_a_laptop():
        raise Http404
    if terminal_links.find(secret, first_run=True) is None:
        return spent_link(request)
    form = BackupForm(request.POST or None, request.FILES or None)
    try:
        if form.is_valid():
            return _restore(request, form.cleaned_data["file"], email="")
    except forms.ValidationError as refusal:
        form.add_error("file", refusal)
    return render(request, "installation/laptop/first_run.html", {"form": form, "secret": secret})


@keepers_page
def stop(request: HttpRequest, member: Member) -> HttpResponse:
    """The last page is fetched apart, so that reloading it does not stop the next server too."""
    if request.method == "POST":
        orders.stop_in(SECONDS_TO_ASK_FOR_THE_LAST_PAGE)
        return redirect(request.path)
    if not orders.is_stopping():
        return redirect("home")
    orders.stop_in(SECONDS_TO_LOAD_ITS_STYLES)
    return render(request, "installation/laptop/stopped.html")


def _overview(request: HttpRequest, member: Member, form: ReplacingForm) -> HttpResponse:
    unended = Workshop.objects.filter(ended_at=None, rehearsal=False, organisation__made_up=False)
    context: dict[str, Any] = {
        "form": form,
        "last_backup": reminder.last_backup(member.organisation),
        "is_due": reminder.is_due(member),
        "organisations": Organisation.objects.order_by("name"),
        "running": [each for each in unended.prefetch_related("tables") if _has_people(each)],
    }
    if kept := copies.safety_copies():
        context |= {"safety_copy": kept[-1].name, "restored_at": datetime.fromtimestamp(kept[-1].stat().st_mtime, UTC)}
    return render(request, "installation/laptop/overview.html", context)


def _has_people(workshop: Workshop) -> bool:
    return workshop.status != Status.LOBBY or any(table.has_seats for table in workshop.tables.all())


def _safety_copy(name: str) -> Path:
    if path := next((copy for copy in copies.safety_copies() if copy.name == name), None):
        return path
    raise forms.ValidationError(_("That safety copy is no longer there. Nothing was changed."))


def _restore(request: HttpRequest, backup: Path | IO[bytes], email: str) -> HttpResponse:
    """It ends every session, so it leads to a link that signs in, as a start of the server does."""
    try:
        restored = replacing.replace_everything(backup)
    except BackupError as error:
        raise forms.ValidationError(_sentence_for(error)) from None
    if not isinstance(backup, Path):  # a safety copy is lost with its laptop
        replacing.count_as_the_last_backup(restored)
    messages.success(request, _("The backup is restored. Reload any phone or screen that is still open."))
    if not restored.same_secret_key:
        messages.info(request, _("It was made on another computer, so send action owners their links again."))
    same_owner = User.objects.filter(email=email, memberships__role=MemberRole.OWNER).first()
    link = terminal_links.issue(same_owner or terminal_links.first_owner())
    return redirect(terminal_links.without_asking(urlsplit(link).path))


def _sentence_for(error: BackupError) -> str:
    if isinstance(error, Damaged):
        return _("This backup is damaged. Nothing was changed. Try another copy of it.")
    if str(error) == archive.NEWER:
        return _("A newer Followthrough made this backup. Nothing was changed. Install the newer one first.")
    return _("This file is not a Followthrough backup, or only part of it was copied. Nothing was changed.")
