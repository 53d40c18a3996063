"""What each release wrote opens whole in this one. If one of these fails, mend the code and leave the fixture."""

import io
import json

import pytest
from django.conf import global_settings
from django.core.management import call_command

from tests.api import Room, play_scenario
from tests.releases import story
from tests.releases.comparing import assert_holds
from tests.releases.installation import RELEASES, Installation

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.mark.sqlite_only
def test_its_database_opens(release, tmp_path):
    Installation.upgraded_from(release, tmp_path).story("check", release / "recorded.json")


def test_its_backup_restores(release, transactional_db, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # the fixture's password is a real one
    call_command("restore", release / "backup.zip")
    story.check(release / "recorded.json")


def test_its_deck_file_imports_and_plays(release, game_master):
    call_command("convert_deck", release / "deck.json", stdout=(converted := io.StringIO()))
    room = Room.playing(game_master.api, json.loads(converted.getvalue()))
    play_scenario(room.devices)
    deck = game_master.member.organisation.decks.get()
    assert_holds(game_master.api.get(f"decks/{deck.pk}/"), json.loads((release / "deck.json").read_bytes()))
