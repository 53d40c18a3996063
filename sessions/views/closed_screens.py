"""What a room sees when the workshop on its projector is deleted, or the link is replaced."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import HtmxRequest, Page


def closes_calmly(view: Page) -> Page:
    @wraps(view)
    def screen(request: HtmxRequest, *args: Any, **route: Any) -> HttpResponse:
        try:
            return view(request, *args, **route)
        except Http404:
            if request.htmx:  # or the old picture would stay on show
                return HttpResponseClientRefresh()
            return render(request, "sessions/screens/closed.html", status=404)

    return screen
