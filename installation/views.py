"""Where an owner takes the whole organisation away, or deletes it."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import member_page
from accounts.directory.lookup import same_name
from accounts.models import Member, MemberRole, Organisation, User
from installation import deleting, exporting
from reports.exports.streaming import ZipAsWritten


class DeletionForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("To confirm, type the organisation's name"),
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def __init__(self, data: Any, organisation: Organisation) -> None:
        super().__init__(data)
        self.organisation = organisation

    def clean_name(self) -> str:
        if same_name(self.cleaned_data["name"]) != same_name(self.organisation.name):
            raise forms.ValidationError(_("Nothing was deleted. The name is “%(name)s”.") % {"name": self.organisation})
        return self.organisation.name


@member_page(MemberRole.OWNER)
def export_or_delete(request: HttpRequest, member: Member) -> HttpResponse:
    form = DeletionForm(request.POST or None, member.organisation)
    if not form.is_valid():
        running = member.organisation.workshops.filter(ended_at=None).count()
        return render(request, "installation/organisation_data.html", {"form": form, "running": running})
    deleting.delete(member.organisation)
    if not User.objects.filter(pk=member.user_id).exists():
        logout(request)
    messages.success(request, _("“%(name)s” is deleted.") % form.cleaned_data)
    return redirect("home")


@member_page(MemberRole.OWNER)  # type: ignore[arg-type]
@require_POST
def export(request: HttpRequest, member: Member) -> ZipAsWritten:
    name = f"{member.organisation.slug}-{member.organisation.today()}.zip"
    return ZipAsWritten(partial(exporting.export, member), name)
