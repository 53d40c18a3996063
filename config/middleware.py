import sys
from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django import db
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from decks.printing import typesetting
from sessions.json_bodies import HALF_A_CHARACTER
from sessions.play.storage import UnreadableTable


class ContentPolicyMiddleware(CSPMiddleware):
    """Names the page's own socket, which 'self' does not cover in older Safari."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            with suppress(DisallowedHost):
                parts.update = {"connect-src": [f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"]}
        return parts


class UnstorableMiddleware(MiddlewareMixin):
    """Bad input that no page expects: a NUL for PostgreSQL, half a character for UTF-8, or too many digits for int."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, db.DataError) or (isinstance(exception, ValueError) and _has_unusable_value(request)):
            return render(request, "unstorable.html", status=400)
        return None


def _has_unusable_value(request: HttpRequest) -> bool:
    return any(
        (len(value) > sys.get_int_max_str_digits() and value.isdecimal()) or HALF_A_CHARACTER.search(value)
        for sent in (request.GET, request.POST)
        for _name, values in sent.lists()
        for value in values
    )


class PdfMiddleware(MiddlewareMixin):
    """For every view that makes a PDF. A program waits for its turn. A page asks not to, and says that it waits."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.META.get("HTTP_X_PDF") == "unless-busy" and typesetting.is_busy():
            return HttpResponse(status=202, headers={"X-PDF": "busy", "Cache-Control": "no-store"})
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, typesetting.NotMade):
            return None
        return render(request, "pdf_not_made.html", {"problem": exception}, status=503)


class UnreadableTableMiddleware(MiddlewareMixin):
    """For every page that needs the game of a damaged table: its phones, its projector and its report."""

    # It is the innermost, so all the others then run on one thread. Or each would change threads twice a request.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, UnreadableTable):
            return None
        return render(request, "sessions/unreadable_table.html", {"refusal": exception}, status=exception.status)
