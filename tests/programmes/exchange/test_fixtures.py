"""Every file that a release wrote opens whole in this one. If one fails, mend the code and leave the fixture."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from accounts import logos
from decks import pictures
from decks.models import Clause
from programmes.exchange.shapes import FORMATS
from reports.figures.record import FORMAT, UPGRADES
from reports.models import EvidenceFile
from reports.report import report_of
from sessions.models import Workshop
from tests.programmes import holding
from tests.programmes.exchange.places import Place, without_ids
from tests.releases.installation import RELEASES

FIXTURES = Path(__file__).parent / "fixtures"
FIRST_RECORD_FORMAT = 3  # that a file has held
WORDING = {"findings", "overdue"}  # a later release may word a finding better, and time passes


def figures_in(value):
    if isinstance(value, dict):
        return {name: figures_in(item) for name, item in value.items() if name not in WORDING}
    return [figures_in(item) for item in value] if isinstance(value, list) else value


def holds(found, recorded):
    """A later release may add fields."""
    if isinstance(recorded, dict):
        return all(holds(found[name], item) for name, item in recorded.items())
    if isinstance(recorded, list):
        return all(holds(*pair) for pair in zip(found, recorded, strict=True))
    return found == recorded


def test_each_format_has_its_fixtures_and_each_record_its_upgrade():
    assert (FIXTURES / str(max(FORMATS.values()))).is_dir()
    assert set(UPGRADES) == set(range(FIRST_RECORD_FORMAT, FORMAT))


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("*")), ids=lambda folder: folder.name)
def test_its_files_open(db, folder):
    place = Place("later")
    for name in ("kit.zip", "results.zip"):
        place.read((folder / name).read_bytes())

    reports = {workshop.title: place.report(workshop) for workshop in place.organisation.workshops.all()}
    for title, recorded in json.loads((folder / "reports.json").read_bytes()).items():
        assert holds(reports[title], figures_in(recorded)), title
    assert place.programme.actions.exclude(site=None).get().status == "done"
    revised = [action.clause["number"] for action in place.actions if action.clause]
    assert revised == ([] if folder.name == "1" else ["5.1", "5.1"])
    assert bytes(EvidenceFile.objects.get().content) == b"%PDF made up"
    assert sum(workshop.register_entries.count() for workshop in place.programme.workshops.all()) == 2
    assert place.organisation.roles.get().holders.get().reach == "0700 000"
    assert Clause.objects.of(place.organisation).count() == (0 if folder.name == "1" else 20)
    assert logos.png_of(place.organisation)
    assert pictures.of_version(place.programme.cards.first().version)
    place.hold("11122")
    assert holding.report(place.owner, place.programme)["cards"][0]["would"] == [8, 9, 1, 0]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_workshops_of_an_earlier_release_arrive_on_their_own(release, transactional_db, tmp_path):
    call_command("restore", release / "backup.zip")
    ended = Workshop.objects.filter(rehearsal=False).exclude(ended_at=None)
    slug, office = ended.first().organisation.slug, Place("office")
    theirs = list(ended.filter(organisation__slug=slug))

    call_command("export_results", slug, tmp_path / "results.zip")
    call_command("import_file", "office", tmp_path / "results.zip")

    arrived = office.organisation.workshops.filter(programme=None)
    assert [without_ids(report_of(each)) for each in arrived] == [without_ids(report_of(each)) for each in theirs]
    assert office.actions.filter(status="verified").exists()
