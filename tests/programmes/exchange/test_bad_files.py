"""A file is untrusted. It is refused with a sentence and changes nothing, or all of its pages open."""

import io
import json
import random
import tracemalloc
from contextlib import suppress

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse

from programmes.exchange import archive
from reports import pages
from sessions.refusals import Refusal
from tests.programmes.exchange.places import Place, debriefed, edited, members_of, zipped

MEGABYTE = 1024 * 1024
EDITS = 60
ODD_VALUES = [None, 0, -1, 1, 10**6, 10**30, 1.5, True, "", "x" * 20_000, "a\r\n\0", [], [0], [[]], {}, {"a": 1}]


@pytest.fixture
def file(laptop):
    debriefed(laptop)
    return laptop.results(register=True)


def everything_stored():
    return {model: list(model._base_manager.values()) for model in apps.get_models() if model._meta.managed}


def refusal_of(place, file):
    with pytest.raises(Refusal) as refused:
        place.read(file)
    return refused.value.code


def setting(path, value):
    def edit(loaded):
        *steps, last = path
        for step in steps:
            loaded = loaded[step]
        loaded[last] = value

    return edit


def paths_in(value, path=()):
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, step)
        if isinstance(inner, dict | list):
            yield from paths_in(inner, (*path, step))


def test_a_bad_file_gets_its_sentence_and_changes_nothing(office, file):
    members, workshop = members_of(file), ("workshops", 0)
    record, entry = (*workshop, "results", "record"), (*workshop, "actions", -1, "history", -1)
    evidence = next(name for name in members if name.startswith("evidence/"))
    edits = {
        "too few behind a count": ((*record, "cards", 0, "would"), [1, 1, 0, 0]),
        "too few behind a pool": ((*record, "figures", "policy", "people"), 4),
        "no privacy rule": ((*record, "minimum_group"), 1),
        "a count for no option": ((*record, "cards", 0, "would"), [3, 2, 0, 0, 1]),
        "too few in a pulse": ((*workshop, "pulses", 0, "shown", 0), [1, 0, 0]),
        "too few voters": ((*workshop, "debrief", "vote", "voters"), 2),
        "a script for a link": ((*entry, "link"), "javascript:alert(1)"),
        "a second header": ((*workshop, "actions", 0, "owner", "email"), "a@example.org\nBcc: b@example.org"),
        "half a character": ((*workshop, "title"), "\ud83d"),
        "no title": ((*workshop, "title"), None),
        "a count below zero": ((*record, "cards", 0, "would"), [9, -1, 0, 0]),
        "a count in words": ((*record, "people"), "5"),
        "a flag in words": ((*workshop, "as_colleague"), "no"),
        "a card below zero": ((*workshop, "notes", 0, "card"), -1),
        "a time with no zone": ((*entry, "at"), "2027-03-01T10:00:00"),
        "the end of time": ((*workshop, "ended_at"), "9999-12-31T23:59:59+00:00"),
        "an unknown step": ((*entry, "happening"), "promoted"),
        "a long proposal": ((*workshop, "debrief", "proposals", 1, "title"), "x" * 201),
        "a long title": ((*workshop, "title"), "x" * 201),
    }
    flipped = bytearray(file)
    flipped[file.index(b"contents.json") + 200] ^= 0xFF
    cases = {name: (edited(file, setting(*edit)), "damaged") for name, edit in edits.items()} | {
        "empty": (b"", "unknown_file"),
        "cut short": (file[:-200], "damaged"),
        "another zip": (zipped({"manifest.json": '{"format": 1}'}), "unknown_file"),
        "one byte wrong": (bytes(flipped), "damaged"),
        "nested deeply": (zipped(members | {"contents.json": "[" * 100_000}), "damaged"),
        "a newer file": (edited(file, setting(["format"], 99), "manifest.json"), "newer"),
        "a newer record": (edited(file, setting((*workshop, "results", "format"), 99)), "newer"),
        "large evidence": (zipped(members | {evidence: bytes(10 * MEGABYTE + 1)}), "too_large"),
    }
    before = everything_stored()

    assert {name: refusal_of(office, bad) for name, (bad, _code) in cases.items()} == {
        name: code for name, (_bad, code) in cases.items()
    }
    assert everything_stored() == before


