import io
import json
import os
import re
import shutil
import sqlite3
import stat
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from accounts.members import membership
from accounts.models import AuditEntry, CacheEntry, Member, Organisation, QuotaUse, SignInLink
from decks.models import Deck
from installation import deleting
from installation.backups import archive, making
from reports.models import Action
from sessions.models import Workshop
from tests.programmes.every_site import programme_at, set_change
from tests.releases import story
from tests.releases.installation import RELEASES, Installation
from tests.server import databases

RELEASE = RELEASES[0]  # the oldest, which has the most to migrate
ANY_NAME = re.compile("|".join(story.NAMES).encode(), re.IGNORECASE)


def files_in(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist()}


def rows_in(path):
    files = files_in(path)
    return {
        label: [
            dict(zip(table["columns"], json.loads(line), strict=True)) for line in files[f"{label}.jsonl"].splitlines()
        ]
        for label, table in json.loads(files["manifest.json"])["tables"].items()
    }


def stored_rows(database, table):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()


def restore(path):
    call_command("restore", path, stdout=(output := io.StringIO()))
    return output.getvalue()


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """Its backup is beside its database."""
    laptop = Installation.upgraded_from(RELEASE, tmp_path_factory.mktemp("laptop"))
    laptop.run("backup", laptop.folder / "backup.zip")
    return laptop


def test_a_backup_is_private_and_names_no_player(laptop):
    backup = laptop.folder / "backup.zip"
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert len({name.lower() for name in ANY_NAME.findall(laptop.database.read_bytes())}) == 5
    assert not ANY_NAME.search(b"".join(files_in(backup).values()))
    rows = rows_in(backup)
    assert [row["text"] for row in rows["live.typedtext"]] == ["The night porter", ""]
    assert {row["handover_code"] for row in rows["live.player"]} == {""}
    left_out = {model._meta.label_lower for model in (Session, SignInLink, CacheEntry, QuotaUse)}
    assert not left_out & rows.keys()


@pytest.mark.own_services
def test_a_laptop_moves_to_postgres_and_back_with_nothing_changed(laptop, tmp_path):
    again = Installation(tmp_path / "again")
    server = Installation(tmp_path / "server", **databases.new_on_postgres(migrated=False))
    assert "another secret key" in server.run("restore", laptop.folder / "backup.zip")
    server.run("backup", tmp_path / "hosted.zip")
    server.story("check", RELEASE / "recorded.json")
    again.run("restore", tmp_path / "hosted.zip")
    again.run("backup", tmp_path / "again.zip")
    before, after = rows_in(laptop.folder / "backup.zip"), rows_in(tmp_path / "again.zip")
    logged, later = before.pop("accounts.auditentry"), after.pop("accounts.auditentry")
    assert before == after
    assert later[: len(logged)] == logged
    assert [entry["deed"] for entry in later[len(logged) :]] == ["exports.restored"] * 2
    for table in ("reports_historyentry", "accounts_user", "reports_evidencefile"):  # apart from the backup's own code
        assert stored_rows(again.database, table) == stored_rows(laptop.database, table)


@pytest.mark.sqlite_only
def test_between_laptops_even_the_order_of_json_keys_survives(laptop, tmp_path):
    other = Installation(tmp_path)
    other.run("restore", laptop.folder / "backup.zip")
    for table in ("decks_card", "decks_deckversion", "live_storedevent", "live_privatecount", "live_workshop"):
        assert stored_rows(other.database, table) == stored_rows(laptop.database, table)


@pytest.mark.sqlite_only
def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(tmp_path):
    installation = Installation.upgraded_from(RELEASE, tmp_path)
    program = f"from {__name__} import back_up_while_writing as run; run({str(tmp_path / 'backup.zip')!r})"
    installation.run("shell", "-c", program)
    assert {row["title"] for row in rows_in(tmp_path / "backup.zip")["live.workshop"]} == {"Spring workshop"}
    assert "Meanwhile" in stored_rows(installation.database, "live_workshop")[0]


def back_up_while_writing(path):
    """In a process of its own, since the tests' database is in memory."""
    write_rows = archive.write_rows

    def write_meanwhile(*arguments):
        with closing(sqlite3.connect(making.connection.settings_dict["NAME"], timeout=0)) as writer, writer:
            writer.execute("UPDATE live_workshop SET title = 'Meanwhile'")
        return write_rows(*arguments)

    archive.write_rows = write_meanwhile
    call_command("backup", path)


def test_sites_limits_and_a_change_for_every_site_are_restored(transactional_db, tmp_path):
    organisation = membership.create_organisation("relief", "River Relief")
    programme = programme_at(organisation, "Coast", "Delta")
    set_change(programme, membership.add_member(organisation, "owner@example.org", "owner"))
    call_command("add_member", "relief", "wei@example.org", "--role=manager", "--site=Delta")
    call_command("backup", tmp_path / "backup.zip")
    deleting.delete(organisation)
    restore(tmp_path / "backup.zip")
    wei = Member.objects.get(role="manager")
    assert wei.site_names == ["Delta"]
    assert [site.name for site in wei.organisation.programmes.get().sites.all()] == ["Coast", "Delta"]
    assert [action.source_title for action in Action.objects.open_to(wei)] == ["Delta · Conduct 2027"]


def test_a_card_s_picture_is_restored(transactional_db, tmp_path):
    organisation = membership.create_organisation("relief", "River Relief")
    jpeg = bytes(range(256))
    organisation.pictures.create(name="gate.jpg", jpeg=jpeg)
    call_command("backup", tmp_path / "backup.zip")
    deleting.delete(organisation)
    restore(tmp_path / "backup.zip")
    assert bytes(Organisation.objects.get().pictures.get(name="gate.jpg").jpeg) == jpeg


