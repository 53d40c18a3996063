import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.apps import apps

from installation import deleting
from register import erasing
from register.models import Entry, Periods, StaffMember
from tests.forms import filled, opened
from tests.register.registers import held, list_staff
from tests.server.process import Server, wait_until


def everything_stored():
    return str([list(model.objects.values()) for model in apps.get_models()]).lower()


def names():
    return sorted(Entry.objects.values_list("name", flat=True))


def test_an_owner_erases_one_person_everywhere_and_a_namesake_stays(owner, game_master, organisation, outsider):
    list_staff(owner, "Amina Yusuf,A-771\nSam Lee,1\nSam Lee,2")
    held(organisation, "Amina Yusuf#A-771", "Sam Lee#1", "Sam Lee#2")
    held(organisation, "YUSUF, Amina", rehearsal=True)
    held(outsider.member.organisation, "Sam Lee#1")
    for number in ("A-771", "1"):
        page = f"{owner.home}register/people/{organisation.staff_list.get(staff_id=number).pk}/"
        assert game_master.pages.post(page, {"erase": ""}).status_code == 403
        owner.pages.post(*opened(owner.pages, page, "Erase this person"))
    assert not any(word in everything_stored() for word in ("yusuf", "a-771"))
    assert sorted(Entry.objects.values_list("workshop__organisation__slug", "staff_id")) == [
        ("other", "1"),
        ("relief", "2"),
    ]
    assert organisation.audit_log.filter(deed="erasures.person", by="owner@example.org").count() == 2


def test_a_game_master_removes_one_entry_and_its_number_goes_with_it(game_master, organisation):
    held(organisation, "Amina Yusuf#A-771", on="2026-12-01")
    held(organisation, "Amina Yusuf")
    page = f"{game_master.home}register/people/{Entry.objects.first().pk}/"
    game_master.pages.post(*opened(game_master.pages, page, "Remove"))
    assert names() == ["Amina Yusuf"]
    assert "a-771" not in everything_stored()
    assert organisation.audit_log.values_list("deed", "subject")[0] == ("erasures.entry", "Workshop of 2026-12-01")


def test_a_shorter_period_asks_first_and_the_server_then_keeps_to_it(owner, organisation, outsider, clock):
    list_staff(owner, "Jonas Berg")
    held(organisation, "Old Name", on="2026-07-15")
    held(organisation, "Newer Name", on="2026-07-16")
    held(outsider.member.organisation, "Their Name", on="2020-01-01")
    page = f"{owner.home}register/periods/"
    asked = owner.pages.post(*opened(owner.pages, page, "Save", kept_for="6")).text
    assert "1 name is older" in asked
    assert (len(names()), Periods.objects.count()) == (3, 0)
    owner.pages.post(*filled(asked, page, "Save, and erase"))
    assert names() == ["Newer Name", "Their Name"]

    clock.append(datetime(2027, 1, 16, tzinfo=UTC))
    erasing.erase_expired()
    assert (names(), StaffMember.objects.count()) == (["Their Name"], 1)
    clock.append(datetime(2027, 7, 15, tzinfo=UTC))
    for _round in range(2):
        erasing.erase_expired()
    assert StaffMember.objects.count() == 0
    by = organisation.audit_log.filter(deed="erasures.old_names").values_list("by", flat=True)
    assert list(by) == ["", "", "owner@example.org"]


SIGN_TWO_YEARS_APART = """from accounts.models import Organisation
from register.models import Periods
from tests.register.registers import held
organisation = Organisation.objects.create(slug="relief", name="River Relief")
today = organisation.today()
Periods.objects.create(organisation=organisation, kept_for=12)
held(organisation, "Old Name", on=f"{today.year - 2}-01-01")
held(organisation, "New Name", on=today.isoformat())"""


@pytest.mark.sqlite_only
def test_a_backup_has_the_names_and_a_running_server_erases_old_ones_by_itself(tmp_path):
    server = Server(tmp_path)

    def stored():
        with closing(sqlite3.connect(server.data / "followthrough.sqlite3")) as database:
            return [name for (name,) in database.execute("SELECT name FROM register_entry")]

    for command in [("shell", "--command", SIGN_TWO_YEARS_APART), ("backup", tmp_path / "backup.zip")]:
        assert server.run(*command).returncode == 0
    entries = zipfile.Path(tmp_path / "backup.zip", "register.entry.jsonl").read_text()
    assert all(name in entries for name in ("Old Name", "New Name"))
    with server:
        wait_until(lambda: stored() == ["New Name"])
        wait_until(lambda: not any(b"Old Name" in file.read_bytes() for file in server.data.glob("*.sqlite3*")))


def test_deleting_the_organisation_leaves_no_name(owner, organisation):
    list_staff(owner, "Amina Yusuf,7,Coast")
    held(organisation, "Amina Yusuf#7")
    Periods.objects.create(organisation=organisation)
    deleting.delete(organisation)
    assert "yusuf" not in everything_stored()