def test_a_file_that_would_fill_the_memory_is_refused_before_it_does(office, tmp_path):
    members = members_of(office.kit())
    bomb = bytearray(zipped(members | {"contents.json": bytes(60 * MEGABYTE)}))
    lying = bomb.replace((60 * MEGABYTE).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    with (tmp_path / "large.zip").open("wb") as sparse:
        sparse.truncate(101 * MEGABYTE)
    cases = [
        (io.BytesIO(bomb), "too_large"),
        (io.BytesIO(lying), "damaged"),
        (io.BytesIO(zipped(members | {"contents.json": "[" + "{}," * 600_000 + "{}]"})), "too_large"),
        (io.BytesIO(zipped(members | {f"{n:0200}": "" for n in range(5000)})), "too_large"),
        ((tmp_path / "large.zip").open("rb"), "too_large"),
    ]
    for opened, code in cases:
        tracemalloc.start()
        with opened, pytest.raises(Refusal) as refused:
            archive.Reader(opened)
        _now, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert (refused.value.code, most < 8 * MEGABYTE) == (code, True)


def test_a_card_that_is_named_many_times_counts_each_time(office, file, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_UNPACKED", 100_000)
    assert office.read(file).changes_anything

    def repeat(contents):
        contents["workshops"][0]["results"]["record"]["cards"] *= 400

    assert refusal_of(Place("other"), edited(file, repeat)) == "too_large"


def test_names_in_the_zip_lead_nowhere(office, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = ("workshops", 0, "actions", -1, "history", -1, "file_name")
    members = members_of(edited(file, setting(path, "..\\../etc/a\nb.html")))
    zipped_again = {f"results/{name}": content for name, content in members.items()}

    office.read(zipped(zipped_again | {"../out.txt": "x", str(tmp_path / "out.txt"): "x"}))

    entry = office.actions.get(status="done").history.last()
    download = office.pages.get(reverse("action-file", args=["office", entry.action_id, entry.pk]))
    assert download["Content-Disposition"] == 'attachment; filename="ab.html"'
    assert (download["Content-Type"], list(tmp_path.iterdir())) == ("application/octet-stream", [])


def test_an_import_touches_one_organisation_whatever_ids_it_holds(office, laptop, file):
    """The file's IDs are the very keys of the laptop's rows, and of head office's."""

    def rewrite(contents):
        (workshop,) = contents["workshops"]
        workshop.update(title="Overwritten", revisions=dict.fromkeys(workshop["revisions"], 2**60))
        workshop["withheld_notes"] = [{"id": note["id"], "era": 8} for note in workshop["notes"]]
        workshop["erased_rows"] = [row["id"] for row in workshop["register"]]

    before, other = everything_stored(), Place("other")
    for each in (office.kit(), file, edited(file, rewrite)):
        other.read(each)

    assert (other.workshop.title, other.workshop.notes.count()) == ("Overwritten", 0)
    after, changed_by_its_kit = everything_stored(), {"Travelled", "LastKit"}
    for model, rows in before.items():
        assert model.__name__ in changed_by_its_kit or all(row in after[model] for row in rows), model


def test_whatever_value_is_changed_no_page_breaks(office, file):
    chance, paths = random.Random(1), list(paths_in(json.loads(members_of(file)["contents.json"])))
    taken = 0
    for tried, path in enumerate(chance.sample(paths, len(paths))):
        if tried >= EDITS and taken > 2:  # most are refused, and a new field in the file changes which are drawn
            break
        with transaction.atomic(), suppress(Refusal):
            office.read(edited(file, setting(path, chance.choice(ODD_VALUES))))
            open_pages(office, chance)
            taken += 1
            transaction.set_rollback(True)
    assert 2 < taken < EDITS / 2


def open_pages(place, chance):
    slug, programme = place.organisation.slug, place.programme.pk
    urls = [reverse(name, args=[slug, programme]) for name in ("programme", "programme-cards", "programme-contacts")]
    urls += [reverse(name, args=[slug]) for name in ("follow-up", "trends")]
    urls += [reverse("action", args=[slug, action.pk]) for action in place.actions]
    for workshop in place.organisation.workshops.all():
        names = ["report", "notes", *(f"report-{name}" for name in pages.NAMES)]
        urls += [reverse(name, args=[slug, workshop.pk]) for name in names]
    for url in chance.sample(urls, 3):
        assert place.pages.get(url).status_code in {200, 302}
