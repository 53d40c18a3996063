"""A program that was written against a release keeps working. If one of these fails, leave the fixture as it is."""

import json
import subprocess
import sys

import pytest

from tests.releases import surface
from tests.releases.installation import RELEASES

# The promise is about functions and classes. These constants were parts of code that has been replaced.
REPLACED_VALUES = [
    "accounts.logos.DRAWING",
    "accounts.logos.JPEG",
    "accounts.logos.JPEG_FRAMES",
    "accounts.logos.PNG",
    "decks.card_fields.LISTS",
    "decks.formats.card_checks.KIND_OF_TYPE",
    "decks.formats.card_checks.LISTS_OF_TEXT",
    "decks.formats.decoding.GARBLED",
    "decks.formats.decoding.MARKS",
    "decks.formats.decoding.NEVER_TYPED",
    "decks.formats.decoding.SAMPLE",
    "decks.formats.decoding.WESTERN",
    "decks.formats.exports.COLUMNS_OF_KIND",
    "decks.formats.exports.CONDUCT",
    "decks.formats.exports.OPTIONS",
    "decks.printing.cards.LAYOUTS",
    "decks.printing.form.BOARDS",
    "decks.printing.form.COMPANIONS",
    "reports.contacts.RESULTS",
    "reports.dilemma.RIGHT_AFTER_CLUES",
    "reports.findings.choosing.OF_CONDUCT",
    "reports.findings.choosing.OF_DILEMMA",
    "reports.pulse.collecting.FORMS",
    "reports.report.FIGURES",
    "reports.urls.actions.of_action",
    "reports.urls.actions.of_workshop",
    "reports.urls.workshop.of_workshop",
]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_all_that_it_offered_is_still_there(release):
    command = [sys.executable, "-m", "tests.releases.surface", "check", release / "surface.json"]
    done = subprocess.run(command, cwd=surface.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    replaced = REPLACED_VALUES if release.name == "0.1" else []
    assert set(json.loads(done.stdout)) == {f"{name} is gone" for name in replaced}


@pytest.mark.parametrize(
    ("was", "now", "still_works"),
    [
        ("a b=", "a b=", True),
        ("a b", "a b= c= * d=", True),
        ("a * b", "a b", True),
        ("a b", "b a", False),
        ("a b=", "a b", False),
        ("a b=", "a c= b=", False),
        ("a b", "a renamed", False),
        ("a b", "a * b", False),
        ("a", "a * b", False),
        ("a **more", "a", False),
    ],
)
def test_a_change_of_arguments_is_a_break_only_if_a_released_call_would_fail(was, now, still_works):
    assert surface.takes_the_same_calls(was, now) == still_works
