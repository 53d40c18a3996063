"""What is slow happens while moves can still be made."""

import hashlib
import uuid
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest
from django.contrib.auth import base_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.directory import paste_forms, pasting
from accounts.members import invitations
from accounts.models import Holder
from accounts.write_lock.base import DatabaseWrapper
from decks import api as deck_api
from decks.importing import plans, undoing
from decks.studio import drafts, publishing
from installation.backups import archive as backups
from programmes.exchange import archive
from programmes.exchange.parts import records
from programmes.set_up import workshops
from register import linking
from reports import results
from sessions.models import Table
from sessions.play import storage
from sessions.refusals import Refusal
from sessions.room import controls
from tests.api import Room
from tests.cards import deck, scenario
from tests.conftest import PASSWORD
from tests.forms import opened
from tests.programmes import holding
from tests.programmes.exchange.places import Place, debriefed, edited

SLOW = [
    (publishing, "read_deck"),
    (deck_api, "_warnings"),
    (plans, "plan"),
    (undoing, "Aftermath"),
    (paste_forms, "changes_for"),
    (pasting, "changes_for"),
    (linking, "relinked"),
    (results, "_counted"),
    (records, "try_out"),
    (archive.Writer, "add"),
    (backups, "write_rows"),
    (base_user, "make_password"),
]


@pytest.mark.sqlite_only
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_reading_checking_counting_zipping_and_hashing_hold_no_lock(is_locked, monkeypatch):
    office, elsewhere, locked = Place("office"), Place("elsewhere"), defaultdict(set)
    holding.new_programme(office.owner, {"Coast": 20})
    office.organisation.programmes.update(keeps_register=True)
    ours, workshop = office.organisation.decks.get(), office.hold(end=False)

    def watch(holder, name):
        def watched(*args, **kwargs):
            locked[holder, name].add(is_locked())
            return slow(*args, **kwargs)

        slow = getattr(holder, name)
        monkeypatch.setattr(holder, name, watched)

    def send(name, *things, status=302, to=office, **values):
        address = reverse(name, args=[to.organisation.slug, *(thing.pk for thing in things)])
        response = to.pages.post(address, values | {"once": uuid.uuid4().hex})
        assert response.status_code == status, name
        return response

    for each in SLOW:
        watch(*each)
    keyed = {"Authorization": f"Bearer {office.api.token}", "Idempotency-Key": "1"}
    assert Client().post("/api/v1/decks/", deck(scenario()), "application/json", headers=keyed).status_code == 201
    pasted = "Question,Option 1,Option 2,Policy option,Guidance\nA gift?,Keep it,Return it,2,None is kept"
    previewed = hashlib.sha256(pasted.encode()).hexdigest()
    send("import-deck", source="pasted", pasted=pasted, deck=ours.pk, previewed=previewed, keep_faulty="on", save="")
    send("past-import", ours, ours.imports.get())
    send("publish-deck", ours)
    send("directory", rows="Guard,Made Up,555 0100")
    send("directory", rows="Guard,Made Up,555 0100", save="")
    send("add-to-register", workshop, rows="Amina Yusuf")
    send("staff-list", rows="Amina Yusuf\t7\tCoast", save="")
    send("end-workshop", workshop)
    send("make-kit", office.programme, site=office.programme.sites.get().pk, status=200)
    file = b"".join(send("send-results", place="Office", status=200))
    send("bring-in", to=elsewhere, file=SimpleUploadedFile("results.zip", file), status=200)
    send("bring-in", to=elsewhere, file=SimpleUploadedFile("results.zip", file), confirmed="")
    assert b"".join(send("laptop-backup", status=200))
    link = invitations.invite(office.member, "new@example.org", "manager")[1]
    assert Client().post(link, {"name": "Mina", "password": PASSWORD, "once": "1"}).status_code == 302

    assert locked == {each: {False} for each in SLOW}


