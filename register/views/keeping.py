"""What holds for the whole organisation: its staff list, and its periods."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import member_page
from accounts.models import Member, MemberRole
from register import erasing
from register.forms import PeriodsForm, StaffListForm
from register.models import Periods
from register.staff_list import saving

PREVIEWED = 5


@member_page(MemberRole.GAME_MASTER, for_every_site=True)  # a staff number can be at any site
def staff_list(request: HttpRequest, member: Member) -> HttpResponse:
    organisation = member.organisation
    if "erase" in request.POST:
        erasing.erase_staff_list(member)
        messages.success(request, _("The staff list is erased."))
        return redirect("register", organisation.slug)
    form = StaffListForm(request.POST, request.FILES) if request.method == "POST" else StaffListForm()
    if not form.is_valid() or "change" in request.POST:
        return render(request, "register/staff_list.html", {"form": form, "listed": organisation.staff_list.count()})
    if "save" in request.POST:
        saving.save(member, form.listed, replace="replace" in request.POST)
        messages.success(request, _("The staff list is saved."))
        return redirect("register", organisation.slug)
    context = {"form": form, "plan": saving.plan(organisation, form.listed), "first": form.listed.people[:PREVIEWED]}
    return render(request, "register/staff_preview.html", context)


@member_page(MemberRole.OWNER)
def periods(request: HttpRequest, member: Member) -> HttpResponse:
    form = PeriodsForm(request.POST or None, Periods.of(member.organisation))
    if not form.is_valid() or form.would_erase:
        return render(request, "register/periods.html", {"form": form})
    erasing.erase_expired_of(form.save(), member)
    messages.success(request, _("Saved."))
    return redirect("register", member.organisation.slug)
