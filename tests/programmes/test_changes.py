import csv
import io
import json
import re
import zipfile
from datetime import date

import pytest
from django.db import IntegrityError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Organisation
from installation import deleting, exporting
from reports.actions import lifecycle, of_members, owner_links
from reports.models import Action
from reports.reminders import sending
from tests.conftest import person
from tests.forms import opened
from tests.programmes.every_site import limit, programme_at, set_change
from tests.reports.actions.acting import page_of, step
from tests.reports.reminders.reminding import Clock, ended_workshop, plan


@pytest.fixture
def programme(organisation):
    return programme_at(organisation, "Coast", "Delta", "Hills")


def words(response):
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


def owners_by_site():
    return {action.site_name: (action.owner_name, action.owner_email) for action in Action.objects.all()}


def test_each_site_gets_the_holder_of_the_role_or_the_owner_who_was_typed(programme, manager):
    role = programme.organisation.roles.create(name="Finance")
    role.holders.create(name="Wei", reach="wei@example.org")
    role.holders.create(name="Amina", reach="0700 1, amina@example.org", site="Coast")
    typed = {"title": "Open a register", "role": role.pk, f"name-{programme.sites.get(name='Hills').pk}": "Olena"}
    manager.pages.post(*opened(manager.pages, page_of("new-programme-change", programme), "Give it", **typed))
    assert owners_by_site() == {
        "Coast": ("Amina", "amina@example.org"),
        "Delta": ("Wei", "wei@example.org"),
        "Hills": ("Olena", ""),
    }


def test_sites_with_no_owner_are_named_and_no_site_gets_the_change(programme, manager):
    typed = {"title": "Open a register", f"name-{programme.sites.get(name='Delta').pk}": "Olena"}
    page = manager.pages.post(*opened(manager.pages, page_of("new-programme-change", programme), "Give it", **typed))
    assert "These sites need an owner: Coast, Hills." in page.text
    assert 'value="Olena"' in page.text
    assert not Action.objects.exists()


def test_each_site_completes_its_own_and_the_programme_counts_them(programme, game_master, manager, settings):
    settings.PUBLIC_URL = "http://testserver"
    actions = set_change(programme, game_master.member, due=date(2020, 3, 1))
    link = owner_links.link_to(actions["Coast"])
    assert "you are its owner for Coast" in words(Client().get(link))
    Client().post(link, {"step": "complete", "text": "It is on the wall"})
    manager.pages.post(page_of("action", actions["Coast"]), {"step": "verify"})
    shown = step(manager, actions["Delta"], "drop", reason="The office has closed")
    assert (shown["workshop"], shown["programme"], shown["site"]) == (None, str(programme.pk), "Delta")

    workshop = ended_workshop(programme.organisation, programme=programme, site="Delta")
    lifecycle.create(workshop, game_master.member, plan("Fix the gate", date(2090, 1, 1)))
    page = words(manager.pages.get(page_of("programme-changes", programme)))
    assert "Open a gift register 1 of 2 verified 1 overdue" in page
    assert "Agreed at the workshops 0 of 1 verified Fix the gate" in page
    assert "Hills · Conduct 2027" in manager.pages.get(reverse("follow-up", args=["relief"])).text
    assert len(manager.api.get(f"actions/?programme={programme.pk}")["results"]) == 3
    rows = csv.DictReader(io.StringIO(manager.pages.get(reverse("export-actions", args=["relief"])).text))
    assert {row["Workshop"]: row["Verified by"] for row in rows}["Coast · Conduct 2027"] == "manager@example.org"


def test_a_later_site_is_given_it_and_a_correction_reaches_the_open_actions(programme, manager):
    actions = set_change(programme, manager.member)
    step(manager, actions["Coast"], "complete", evidence="Done")
    lifecycle.correct(actions["Hills"], manager.member, "Open a gift register", date(2090, 6, 1))
    lakes = programme.sites.create(organisation=programme.organisation, name="Lakes")
    assert "Give it to 1 new site" in manager.pages.get(page_of("programme-changes", programme)).text
    page = reverse("programme-change", args=["relief", programme.pk, actions["Coast"].common_id])
    manager.pages.post(*opened(manager.pages, page, "Save", title="Open a gift book", **{f"name-{lakes.pk}": "Wei"}))
    assert {action.site_name: (action.title, action.due.month) for action in Action.objects.all()} == {
        "Coast": ("Open a gift register", 3),
        "Delta": ("Open a gift book", 3),
        "Hills": ("Open a gift book", 6),
        "Lakes": ("Open a gift book", 3),
    }