def test_a_failed_backup_leaves_the_last_one_and_no_other_file_is_replaced(transactional_db, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    membership.create_organisation("relief", "River Relief")
    call_command("backup", tmp_path / "backup.zip")
    last = (tmp_path / "backup.zip").read_bytes()
    (tmp_path / "notes.txt").write_text("mine")
    monkeypatch.setattr(archive, "write_manifest", full)
    for name, cause in [("backup.zip", "No space left"), ("notes.txt", "not a backup"), ("no/b.zip", "No such file")]:
        with pytest.raises(CommandError, match=cause):
            call_command("backup", tmp_path / name)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"backup.zip": last, "notes.txt": b"mine"}
    assert [entry.deed for entry in AuditEntry.objects.all()] == ["exports.backup"]


def changed(source, path, manifest=None, **replaced):
    files = files_in(source)
    described = json.loads(files["manifest.json"])
    if manifest:
        manifest(described)
    files |= {"manifest.json": json.dumps(described)}
    files |= {f"{name.replace('_', '.')}.jsonl": change for name, change in replaced.items()}
    with zipfile.ZipFile(path, "w") as backup:
        for name, content in files.items():
            backup.writestr(name, content)
    return path.read_bytes()


def test_a_bad_file_gets_one_sentence_and_changes_nothing(laptop, transactional_db, tmp_path):
    good, path = laptop.folder / "backup.zip", tmp_path / "bad.zip"
    starters = set(Deck.objects.values_list("pk", flat=True))
    cases = [
        (b"", "not a Followthrough backup"),
        (good.read_bytes()[:-100], "cut short"),
        ((RELEASE.parents[1] / "decks/samples/conduct.xlsx").read_bytes(), "not a Followthrough backup"),
        (changed(good, path, lambda manifest: manifest.update(format=2)), "newer"),
        (changed(good, path, lambda manifest: manifest["migrations"].append(["live", "9999_later"])), "newer"),
        (changed(good, path, lambda manifest: manifest.update(tables=7)), "damaged"),
        (changed(good, path, lambda manifest: manifest.update(migrations=[], tables={})), "damaged"),
        (changed(good, path, lambda manifest: manifest["tables"].pop("live.note")), "damaged"),
        (changed(good, path, lambda manifest: manifest["tables"]["live.note"]["columns"].append("x); --")), "damaged"),
        (changed(good, path).replace(b"night porter", b"night parter"), "damaged .in live.typedtext"),
        (changed(good, path, live_note=b""), "damaged .in live.note"),
        (changed(good, path, accounts_user=b'[{},[],"x",null,1]\n'), "damaged .in accounts.user"),
        (
            changed(good, path, lambda manifest: manifest["tables"]["live.device"].update(rows=0), live_device=b""),
            "links",
        ),
    ]
    for content, cause in cases:
        path.write_bytes(content)
        with pytest.raises(CommandError, match=cause) as refusal:
            restore(path)
        assert ". " not in str(refusal.value)
        assert not Organisation.objects.exists()
        assert set(Deck.objects.values_list("pk", flat=True)) == starters
    with pytest.raises(CommandError, match="cannot be read"):
        restore(tmp_path / "missing.zip")


def test_a_backup_can_be_restored_from_a_pipe(laptop, transactional_db, monkeypatch):
    with subprocess.Popen(["cat", laptop.folder / "backup.zip"], stdout=subprocess.PIPE, text=True) as cat:
        monkeypatch.setattr("sys.stdin", cat.stdout)
        assert restore("-").startswith("Restored: Made-up Relief.")


def test_an_installation_with_an_organisation_is_left_alone(laptop, transactional_db):
    membership.create_organisation("relief", "River Relief")
    with pytest.raises(CommandError, match="already has an organisation"):
        restore(laptop.folder / "backup.zip")
    assert Organisation.objects.get().slug == "relief"


def test_a_later_releases_migrations_run_on_what_is_restored(laptop, transactional_db, settings):
    settings.MIGRATION_MODULES = {"config": "tests.installation.backups.later_release"}
    settings.SECRET_KEY = (laptop.folder / "secret-key").read_text()
    assert restore(laptop.folder / "backup.zip") == "Restored: Made-up Relief.\n"
    assert [workshop.title for workshop in Workshop.objects.all()] == ["Migrated"] * 4


@pytest.mark.sqlite_only
def test_a_database_is_copied_without_names_before_a_migration_and_only_then(tmp_path):
    installation, copies = Installation.upgraded_from(RELEASE, tmp_path), tmp_path / "copies"
    shutil.rmtree(copies, ignore_errors=True)
    assert "A copy" not in installation.run("migrate")
    copies.mkdir()
    for number in range(3):
        (copies / f"before-old-{number}.sqlite3").touch()
        os.utime(copies / f"before-old-{number}.sqlite3", (number,) * 2)
    history = stored_rows(installation.database, "reports_historyentry")

    said = installation.run("migrate", "reports", "zero", "--verbosity=0")
    copy = Path(said.rpartition(" is in ")[2].strip())
    assert {path.name for path in copies.iterdir()} == {"before-old-1.sqlite3", "before-old-2.sqlite3", copy.name}
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert not ANY_NAME.search(copy.read_bytes())
    assert stored_rows(copy, "reports_historyentry") == history != []
    assert ANY_NAME.search(str(stored_rows(installation.database, "live_player")).encode())

    # A backup leaves an old database as it is, and its restore brings it up to date.
    installation.run("backup", tmp_path / "old.zip")
    assert "reports.action" not in rows_in(tmp_path / "old.zip")
    later = Installation(tmp_path / "later")
    assert "A copy" not in later.run("restore", tmp_path / "old.zip")
    assert stored_rows(later.database, "reports_action") == []
