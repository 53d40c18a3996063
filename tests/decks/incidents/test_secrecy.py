"""An incident's own words: who reads them, and where they never go."""

import io
import json
import logging
import zipfile
from datetime import timedelta
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from decks.incidents import queue
from decks.models import Incident
from decks.studio import drafts
from installation import exporting
from installation.backups import making
from programmes.exchange import kits
from sessions import sweeper
from tests.conftest import person
from tests.decks.importing import importer
from tests.decks.incidents.made_up_log import as_csv
from tests.programmes.every_site import programme_at
from tests.releases.installation import RELEASES, Installation

MARKER = "Quillfeather"
LOG = as_csv(
    [["Date", "What happened", "Action"], *([f"{n} May", f"{MARKER} lost key {n}.", MARKER] for n in range(4))]
)
CARD = {"text": "Your key is gone.", "option_1": "Wait", "option_2": "Tell", "option_3": "Copy one", "once": "1"}


@pytest.fixture
def first(game_master):
    """The first incident's address. Its log was offered as a deck, under a telling name."""
    return importer.save(game_master, LOG, f"{MARKER}.csv", keep_faulty="on", once="1").url


def pages_with_the_words(reader, first):
    deck, home = first.partition("incidents/")[0], reader.home
    asking = reverse("draft-with-assistant", args=[reader.member.organisation.slug]) + f"?deck={deck.split('/')[-2]}"
    others = [f"{home}{page}" for page in ("decks/", "cards/?q=lost+key", "audit-log/")]
    pages = {
        page: reader.pages.get(page) for page in (first, f"{deck}incidents/", deck, f"{deck}publish/", asking, *others)
    }
    assert all("no-store" in page["Cache-Control"] for page in pages.values() if page.status_code == 200)
    return [address.removeprefix(deck) for address, page in pages.items() if MARKER in page.text]


def test_only_its_importer_and_owners_read_an_incident(first, game_master, owner, manager, outsider):
    colleague = person(owner.member.organisation, "colleague@example.org", "game_master")
    assert [len(pages_with_the_words(reader, first)) for reader in (game_master, owner)] == [2, 2]
    assert [pages_with_the_words(reader, first) for reader in (colleague, manager, outsider)] == [[], [], []]
    assert [colleague.pages.post(first, sent).status_code for sent in (CARD, {"discard": ""})] == [404, 404]
    colleague.pages.post(first.partition("incidents/")[0] + "incidents/")
    assert Incident.objects.count() == 4
    game_master.member.delete()
    assert [len(pages_with_the_words(reader, first)) for reader in (colleague, owner)] == [0, 2]


def test_after_30_days_nobody_reads_it_and_the_sweep_erases_it(first, owner, monkeypatch):
    now = timezone.now()
    for later, readable, left in [(timedelta(days=29, hours=23), 2, 4), (timedelta(days=30), 0, 0)]:
        monkeypatch.setattr(timezone, "now", lambda later=later: now + later)
        owner.pages.force_login(owner.member.user)
        assert (len(pages_with_the_words(owner, first)), Incident.objects.count()) == (readable, 4)
        queue.erase_expired()
        assert Incident.objects.count() == left


def test_every_server_sweeps_within_ten_minutes():
    with mock.patch.object(sweeper, "repeat") as repeat:
        async_to_sync(sweeper.run)()
    repeat.assert_any_await(queue.erase_expired, 600)


def test_its_words_are_in_no_other_table_answer_log_or_file(first, game_master, owner, caplog):
    caplog.set_level(logging.DEBUG)
    organisation, deck = owner.member.organisation, importer.own_decks(owner).get()
    assert game_master.pages.post(first, CARD | {"text": f"{MARKER} lost key 0."}).status_code == 200
    second = game_master.pages.post(first, CARD).url
    game_master.pages.post(second, CARD)
    drafts.delete(deck.cards.last())
    game_master.pages.post(f"{game_master.home}decks/{deck.pk}/publish/")
    version, programme = deck.versions.get(), programme_at(organisation, "Coast")
    programme.cards.create(number=0, pile="conduct", version=version, content=version.document["cards"][0])
    assert Incident.objects.count() == 2

    tables = [model for model in apps.get_models() if MARKER in str(list(model._base_manager.values()))]
    assert tables == [Incident]
    assert MARKER not in f"{caplog.text} {game_master.pages.cookies} {dict(game_master.pages.session)}"
    outputs = [
        str(owner.api.get(f"decks/{deck.pk}/")),
        *(importer.exported(owner, deck, kind).decode() for kind in ("csv", "json")),
    ]
    for write in (
        making.write,
        lambda file: exporting.export(owner.member, file),
        lambda file: kits.write_kit(file, programme, None),
    ):
        write(file := io.BytesIO())
        with zipfile.ZipFile(file) as archive:
            outputs.append(str([archive.read(name) for name in archive.namelist()]))
    assert [("Your key is gone." in output, MARKER in output) for output in outputs] == [(True, False)] * 6


@pytest.mark.sqlite_only
def test_no_byte_of_it_is_left_on_a_laptops_disk(tmp_path):
    laptop = Installation.upgraded_from(RELEASES[-1], tmp_path)
    said = laptop.run("shell", "-c", "from tests.decks.incidents import on_disk; on_disk.walk_through()")
    retold, steps = json.loads(next(line for line in said.splitlines() if line.startswith("{"))).values()
    assert {"backup.zip", "before-decks.later.sqlite3", "before-restore.zip"} <= steps["expired"].keys()
    assert {step: {name: found for name, found in files.items() if found} for step, files in steps.items()} == {
        "copied": {"followthrough.sqlite3": list(range(1, 31))},
        "retold": {"followthrough.sqlite3": [n for n in range(1, 31) if n not in retold]},
        "expired": {"followthrough.sqlite3": [n for n in range(1, 21) if n not in retold]},
    }
