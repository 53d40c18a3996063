"""A ticket says which revisions a page shows, and lets its holder learn one thing: that this is no longer so.

Only the page's own view gives out the next one. So a socket has no rights that the view has not just checked.
"""

import time
from dataclasses import dataclass
from typing import Any, Self

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sessions.live.following.subjects import Revisions

SECONDS = 5  # until the view is asked again: about the reader's rights, and about what changes with time alone
SECONDS_IN_A_CROWD = 600
HEADER = "Ticket"
SALT = "ticket"


@dataclass(frozen=True)
class Ticket:
    revisions: Revisions
    issued: float
    ends: float
    is_in_a_crowd: bool  # one of hundreds of phones, which must not all ask at once

    @classmethod
    def issue(cls, revisions: Revisions, seconds: float = SECONDS, *, is_in_a_crowd: bool = False) -> Self:
        now = time.time()
        return cls(revisions, now, now + (SECONDS_IN_A_CROWD if is_in_a_crowd else seconds), is_in_a_crowd)

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None if this installation did not issue it, or if it has run out."""
        ticket, now = cls._unsigned(text), time.time()
        # A clock that was set back would freeze the page for as long.
        return ticket if ticket and ticket.issued - SECONDS < now < ticket.ends else None

    @classmethod
    def _unsigned(cls, text: str) -> Self | None:
        try:
            revisions, issued, ends, is_in_a_crowd = signing.Signer(salt=SALT).unsign_object(text)
        except (signing.BadSignature, UnicodeError):
            return None
        return cls({(name, key): revision for (name, key), revision in revisions}, issued, ends, is_in_a_crowd)

    def __str__(self) -> str:
        values = [list(self.revisions.items()), self.issued, self.ends, self.is_in_a_crowd]
        return signing.Signer(salt=SALT).sign_object(values)

    def only_renews(self, request: HttpRequest) -> bool:
        """Whether the page's last ticket, which may have run out, has the same revisions."""
        last = self._unsigned(request.headers.get(HEADER, ""))
        return last is not None and last.revisions == self.revisions

    def unchanged(self) -> HttpResponse:
        return HttpResponse(status=204, headers={HEADER: str(self)})  # htmx then leaves the page alone

    def render(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        response = render(request, template, context | {"ticket": self})
        response[HEADER] = str(self)
        return response

    def render_if_changed(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        """The context's `seen` stands for all that the template shows. A page sends back the one that it has."""
        if request.method == "GET" and request.GET.get("seen") == context["seen"]:
            return self.unchanged()
        return self.render(request, template, context)
