"""Every page and every form that it shows, with values that no browser would offer. A new page is swept by itself."""

import copy
import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django import db
from django.core.handlers.wsgi import WSGIRequest
from django.http import QueryDict
from django.test import Client
from django.urls import resolve, reverse

from accounts.members import invitations
from decks.studio import suggestions
from reports.actions import lifecycle, owner_links
from reports.debrief import dot_vote
from reports.debrief.leading import debrief_of
from reports.models import Action
from reports.pulse import collecting
from sessions.models import Workshop
from sessions.room import ending
from tests.api import play_scenario
from tests.config.addresses import ARGUMENTS
from tests.config.bad_input.bad_values import FAR_DATES, NUL, TOO_LARGE_FOR_SQL, TOO_LONG_FOR_PYTHON, stores_a_nul
from tests.config.bad_input.page_forms import TYPED, submissions
from tests.config.routes import BY_SECRET, PAGES, PUBLIC

BAD_NUMBERS = [TOO_LONG_FOR_PYTHON, TOO_LARGE_FOR_SQL]


def _kind_of(word):
    """The same for option_1 and option_2, and for two IDs."""
    return re.sub(r"[-0-9a-f]*\d[-0-9a-f]*", "#", word)


class Sweep:
    """Each request is rolled back. It notes the server errors, and any NUL that would have been stored."""

    def __init__(self, monkeypatch):
        self.faults, self.tried, self.read_from_query = [], set(), set()
        read = self.read_from_query

        class Query(QueryDict):
            def __getitem__(self, name):
                read.add(name)
                return super().__getitem__(name)

            def __contains__(self, name):
                read.add(name)
                return super().__contains__(name)

        monkeypatch.setattr(WSGIRequest, "GET", property(lambda request: Query(request.META["QUERY_STRING"])))

    def page(self, client, url):
        self.read_from_query.clear()
        page = self.send(client, "get", url)
        if unswept := [name for name in sorted(self.read_from_query) if self._is_new(url, "?", name)]:
            for bad in [*BAD_NUMBERS, NUL]:
                self.send(client, "get", url, dict.fromkeys(unswept, bad))
        if page and not page.streaming and b"<form" in page.content:
            for form in submissions(page.text, url):
                for changes in self._changes(form) if form.method == "post" else ():
                    self.send(client, "post", form.url, form.values | changes)

    def _changes(self, form):
        """What people type is spoilt all at once. The rest steers the view, so it is spoilt one value at a time."""
        typed = tuple(name for name, kind in form.types.items() if kind in TYPED)
        if typed and self._is_new(form.url, _kind_of(" ".join(form.button or ())), typed):
            yield dict.fromkeys(typed, NUL)
        if typed and self._is_new(form.url, typed):
            yield dict.fromkeys(typed, TOO_LONG_FOR_PYTHON)
        for name, value in form.values.items():
            # One piece of code reads every form's key. Django cuts a formset to 2,000, which take seconds to draw.
            if name == "once" or name.endswith("-TOTAL_FORMS"):
                continue
            if name not in typed and self._is_new(form.url, _kind_of(name)):
                is_date, is_number = form.types.get(name) == "date", value.isdecimal() or not value
                yield from ({name: bad} for bad in (FAR_DATES if is_date else BAD_NUMBERS if is_number else [NUL]))

    def _is_new(self, url, *what):
        count = len(self.tried)
        self.tried.add((resolve(urlsplit(url).path).url_name, *what))
        return len(self.tried) > count

    def send(self, client, method, url, values=None):
        def note(fault):
            sent = {name: value[:24] for name, value in (values or {}).items()}
            self.faults.append(f"{fault}: {method} {url[:120]} {sent}")

        def watch(execute, sql, parameters, *more):
            if stores_a_nul(sql, parameters):
                note("a NUL is stored")
            return execute(sql, parameters, *more)

        cookies = copy.deepcopy(client.cookies)
        with db.transaction.atomic(), db.connection.execute_wrapper(watch):
            try:
                return getattr(client, method)(url, values, follow=set(FAR_DATES) & {*(values or {}).values()})
            except Exception as error:
                note(repr(error)[:100])
            finally:
                db.transaction.set_rollback(True)
                client.cookies = cookies


@pytest.fixture
def sweep(monkeypatch):
    return Sweep(monkeypatch)


def test_no_value_in_a_form_or_a_query_gives_a_server_error(ours, owner, sweep, settings):
    workshop, action = (
        Workshop.objects.get(pk=ours.values["workshop_id"]),
        Action.objects.get(pk=ours.values["action_id"]),
    )
    workshop.tables.create(number=2, code="SECOND")
    workshop.pulses.all().delete()
    play_scenario(ours.room.devices)
    workshop.notes.create(kind="idea", text="More light", status="approved")
    owner.pages.cookies["device"] = ours.device_token
    settings.PUBLIC_URL, settings.SENDS_MAIL = "http://testserver", True

    def visit(*names):
        for name in names:
            sweep.page(owner.pages, ours.url(name) if name in PAGES else reverse(name, args=PUBLIC[name]))

    visit(*PAGES, *(name for name in PUBLIC if not name.startswith("api-")))
    for url in (
        reverse("account_login"),
        reverse("join-with-code", args=[workshop.code]),
        reverse("suggest", args=[suggestions.box_of(workshop.organisation).key]),
        invitations.invite(owner.member, "other@example.org", "manager")[1],
        urlsplit(owner_links.link_to(action)).path,
    ):
        sweep.page(Client(), url)

    ending.end_play(workshop)
    workshop.refresh_from_db()
    dot_vote.open_vote(debrief_of(workshop))
    for step in owner.pages.get(ours.url("debrief")).context["steps"]:
        owner.pages.post(ours.url("debrief"), {"step": step.key})
        visit("debrief")
    visit("debrief-phone")

    ours.room.end()
    workshop.refresh_from_db()
    lifecycle.complete(action, None, lifecycle.Evidence("Fixed"))
    visit("report", "action", "follow-up", "match-contacts", "close-workshop")
    Workshop.objects.update(ended_at=workshop.ended_at - timedelta(days=30))
    workshop.refresh_from_db()
    pulse = collecting.open_pulse(workshop, 30)
    visit("pulse")
    sweep.page(Client(), reverse("pulse-link", args=[pulse.key]))

    assert not sweep.faults, "\n".join(sweep.faults)
    reached = {(name, what[-1]) for name, *what in sweep.tried}
    assert {("player", "table"), ("new-action", "due"), ("pulse", "returned"), ("audit-log", "page")} <= reached


@pytest.mark.parametrize("bad", [*BAD_NUMBERS, NUL], ids=["too long for Python", "too large for SQL", "NUL"])
def test_no_value_in_an_address_gives_a_server_error(ours, owner, sweep, bad):
    for name in PAGES:
        for argument in ARGUMENTS[name]:
            if isinstance(ours.values[argument], int):
                sweep.send(owner.pages, "get", ours.url(name, **{argument: 987654321}).replace("987654321", bad))
    for name in BY_SECRET:
        url = reverse(name, args=["SECRET", 1][: len(ARGUMENTS[name])])
        sweep.send(Client(), "get", url.replace("SECRET", bad))
    sweep.send(Client(), "get", reverse("account_reset_password_from_key", args=[TOO_LARGE_FOR_SQL, bad]))
    assert not sweep.faults, "\n".join(sweep.faults)
