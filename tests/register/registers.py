"""Workshops that keep a register, and what its pages show."""

import itertools
from datetime import UTC, datetime

import lxml.html
from django.core.files.uploadedfile import SimpleUploadedFile

from register import signing
from register.names import Named
from sessions.models import Workshop
from tests.api import Room
from tests.forms import filled

_codes = itertools.count()


def room_with_a_register(api):
    room = Room.set_up(api)
    Workshop.objects.filter(pk=room.workshop["id"]).update(keeps_register=True)
    return room


def held(organisation, *signers, on="2026-11-20", site="", acknowledged=False, **facts):
    """An ended workshop. A signer is a name, or “name#number”."""
    at = datetime.fromisoformat(f"{on}T12:00").replace(tzinfo=UTC)
    if site:
        organisation.sites.get_or_create(name=site)
    usual = {"title": f"Workshop of {on}", "game": "conduct", "settings": {}, "seed": 1, "code": f"{next(_codes):06}"}
    workshop = organisation.workshops.create(
        **usual | facts, site=site, keeps_register=True, play_ended_at=at, ended_at=at
    )
    signing.sign(workshop, [Named(*signer.split("#")) for signer in signers], acknowledged=acknowledged)
    return workshop


def preview(person, rows="", file=None):
    sent = {"rows": rows} | ({"file": SimpleUploadedFile("staff", file)} if file else {})
    return person.pages.post(f"{person.home}register/staff/", sent)


def list_staff(person, rows="", file=None, **ticked):
    page = preview(person, rows, file).text
    saved = person.pages.post(*filled(page, f"{person.home}register/staff/", "Save the staff list", **ticked))
    assert saved.status_code == 302


def names_on(person, path="register/", **query):
    page = lxml.html.fromstring(person.pages.get(person.home + path, query).text)
    return page.xpath("//*[@id='people']//li//a/bdi/text()")


def counts_on(person, path="register/", **query):
    page = lxml.html.fromstring(person.pages.get(person.home + path, query).text)
    return {count.tail.strip(): int(count.text) for count in page.xpath("//*[@class='standings-of-staff']//strong")}
