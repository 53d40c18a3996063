"""Every page of an organisation gets its member from here, and scopes its queries through that member."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.models import Member, MemberRole
from accounts.once.pages import answered_before, once_only

Page = Callable[..., HttpResponse]


class HtmxRequest(HttpRequest):
    """The type of every request, for a view that reads what django-htmx's middleware adds."""

    htmx: HtmxDetails


def member_page(role: MemberRole | None = None, *, for_every_site: bool = False) -> Callable[[Page], Page]:
    """Turns the URL's organisation into the view's `member`. To anyone else, the organisation does not exist.

    A page `for_every_site` changes what all sites share, so it is closed to a member who is limited to some.
    """

    def decorate(view: Page) -> Page:
        @never_cache
        @wraps(view)
        def page(request: HtmxRequest, organisation: str, **kwargs: Any) -> HttpResponse:
            members = Member.objects.select_related("organisation", "user")
            member = members.filter(organisation__slug=organisation, user_id=request.user.pk or 0).first()
            request.member = member  # type: ignore[attr-defined]
            if member is None or (role and not member.acts_as(role)):
                return answered_before(request) or _refuse(request, member)
            if for_every_site and member.site_names:
                return answered_before(request) or render(request, "accounts/for_every_site.html", status=403)
            try:
                with timezone.override(member.organisation.time_zone):
                    return once_only(view)(request, member, **kwargs)
            except Http404:
                if request.method == "GET" and request.htmx:  # what an open page shows has been deleted
                    return HttpResponseClientRefresh()
                raise

        return page

    return decorate


def _refuse(request: HtmxRequest, member: Member | None) -> HttpResponse:
    if request.method == "GET" and request.htmx:
        return HttpResponseClientRefresh()  # or a console would stay on show, and go on polling
    if not request.user.is_authenticated:
        # A form's own address may not open as a page. Its draft waits on the page that it was sent from.
        came_from = request.headers.get("Referer") if request.method == "POST" else None
        return redirect_to_login(came_from or request.get_full_path())
    raise PermissionDenied if member else Http404


game_master_page = member_page(MemberRole.GAME_MASTER)
programme_lead_page = member_page(MemberRole.GAME_MASTER, for_every_site=True)


def navigation(request: HttpRequest) -> dict[str, Any]:
    member = getattr(request, "member", None)
    if member is None:
        return {}
    return {"member": member, "organisation": member.organisation, "has_public_url": bool(settings.PUBLIC_URL)}
