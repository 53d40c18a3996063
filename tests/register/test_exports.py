import csv
import json
from datetime import datetime
from io import BytesIO, StringIO

import openpyxl
import pytest
from pypdf import PdfReader

from register.exports import certificates
from register.models import Entry
from tests.installation.downloads import downloaded
from tests.register.registers import held, list_staff, room_with_a_register


@pytest.fixture
def download(owner, organisation):
    list_staff(owner, "Amina Yusuf\t007\tCoast\nJonas Berg\t1e5\tCoast")
    held(organisation, "Amina Yusuf#007", on="2025-12-01", title="Winter", acknowledged=True)
    held(organisation, "Amina Yusuf#007", "=SUM(A1) *b*#+1", on="2026-03-02", title="Spring", site="Coast")
    return lambda extension, **query: owner.pages.get(f"{owner.home}register/export.{extension}", query).content


def test_the_csv_has_a_row_for_each_person_and_no_formula(download, organisation):
    assert list(csv.reader(StringIO(download("csv").decode("utf-8-sig"))))[1:] == [
        ["'=SUM(A1) *b*", "'+1", "Coast", "Took part", "1", "1", "2026-03-02", "", "0"],
        ["Amina Yusuf", "007", "Coast", "Took part", "1", "2", "2026-03-02", "2027-03-02", "1"],
        ["Jonas Berg", "1e5", "Coast", "Not yet", "0", "0", "", "", "0"],
    ]
    assert organisation.audit_log.values_list("deed", "subject")[0] == ("exports.register", "River Relief (CSV)")


def test_in_the_workbook_text_stays_text_and_days_are_dates(download):
    people, workshops = openpyxl.load_workbook(BytesIO(download("xlsx"))).worksheets
    assert [(cell.value, cell.data_type) for cell in people["B"][1:]] == [("+1", "s"), ("007", "s"), ("1e5", "s")]
    assert (people["A2"].value, people["A2"].data_type, people["E3"].value) == ("=SUM(A1) *b*", "s", 1)
    assert list(workshops.values)[2:] == [
        ("Amina Yusuf", "007", "Spring", "Coast", datetime.fromisoformat("2026-03-02"), 0),
        ("Amina Yusuf", "007", "Winter", None, datetime.fromisoformat("2025-12-01"), 1),
    ]


def test_each_person_who_took_part_gets_one_page(download, organisation, monkeypatch):
    def pages(**query):
        return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(download("pdf", **query))).pages]

    odd, amina = pages()
    assert "=SUM(A1) *b*" in odd
    assert "acknowledged" not in odd
    for words in ("River Relief", "Amina Yusuf", "007", "Spring", "2 Mar 2026", "Winter", "acknowledged"):
        assert words in amina
    assert pages(person=Entry.objects.filter(staff_id="007").first().pk) == [amina]
    assert "Amina" not in str(list(organisation.audit_log.values()))
    monkeypatch.setattr(certificates, "PER_FILE", 1)
    assert pages(part=2) == [amina]


def test_a_rehearsal_gives_no_certificate(owner, organisation):
    rehearsal = held(organisation, "Amina Yusuf", rehearsal=True)
    for query in ({}, {"workshop": rehearsal.pk}, {"person": Entry.objects.get().pk}):
        assert owner.pages.get(f"{owner.home}register/export.pdf", query).status_code == 404


def test_the_organisations_export_has_the_register_and_the_staff_list(owner, organisation):
    list_staff(owner, "Jonas Berg\t8\tCoast")
    room = room_with_a_register(owner.api)
    room.join("Amina").api.post("play/register/", {"name": "Amina Yusuf", "staff_id": "007"}, 201)
    files = downloaded(owner.pages.post(f"{owner.home}data/export/"))
    read = {name.rpartition("/")[2]: json.loads(content) for name, content in files.items()}
    assert read["register.json"] == [{"name": "Amina Yusuf", "staff_id": "007", "acknowledged": False}]
    assert read["staff-list.json"] == [
        {"name": "Jonas Berg", "staff_id": "8", "listed_on": "2027-01-15", "site": "Coast"}
    ]
