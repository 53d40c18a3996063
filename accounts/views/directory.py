from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import HtmxRequest, game_master_page
from accounts.directory import lookup, pasting, saving, site_records
from accounts.directory.paste_forms import PasteForm, PreviewForm
from accounts.directory.role_forms import HolderFormSet, RoleForm, forms_for
from accounts.models import Member, Role
from accounts.write_lock import transactions


@game_master_page
def overview(request: HtmxRequest, member: Member) -> HttpResponse:
    organisation = member.organisation
    form, unseen = PreviewForm(member, request.POST or None), PasteForm(request.POST or None)
    unseen.within = member.site_names
    if request.htmx and form.is_bound:
        shown = form if request.POST.get("rows") else None  # emptying the box is no error
        return render(request, "accounts/paste_preview.html", {"form": shown})
    if "save" in request.POST:
        with transactions.worked_out(lambda: _checked(member, request), organisation.lock) as (form, can_be_saved):
            if can_be_saved:
                saving.save(organisation, form.changes, member)
                said = _("The paste is saved.") if form.changes else _("The directory has all of this already.")
                messages.success(request, said)
                return redirect("directory", organisation.slug)
    elif "preview" not in request.POST and unseen.is_valid():
        rows = unseen.cleaned_data["rows"]
        pasting.add_rows(organisation, rows, member)
        messages.success(
            request, ngettext("%(n)d row is saved.", "%(n)d rows are saved.", len(rows)) % {"n": len(rows)}
        )
        return redirect("directory", organisation.slug)
    last_paste = saving.last_paste_for(member)
    context = {
        "roles": lookup.Directory(organisation.pk, within=member.site_names).roles.values(),
        "form": form,
        "is_outdated": form.is_valid() and form.is_ready and "save" in request.POST,
        "last_paste": last_paste,
        "last_changes": saving.changes_of(last_paste) if last_paste else [],
    }
    return render(request, "accounts/directory.html", context)


def _checked(member: Member, request: HttpRequest) -> tuple[PreviewForm, bool]:
    form = PreviewForm(member, request.POST)
    return form, form.is_valid() and form.is_ready and (form.was_previewed or not form.changes)


@game_master_page
@require_POST
def undo_paste(request: HttpRequest, member: Member) -> HttpResponse:
    organisation = member.organisation
    with organisation.changing_directory():
        paste = saving.last_paste_for(member)
        if paste is None or str(paste.pk) != request.POST.get("paste"):
            messages.info(request, _("That paste has been undone already, or a newer one has followed it."))
        elif kept := saving.undo(paste, member):
            sentence = _("The paste is undone. What someone has changed since then stays, in: %(roles)s.")
            messages.warning(request, sentence % {"roles": ", ".join(kept)})
        else:
            messages.success(request, _("The paste is undone."))
    return redirect("directory", organisation.slug)


@game_master_page
def edit_role(request: HttpRequest, member: Member, role_id: UUID | None = None) -> HttpResponse:
    organisation = member.organisation
    if not request.POST:
        role = get_object_or_404(organisation.roles, pk=role_id) if role_id else Role(organisation=organisation)
        return _role_page(request, member, role.name, *forms_for(role, member))
    with organisation.changing_directory():
        if role_id is None:
            return _save_role(request, member, Role(organisation=organisation))
        if (stored := organisation.roles.filter(pk=role_id).first()) is None:
            return _role_is_gone(request, member)
        return (_delete_role if "delete" in request.POST else _save_role)(request, member, stored)


def _save_role(request: HttpRequest, member: Member, role: Role) -> HttpResponse:
    old_name, organisation = role.name, role.organisation
    form, holders = forms_for(role, member, request.POST)
    if not all([form.is_valid(), holders.is_valid()]):
        return _role_page(request, member, old_name, form, holders)
    form.save()
    site_records.named(organisation, [holder.site for holder in holders.save(commit=False) if holder.site], member)
    holders.save()
    if old_name and old_name != role.name:  # cards still name it as before
        lookup.map_name(organisation, old_name, role)
    if "another" in request.POST:
        return redirect("role", organisation.slug, role.pk)
    return redirect("directory", organisation.slug)


def _delete_role(request: HttpRequest, member: Member, role: Role) -> HttpResponse:
    if member.site_names:
        raise PermissionDenied
    is_from_a_page = "initial-name" in request.POST  # a program lists no holders
    if is_from_a_page and HolderFormSet(request.POST, instance=role).has_unseen_changes:
        messages.warning(request, _("Someone has changed the holders since you opened the page. Nothing was deleted."))
        return redirect("role", role.organisation.slug, role.pk)
    role.delete()
    messages.success(request, _("%(role)s is no longer in the directory.") % {"role": role.name})
    return redirect("directory", role.organisation.slug)


def _role_is_gone(request: HttpRequest, member: Member) -> HttpResponse:
    """What was typed comes back as a new role."""
    organisation = member.organisation
    if "delete" in request.POST:
        messages.info(request, _("This role had been deleted already."))
        return redirect("directory", organisation.slug)
    if "name" not in request.POST:
        raise Http404
    typed = {
        name: value
        for name, value in request.POST.dict().items()
        if not name.startswith("initial-") and not name.endswith("-id")
    } | {"initial-name": ""}
    role = Role(organisation=organisation)
    messages.warning(request, _("Someone has deleted this role since you opened the page. To add it back, save again."))
    return _role_page(request, member, "", *forms_for(role, member, typed))


def _role_page(request: HttpRequest, member: Member, name: str, form: RoleForm, holders: Any) -> HttpResponse:
    context = {
        "form": form,
        "holders": holders,
        "name": name,
        "sites": member.site_names or lookup.sites(member.organisation),
        "shared_holders": form.instance.holders.filter(site="") if member.site_names else [],
    }
    return render(request, "accounts/role.html", context)
