"""Pages with one part that follows the server."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import HtmxRequest
from sessions.live.following.tickets import Ticket


def live_page(request: HtmxRequest, ticket: Ticket, page: str, part: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page for a browser; for htmx the part, and only if it differs from the one that it has `seen`."""
    if request.htmx:
        return ticket.render_if_changed(request, "reports/polled.html", context | {"part": part})
    return ticket.render(request, page, context | {"part": part})


def leave_for(request: HtmxRequest, url: str) -> HttpResponse:
    """htmx would follow a plain redirect, and put a whole page inside the part."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
