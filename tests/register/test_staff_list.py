"""A staff list, as people paste and save it."""

from io import BytesIO

import openpyxl
import pytest
from django.utils import translation

from accounts.models import Deed
from decks.formats.reading import Unreadable
from register.staff_list import reading, tables
from tests.forms import fields_of, filled
from tests.register.registers import list_staff, preview

TWO = [("Amina Yusuf", "007", "Coast"), ("Tomás Núñez", "12", "Delta")]


def workbook():
    book, file = openpyxl.Workbook(), BytesIO()
    book.active.append(["Made by HR"])
    sheet = book.create_sheet("Staff")
    for row in [
        ["Staff list, January"],
        [],
        ["ID", "Surname", "First name", "Salary", "Employee No.", "Duty station"],
        [1, "Yusuf", "Amina", 100, 7, "Coast"],
        [2, "Núñez", "Tomás", 200, 12.0, "Delta"],
        ["Total", None, None, 300],
    ]:
        sheet.append(row)
    sheet["E4"].number_format = "000"
    book.save(file)
    return file.getvalue()


def read(data):
    listed = reading.read(tables.of_file(data)[0])
    return listed.errors or [(each.who.name, each.who.staff_id, each.site) for each in listed.people]


@pytest.mark.parametrize(
    "data",
    [
        "Amina Yusuf\t007\tCoast\nTomás Núñez\t12\tDelta".encode("utf-16"),
        "007, Amina Yusuf, Coast\n12, Tomás Núñez, Delta\n007, Amina Yusuf, Coast".encode(),
        "sep=;\r\nMatricule;Nom;Prénom;Bureau\r\n007;Yusuf;Amina;Coast\r\n;;;\r\n12;Núñez;Tomás;Delta".encode(),
        "الموقع,الاسم,الرقم الوظيفي\nCoast,Amina Yusuf,'007\nDelta,Tomás\u00a0Núñez ,12".encode("utf-8-sig"),
        "Amina Yusuf، 007، Coast\nTomás Núñez، 12، Delta".encode(),
        "name,staff_id,site\nAmina Yusuf,007,Coast\nTomás Núñez,12.0,Delta".encode(),
        workbook(),
    ],
    ids=["pasted", "number first", "French Excel", "Arabic header", "Arabic commas", "12.0", "workbook"],
)
def test_the_same_two_people_are_read_from(data):
    assert read(data) == TWO


def test_one_stray_semicolon_is_no_separator_and_a_comma_in_a_name_is_none_either():
    assert [number for _name, number, _site in read(b"Amina, 7\nJonas; Jo, 8\nWei, 9")] == ["7", "8", "9"]
    assert read(b"Yusuf, Amina;7\nBerg, Jonas") == [("Yusuf, Amina", "7", ""), ("Berg, Jonas", "", "")]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Name,Staff ID\nAmina,7\nJonas,7", "Row 3: Row 2 has the same staff number"),
        ("Name,Site\nSam Lee,Coast\nSam Lee,Delta", "Row 3: Row 2 has this person at another site"),
        ("Name,Staff ID\nYusuf, Amina,7", "Row 2: A comma seems to split"),
        ("Name,Staff ID\n\nAmina,1.23457E+11", "Row 3: A spreadsheet has rounded"),
        ("Name,Staff ID\n,7", "Row 2: A name needs"),
    ],
)
def test_a_wrong_row_is_named(text, error):
    (found,) = read(text.encode())
    assert found.startswith(error)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7", "Save the list"), (b"PK\x03\x04cut", "damaged"), (b"Name\n", "no names"), (b"a,b,c,d", "first row")],
)
def test_a_file_that_is_no_list_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_a_column_of_addresses_does_not_become_sites():
    with pytest.raises(Unreadable, match="more than 500 sites"):
        read("\n".join(["Name,ID,Location", *(f"Sam Lee,{n},{n} Market Road" for n in range(501))]).encode())


def test_a_guessed_encoding_shows_the_words_to_check(owner):
    page = preview(owner, file="Prénom;Nom;Bureau\nHélène;Lefèvre;Côte".encode("cp1252")).text
    assert "Check these letters: Prénom · Hélène · Lefèvre · Côte." in page


def stored(organisation):
    return list(organisation.staff_list.order_by("sort_name").values_list("name", "staff_id", "site__name"))


def test_nothing_is_saved_before_the_preview_and_other_columns_never_are(owner, organisation):
    page = preview(owner, file=workbook())
    for words in ("New: 2.", "Only the sheet “Staff”", "These sites are new", "Salary"):
        assert words in page.text
    assert stored(organisation) == []
    again = owner.pages.post(*filled(page.text, f"{owner.home}register/staff/", "Change the rows"))
    assert fields_of(again, "rows")["rows"].splitlines()[1:] == ["\t".join(row) for row in TWO]
    list_staff(owner, file=workbook())
    assert stored(organisation) == TWO
    assert set(organisation.audit_log.filter(deed=Deed.SITE_ADDED).values_list("subject", flat=True)) == {
        "Coast",
        "Delta",
    }


@pytest.mark.parametrize("language", ["fr", "es", "ar"])
def test_the_preview_reads_back_in_every_language(language):
    listed = reading.read(tables.of_text('Site,Staff ID,Name\nGroup 1,AB,"Lee, ""Sam"""'))
    with translation.override(language):
        (again,) = reading.read(tables.of_text(listed.as_text())).people
    assert (again.who.name, again.who.staff_id, again.site) == ('Lee, "Sam"', "AB", "Group 1")


def test_a_second_list_updates_people_and_removes_others_only_if_asked(owner, organisation):
    list_staff(owner, "Amina Yusuf;7;Coast\nJonas Berg;;COAST\nWei Chen;9;Delta")
    update = "Name;Staff number\nAmina Okoro;7\nJonas Berg;8\nSam Lee;10"
    assert "New: 1. Changed: 2. Unchanged: 0." in preview(owner, update).text
    list_staff(owner, update)
    kept = [("Amina Okoro", "7", "Coast"), ("Jonas Berg", "8", "Coast"), ("Sam Lee", "10", None)]
    assert stored(organisation) == [*kept, ("Wei Chen", "9", "Delta")]
    list_staff(owner, update, replace="on")
    assert stored(organisation) == kept
    assert "Changed: 1." in preview(owner, "Sam Lee;10;Highlands").text


def test_the_preview_names_the_rows_and_cells_that_are_left_out(game_master):
    rows = (
        "```\nOur staff\nName\t\tStaff number\nAmina Yusuf\tleft in May\t1\u202f042\nSam Okoro\tnew\t7\nTotal\t\t2\n```"
    )
    form = preview(game_master, rows).context["form"]
    assert [(each.who.name, each.who.staff_id) for each in form.listed.people] == [
        ("Amina Yusuf", "1042"),
        ("Sam Okoro", "7"),
    ]
    assert form.notes == [
        "Row 2: “Our staff” is left out.",
        "Row 4: “left in May” is left out.",
        "Row 6: “Total 2” is left out.",
    ]
