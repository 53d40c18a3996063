"""An owner exports the whole organisation, or deletes it."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from django.apps import apps
from django.test import Client

from accounts.members import membership
from accounts.models import Member, Organisation, User
from decks.models import DeckImport
from reports.models import HistoryEntry
from sessions.models import Device
from tests.api import Room, play_scenario
from tests.installation.downloads import downloaded
from tests.releases import later_story, story
from tests.releases.comparing import assert_holds
from tests.releases.installation import RELEASES, Installation

PAGE = "/o/made-up/data/"


def every_row():
    ours = {"accounts", "decks", "live", "register", "reports"}
    kept = (model for model in apps.get_models() if model._meta.app_label in ours)
    return {model: list(model.objects.order_by("pk").values()) for model in kept if model.__name__ != "QuotaUse"}


def told_story(folder):
    story.tell(folder / "recorded.json")
    pages = Client()
    pages.force_login(User.objects.get(email=story.EMAIL))
    return pages, json.loads((folder / "recorded.json").read_text())


def test_an_export_has_what_the_owner_can_read_and_no_more(outsider, tmp_path):
    Room.playing(outsider.api).end()
    pages, told = told_story(tmp_path)
    HistoryEntry.objects.filter(pk=told["evidence"]).update(file_name="../..\\up.bin")
    DeckImport.objects.create(deck_id=told["deck"], file_name="ours.csv", details={"title": ["Old", "New"]})
    files = downloaded(pages.post(f"{PAGE}export/"))

    def read(ending):
        return [json.loads(content) for name, content in files.items() if name.endswith(ending)]

    assert [(member["email"], member["role"]) for member in read("members.json")[0]] == [(story.EMAIL, "owner")]
    assert read("directory.json")[0][0]["holders"] == [{"name": "Made-up guard", "reach": "555"}]
    assert [role["name"] for role in read("directory-paste.json")[0][0]["changes"]] == ["Guard"]
    assert read("audit-log.json")[0][0]["deed"] == "exports.organisation"
    modes = Counter(workshop["mode"] for workshop in read("workshop.json"))
    assert (modes, len(read("report.json"))) == ({"room": 4, "paper": 2, "self_paced": 2}, 5)
    ((policy,),) = read("policies.json")
    assert policy["title"] == "Made-up code"
    assert_holds(policy["clauses"], [later_story.WORDS | {"text": later_story.REWORDED}])
    for path, report in told["reports"].items():
        assert_holds(*read(f"{path.split('/')[1]}/report.json"), report)
    for ending in ("draft.json", "version-1.json"):
        assert_holds(*read(f"{told['deck']}/{ending}"), story.DECK)
    assert [done["details"] for done in read(f"{told['deck']}/imports.json")[0]] == [{"title": ["Old", "New"]}]
    actions = [action for listed in read("actions.json") for action in listed]
    revisions = [action["clause"]["text"] for action in actions if action["clause"]]
    assert (len(actions), revisions) == (5, [later_story.WORDS["text"]] * 2)
    (action,) = (action for action in actions if action["status"] == "verified")
    assert [entry["happening"] for entry in action["history"]] == ["created", "completed", "verified"]
    assert [files[name] for name in files if name.endswith(action["history"][1]["file"])] == [story.EVIDENCE]
    assert not any(".." in re.split(r"[/\\]", name) for name in files)
    hidden = [*story.NAMES, "Not for managers", "night porter", "ScenarioRevealed", "outsider@", "digest", "password"]
    assert not re.search("|".join(hidden).encode(), b"".join(files.values()), re.IGNORECASE)


def test_deleting_leaves_exactly_what_was_there_before(
    outsider, tmp_path, settings, django_capture_on_commit_callbacks
):
    theirs = Room.playing(outsider.api)
    before = every_row()
    pages, _told = told_story(tmp_path)
    organisation = Organisation.objects.get(slug="made-up")
    membership.add_member(organisation, "outsider@example.org", "manager")
    membership.remove_member(membership.add_member(organisation, "left@example.org", "manager"))
    organisation.decks.first().imports.create(file_name="ours.csv")
    Device.objects.create(digest="its player took another phone", is_absent=True)
    settings.DATA_DIR = tmp_path
    (tmp_path / "copies").mkdir()
    (tmp_path / "copies/before-upgrade.sqlite3").touch()

    refused = pages.post(PAGE, {"name": "Made-up"})
    assert "Nothing was deleted" in refused.text
    assert Member.objects.filter(organisation=organisation).count() == 2
    with django_capture_on_commit_callbacks() as after_commit:
        assert "is deleted" in pages.post(PAGE, {"name": " made-up relief"}, follow=True).text
    after_commit[-1]()

    assert every_row() == before
    assert list((tmp_path / "copies").iterdir()) == []
    play_scenario(theirs.devices)


@pytest.mark.sqlite_only
def test_nothing_of_a_deleted_organisation_stays_in_sqlites_files(tmp_path):
    installation = Installation.upgraded_from(RELEASES[0], tmp_path)
    with closing(sqlite3.connect(installation.database)) as server:  # while it is open, the log is not removed
        server.execute("UPDATE live_note SET text = 'Made-up, and only in the log'")
        server.commit()
        program = "from installation.deleting import delete; delete(Organisation.objects.get())"
        installation.run("shell", "-c", program)
        stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*.sqlite3*"))
    assert not re.search("|".join([*story.NAMES, "Made-up", "made-up.invalid"]).encode(), stored)
