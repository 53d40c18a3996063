"""Who has taken part, who has not, and who may know."""

from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from register import months
from register.counts import RegisterCounts, count_people
from register.models import Entry, Periods
from tests.api import Room
from tests.register.registers import counts_on, held, list_staff, names_on, room_with_a_register

STAFF = """Name,Staff number,Site
Amina Yusuf,007,Coast
Jonas Berg,8,Coast
Sam Lee,21,Coast
Sam Lee,22,Delta
Tomás Núñez,,Delta
Wei Chen,30,Hills"""


@pytest.fixture
def programme(owner, organisation):
    """Jonas took part over a year ago. Amina took part then, and twice since."""
    list_staff(owner, STAFF)
    period = {"starts_on": "2026-06-01", "ends_on": "2027-05-31"}
    programme = organisation.programmes.create(
        title="Conduct", game="conduct", settings={}, seed=1, keeps_register=True, **period
    )
    programme.sites.set(organisation.sites.exclude(name="Hills"))
    held(organisation, "Amina Yusuf#007", "Jonas Berg#8", "Olena Left#9", on="2026-01-15", site="Coast")
    held(organisation, "Amina Yusuf#7", "Guest Speaker", site="Coast", programme=programme, acknowledged=True)
    held(organisation, "amina yusuf", "Sam Lee", "NUNEZ, Tomas#40", site="Delta", programme=programme, title="Delta")
    held(organisation, "Wei Chen#30", site="Hills", rehearsal=True)
    return programme


