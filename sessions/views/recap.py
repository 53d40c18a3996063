"""A player's recap, as a page and as one file that needs no connection."""

from pathlib import Path

from csp.constants import NONCE
from csp.decorators import csp_replace
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sessions.screens import recap
from sessions.views.joining import player_of

STYLES = ("css/base.css", "css/cards.css", "css/recap.css")


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _shown(request, "sessions/recap/page.html", {})


@never_cache
@require_safe
@csp_replace({"style-src": [NONCE]})  # an old phone shows the file in place of saving it
def as_file(request: HttpRequest) -> HttpResponse:
    styles = "".join(Path(str(finders.find(name))).read_text("utf-8") for name in STYLES)
    response = _shown(request, "sessions/recap/file.html", {"styles": mark_safe(styles)})
    if "Location" not in response:
        response["Content-Disposition"] = str(content_disposition_header(True, "followthrough-recap.html"))
    return response


def _shown(request: HttpRequest, template: str, context: dict[str, str]) -> HttpResponse:
    player = player_of(request)
    if player is None or not recap.is_open(player.table):
        return redirect("phone")
    table = player.table
    return render(
        request, template, {"workshop": table.workshop, "table": table, "recap": recap.recap_of(table), **context}
    )