def test_a_limited_member_sees_the_total_and_their_own_site_and_sets_nothing(programme, owner, manager):
    set_change(programme, owner.member)
    page = words(limit(manager, "Coast").pages.get(page_of("programme-changes", programme)))
    assert "0 of 3 verified Site by site Coast" in page
    assert "Delta" not in page
    refused = manager.pages.get(page_of("new-programme-change", programme))
    assert refused.status_code == 403
    assert "You work for: Coast." in words(refused)


def test_mail_goes_to_each_owner_and_to_the_members_of_that_site(programme, owner, settings, mailoutbox, monkeypatch):
    settings.SENDS_MAIL, organisation = True, programme.organisation
    Clock(monkeypatch, organisation)
    for site in ("Coast", "Delta"):
        limit(person(organisation, f"manager-{site}@example.org", "manager"), site)
    limit(person(organisation, "gm-delta@example.org", "game_master"), "Delta")
    actions = set_change(programme, owner.member)
    lifecycle.complete(actions["Coast"], None, lifecycle.Evidence("Done"))
    sending.send_due()
    mails = {mail.to[0].partition("@")[0]: mail for mail in mailoutbox}
    assert set(mails) == {"manager-coast", "delta", "hills"}
    assert "what it asks of every site: Delta · Conduct 2027" in mails["delta"].body
    assert "DESCRIPTION:Delta · Conduct 2027" in mails["delta"].attachments[0].content
    assert mails["manager-coast"].reply_to == mails["hills"].reply_to == ["owner@example.org"]


def test_a_member_who_leaves_hands_on_a_sites_action(programme, owner):
    set_change(programme, owner.member)
    leaver = person(programme.organisation, "coast@example.org", "manager").member
    assert "Coast · Conduct 2027" in owner.pages.get(page_of("remove-member", leaver)).text
    of_members.remove_and_hand_on(leaver, owner.member, "Olena", "")
    assert owners_by_site()["Coast"] == ("Olena", "")


def test_they_are_exported_and_deleted_with_the_organisation(programme, owner, manager):
    limit(manager, "Hills")
    action = set_change(programme, owner.member)["Coast"]
    lifecycle.complete(action, None, lifecycle.Evidence(file_name="wall.txt", file=b"On the wall"))
    exporting.export(owner.member, file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        folder = f"programmes/conduct-2027-{programme.pk}"
        by_site = {each["site"]: each for each in json.loads(archive.read(f"{folder}/actions.json"))}
        assert archive.read(f"{folder}/{by_site['Coast']['history'][-1]['file']}") == b"On the wall"
        assert json.loads(archive.read("sites.json"))[0] == {"name": "Coast", "staff": None}
        assert [each["sites"] for each in json.loads(archive.read("members.json"))] == [None, ["Hills"]]
    deleting.delete(programme.organisation)
    assert not Action.objects.exists()
    assert not Organisation.objects.exists()


def test_an_action_has_a_workshop_or_a_programme_and_a_site(programme):
    with pytest.raises(IntegrityError):
        Action.objects.create(programme=programme, title="Nowhere", due=date(2090, 1, 1))


def test_the_pages_queries_do_not_grow_and_the_newest_change_is_first(programme, manager):
    counts = []
    for number in range(7):
        set_change(programme, manager.member, f"Change {number}")
        workshop = ended_workshop(programme.organisation, code=f"CODE{number}", programme=programme)
        lifecycle.create(workshop, manager.member, plan())
        with CaptureQueriesContext(connection) as queries:
            page = manager.pages.get(page_of("programme-changes", programme))
        counts.append(len(queries))
    assert len(set(counts)) == 1
    assert re.findall(r"Change (\d)", page.text) == list("65432")