def test_a_person_counts_once_and_a_rehearsal_not_at_all(programme, organisation, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert count_people(organisation.workshops.all()) == RegisterCounts(6, 2, {"Coast": 4, "Delta": 3})
    assert count_people(programme.workshops.all()) == RegisterCounts(4, 2, {"Coast": 2, "Delta": 3})
    assert count_people(organisation.workshops.none()) == RegisterCounts(0, 0, {})


def test_without_a_staff_list_a_name_is_linked_only_if_it_has_one_number(organisation):
    held(organisation, "Sam Lee", "Wei Chen")
    held(organisation, "Sam Lee#1", "Wei Chen#3")
    assert count_people(organisation.workshops.all()).people == 2
    held(organisation, "Sam Lee#2")
    assert count_people(organisation.workshops.all()).people == 4


def test_the_organisation_a_programme_a_site_and_a_workshop_each_show_their_own(programme, owner, organisation):
    assert counts_on(owner) == {"Took part": 6, "Not yet": 2, "Due again": 1}
    assert names_on(owner, show="not-yet") == ["Sam Lee", "Wei Chen"]
    assert names_on(owner, show="not-yet", search="21") == ["Sam Lee"]
    assert names_on(owner, show="due") == ["Jonas Berg"]
    assert names_on(owner, search="núñez") == ["NUNEZ, Tomas"]
    assert counts_on(owner, site="Delta") == {"Took part": 3, "Not yet": 0}

    of_programme = f"programmes/{programme.pk}/register/"
    assert names_on(owner, of_programme) == ["Amina Yusuf", "Guest Speaker", "NUNEZ, Tomas", "Sam Lee"]
    assert names_on(owner, of_programme, show="not-yet") == ["Jonas Berg", "Sam Lee"]
    first = organisation.workshops.get(title="Workshop of 2026-01-15")
    assert counts_on(owner, f"workshops/{first.pk}/register/") == {"Took part": 3, "Not yet": 1, "Due again": 1}
    assert names_on(owner, f"workshops/{organisation.workshops.get(rehearsal=True).pk}/register/") == ["Wei Chen"]


def test_a_person_is_due_on_the_day_that_the_owners_interval_ends(programme, owner, organisation, clock):
    clock.append(datetime(2027, 1, 14, 23, tzinfo=UTC))
    assert names_on(owner, show="due") == []
    Periods.objects.create(organisation=organisation, due_after=1)
    assert len(names_on(owner, show="due")) == 4
    Periods.objects.update(due_after=None)
    assert names_on(owner, show="due") == []
    assert months.months_after(date(2027, 1, 31), 1) == date(2027, 3, 1)
    assert months.months_after(date(2026, 11, 30), 13) == date(2027, 12, 30)


def test_a_manager_sees_counts_and_no_name(programme, manager, organisation):
    workshop = organisation.workshops.get(title="Delta")
    assert counts_on(manager, search="Amina") == {"Took part": 6, "Not yet": 2, "Due again": 1}
    for path in ("register/", f"programmes/{programme.pk}/register/", f"workshops/{workshop.pk}/register/"):
        assert "amina" not in manager.pages.get(manager.home + path).text.lower()


def test_a_game_master_of_one_site_sees_only_its_people(programme, game_master, organisation):
    game_master.member.sites.add(organisation.sites.get(name="Coast"))
    home, pages = game_master.home, game_master.pages
    assert names_on(game_master, site="Delta") == ["Amina Yusuf", "Guest Speaker", "Jonas Berg", "Olena Left"]
    assert counts_on(game_master, f"programmes/{programme.pk}/register/") == {"Took part": 2, "Not yet": 2}
    amina = Entry.objects.get(staff_id="7")
    for path in ("register/", "register/export.csv", f"register/people/{amina.pk}/"):
        assert not any(word in pages.get(home + path).text for word in ("Delta", "Hills", "NUNEZ", "Wei"))
    delta = organisation.workshops.get(title="Delta")
    theirs = [delta.register_entries.first().pk, organisation.staff_list.get(staff_id="30").pk]
    for path in (
        f"workshops/{delta.pk}/register/",
        f"register/export.csv?workshop={delta.pk}",
        *(f"register/people/{row}/" for row in theirs),
        *(f"register/export.pdf?person={row}" for row in theirs),
    ):
        assert pages.get(home + path).status_code == 404, path
    pages.post(f"{home}register/people/{amina.pk}/", {"remove": theirs[0]})
    assert delta.register_entries.count() == 3
    assert pages.get(f"{home}register/staff/").status_code == 403


def test_a_long_list_is_paged_with_no_more_queries(programme, owner, organisation):
    def queries():
        with CaptureQueriesContext(connection) as made:
            names_on(owner)
        return len(made)

    few = queries()
    workshop = held(organisation, *(f"Zed {number:03}#Z{number}" for number in range(110)))
    assert queries() == few
    assert names_on(owner, people=3) == [f"Zed {number:03}" for number in range(94, 110)]
    last_page = owner.api.get(f"workshops/{workshop.pk}/register/?page=2")
    assert (last_page["results"][0], last_page["next"]) == ({"name": "Zed 100", "staff_id": "Z100"}, None)


def test_the_console_and_the_report_lead_to_the_register_only_if_one_is_kept(game_master, manager):
    for room, is_kept in [(room_with_a_register(game_master.api), True), (Room.set_up(game_master.api), False)]:
        page = game_master.home + room.path
        room.join("Amina")
        console = game_master.pages.get(page).text
        assert (f'"{page}register/"' in console, "sign the register" in console) == (is_kept, is_kept)
        room.end()
        assert (f'"{page}register/"' in manager.pages.get(f"{page}report/").text) is is_kept


def test_the_menu_has_no_entry_until_a_register_is_kept(owner, organisation):
    held(organisation, rehearsal=True)
    assert f"{owner.home}register/" not in owner.pages.get(f"{owner.home}account/").text
    held(organisation)
    assert f"{owner.home}register/" in owner.pages.get(f"{owner.home}account/").text


def test_signing_in_the_lobby_counts_once_play_starts(game_master):
    room = room_with_a_register(game_master.api)
    for name in ("Amina", "Jonas"):
        room.join(name).api.post("play/register/", {"name": name}, 201)
    certificates = f"{game_master.home}register/export.pdf?workshop={room.workshop['id']}"
    assert names_on(game_master, f"{room.path}register/") == ["Amina", "Jonas"]
    assert (names_on(game_master), game_master.pages.get(certificates).status_code) == ([], 404)
    room.start()
    assert (names_on(game_master), game_master.pages.get(certificates).status_code) == (["Amina", "Jonas"], 200)