@pytest.mark.sqlite_only
def test_a_bad_file_leaves_nothing_and_one_that_is_cut_off_can_be_brought_in_again(
    other_writer, moves_always_wait, monkeypatch
):
    laptop, office = Place("laptop"), Place("office")
    holding.new_programme(laptop.owner, {"Coast": 20})
    laptop.organisation.programmes.update(keeps_register=True)
    debriefed(laptop)
    file, begin_again = laptop.results(register=True), DatabaseWrapper.begin_again

    with pytest.raises(Refusal, match="damaged"):
        office.read(edited(file, lambda contents: contents["workshops"][0]["actions"][-1].update(origin="note:?")))
    assert not office.organisation.workshops.exists()

    def fail_at_last(database):
        if next(turns) == last:
            raise OperationalError("disk I/O error")
        begin_again(database)

    monkeypatch.setattr(DatabaseWrapper, "begin_again", fail_at_last)
    last = 0
    while True:
        turns, last = count(), last + 3
        with suppress(OperationalError):
            office.read(file)
            break
        assert office.organisation.workshops.exists()

    monkeypatch.undo()
    assert last > 10
    assert office.report() == laptop.report()
    assert office.workshop.register_entries.count() == 2
    assert not office.read(file).changes_anything


@pytest.mark.sqlite_only
def test_more_time_for_all_that_is_cut_off_and_sent_again_reaches_each_table_once(other_writer, moves_always_wait):
    office = Place("office")
    room = Room.playing(office.api, seats=6, tables=2, minutes=30)
    address, form = f"/o/office/{room.path}control/", {"control": "add_time", "once": uuid.uuid4().hex}

    def ends():
        return [storage.state_of(table).ends_at for table in Table.objects.all()]

    def crash_at_the_second(table, order):
        if table.number == 2:
            raise SystemExit
        apply_control(table, order)

    before, apply_control = ends(), controls.apply_control
    with patch.object(controls, "apply_control", crash_at_the_second), pytest.raises(SystemExit):
        office.pages.post(address, form)
    office.pages.post(address, form)
    assert ends() == [end + timedelta(minutes=5) for end in before]


@pytest.mark.sqlite_only
def test_a_tutorial_that_is_cut_off_can_be_played(other_writer, moves_always_wait):
    office = Place("office")
    ours = office.api.post("decks/", deck(scenario()), 201)["id"]
    form = opened(office.pages, "/o/office/workshops/new/", "Try it alone", conduct=ours, tables="2")
    with patch.object(DatabaseWrapper, "begin_again", side_effect=SystemExit), pytest.raises(SystemExit):
        office.pages.post(*form)  # it stops just after its first commit

    assert (office.workshop.rehearsal, office.workshop.tutorial) == (True, True)
    assert [(table.phase, table.players.count()) for table in Table.objects.all()] == [("drawing", 5), ("lobby", 0)]


@pytest.mark.sqlite_only
def test_a_programme_that_is_deleted_while_its_workshop_is_prepared_is_not_found(other_writer):
    office = Place("office")
    programme, title_at = holding.new_programme(office.owner, {}), workshops._title_at

    def delete_meanwhile(*args):
        for rows in (programme.cards, office.organisation.programmes):
            other_writer.execute(f"DELETE FROM {rows.model._meta.db_table}")
        return title_at(*args)

    with patch.object(workshops, "_title_at", delete_meanwhile):
        answer = office.pages.post(reverse("start-programme-workshop", args=["office", programme.pk]), {"once": "1"})
    assert (answer.status_code, office.organisation.workshops.count()) == (404, 0)


def test_twenty_times_the_rows_take_no_more_statements(organisation, game_master):
    def statements(size):
        cards = [scenario(f"card-{number}") for number in range(size)]
        rows = [pasting.Row("Guard", f"Holder {number}", "555", f"Site {size} {number}") for number in range(size)]
        with CaptureQueriesContext(connection) as made:
            ours = publishing.create_published(organisation, deck(*cards))
            drafts.move(ours.cards.first(), size)
            copied = drafts.copy(ours, organisation)
            pasting.add_rows(organisation, rows)
            pasting.add_rows(organisation, [replace(row, reach="556") for row in rows])
        assert [card.key for card in copied.cards.all()] == [card["key"] for card in cards[1:] + cards[:1]]
        assert Holder.objects.filter(site__startswith=f"Site {size} ", reach="556").count() == size
        return len(made)

    assert statements(4) >= statements(80)
