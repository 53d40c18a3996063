"""Players sign, and nothing stored leads from a name to a seat."""

import itertools
import logging
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from register import signing
from register.models import Entry
from register.names import Named
from sessions.models import Workshop
from tests.api import Room
from tests.forms import fields_of, opened
from tests.register.registers import held, room_with_a_register
from tests.sessions.people.phones import browser_of, share

PAGE = "/play/register/"
WARNING = "if nobody or everybody picks an option"


@pytest.fixture
def room(game_master):
    return room_with_a_register(game_master.api)


def signed(room):
    return [(row["name"], row["staff_id"]) for row in room.api.get(f"{room.path}register/")["results"]]


def test_players_are_told_before_their_first_answer_and_only_if_one_is_kept(room, game_master):
    for each, is_kept in [(room, True), (Room.set_up(game_master.api), False)]:
        assert (WARNING in Client().get(f"/j/{each.workshop['code']}").text) is is_kept
        device = each.join("Amina")
        assert (device.view["register"], WARNING in device.view["register_notice"]) == (is_kept, is_kept)
        phone = browser_of(device)
        assert (WARNING in phone.get("/play/share/").text) is is_kept
        lobby = phone.get("/play/").text  # the register may have been turned on while the join page was open
        assert (PAGE in lobby, WARNING in lobby) == (is_kept, is_kept)
        share(device, "Jonas")
        each.start()
        assert "pick_up" in device.asks
        assert (WARNING in phone.get("/play/").text) is is_kept
        each.end()
        assert (PAGE in phone.get("/play/").text) is is_kept
    assert device.api.post("play/register/", {"name": "Amina Yusuf"}, 409)["code"] == "no_register"
    assert phone.get(PAGE).status_code == 409


def test_the_same_number_or_name_again_adds_no_row_and_gets_the_same_answer(room):
    device = room.join("Amina").api
    for name, number in [
        ("Zainab Okoro", "a-17"),
        ("Z. Okoro", " A-١٧ "),
        ("Émile Roy", None),
        ("émile  ROY", ""),
        ("Sam Lee", "007"),
        ("Sam Lee", "7"),
        ("Sam Lee", ""),
        ("dana Haddad", "n/a"),
        ("Fatou Ba", "N/A"),
    ]:
        answers = [device.post("play/register/", {"name": name, "staff_id": number}, 201) for _again in range(2)]
        assert answers[0] == answers[1]
        assert answers[0]["name"] == " ".join(name.split())
    assert signed(room) == [
        ("dana Haddad", ""),
        ("Émile Roy", ""),
        ("Fatou Ba", ""),
        ("Sam Lee", "007"),
        ("Sam Lee", "7"),
        ("Zainab Okoro", "a-17"),
    ]


@pytest.mark.parametrize("body", [{}, {"name": " \u200b"}, {"name": "1234"}, {"name": "A", "staff_id": "1" * 41}])
def test_a_bad_name_or_number_is_refused(room, body):
    assert ("staff_id" if "staff_id" in body else "name") in room.join("Amina").api.post("play/register/", body, 400)[
        "detail"
    ]
    assert signed(room) == []


def test_several_people_sign_on_one_phone_and_no_page_shows_a_name(room):
    phone = browser_of(room.join("Amina"))
    for typed in [{"name": "Amina Yusuf"}, {"name": "Jonas Berg"}, {"name": "Amina Yusuf", "acknowledged": "on"}]:
        assert fields_of(phone.get(PAGE), "name").get("name", "") == ""
        thanks = phone.post(*opened(phone, PAGE, "Sign", **typed), follow=True).text
        assert "You are in the register" in thanks
        assert not any(name in thanks for name in ("Amina", "Jonas"))
    assert dict(Entry.objects.values_list("name", "acknowledged")) == {"Amina Yusuf": True, "Jonas Berg": False}


def test_an_old_tab_does_not_sign_the_phones_next_workshop(room, game_master):
    form = opened(browser_of(room.join("Amina")), PAGE, "Sign", name="Amina Yusuf")
    refused = browser_of(room_with_a_register(game_master.api).join("Amina")).post(*form)
    assert (refused.status_code, fields_of(refused, "name")["name"], Entry.objects.count()) == (409, "Amina Yusuf", 0)


def test_phones_sign_until_a_day_after_the_end_and_paper_is_added_at_any_time(room, game_master, clock):
    device = room.join("Amina")
    room.end()
    clock.append(clock[0] + timedelta(hours=23))
    device.api.post("play/register/", {"name": "Amina Yusuf"}, 201)
    clock.append(clock[0] + timedelta(hours=25))
    assert device.api.post("play/register/", {"name": "Wei Chen"}, 409)["code"] == "register_closed"

    def add(rows):
        page = f"{game_master.home}{room.path}register/add/"
        return game_master.pages.post(*opened(game_master.pages, page, "Add the names", rows=rows), follow=True).text

    assert "Row 2: A comma seems" in add("Wei Chen\nBerg, Jonas")
    assert "Row 3: A comma seems" in add("Wei Chen, 1\nOlena Koval, 2\nBerg, Jonas")
    assert "added: 2. Already in the register: 1" in add('Wei Chen, 0042\n\namina yusuf\n"Berg, Jonas"')
    assert signed(room) == [("Amina Yusuf", ""), ("Berg, Jonas", ""), ("Wei Chen", "0042")]


def test_a_register_with_names_from_paper_cannot_be_turned_off(room, game_master):
    page = f"{game_master.home}{room.path}settings/"
    path, typed = opened(game_master.pages, page, "Save")
    del typed["keeps_register"]
    signing.sign(Workshop.objects.get(), [Named("Wei Chen")])
    assert "cannot be turned on or off" in game_master.pages.post(path, typed).text
    assert Workshop.objects.get().keeps_register


def test_a_full_register_refuses_known_and_new_names_alike(room, monkeypatch):
    monkeypatch.setattr(signing, "MOST_ENTRIES", 1)
    device = room.join("Amina").api
    device.post("play/register/", {"name": "Amina Yusuf"}, 201)
    for name in ("Amina Yusuf", "Wei Chen"):
        assert device.post("play/register/", {"name": name}, 409)["code"] == "register_full"


def every_other_row():
    models = (model for model in apps.get_models(include_auto_created=True) if model is not Entry)
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def entries_as_stored(workshop):
    """In the database's own order, without their random IDs."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id FROM register_entry ORDER BY {'rowid' if connection.vendor == 'sqlite' else 'ctid'}")
        rows = [Entry.objects.filter(pk=pk, workshop=workshop).values().first() for (pk,) in cursor.fetchall()]
    assert all(row.pop("id").version == 4 for row in rows if row)
    return [row for row in rows if row]


def test_all_stored_rows_are_the_same_whoever_signs_on_whichever_phone_in_whatever_order(room, organisation, caplog):
    held(organisation, "Amina Yusuf#7")  # so that her signature below, which has no number, is linked to this one
    devices = [room.join(name) for name in ("One", "Two", "Three")]
    before, outcomes = every_other_row(), []
    caplog.set_level(logging.DEBUG)
    for names in itertools.permutations(["Wei Chen", "Amina Yusuf", "Jonas Berg"]):
        with transaction.atomic():
            devices[0].api.post("play/register/", {"name": names[0]}, 201)
            for device, name in zip(devices[1:], names[1:], strict=True):
                phone = browser_of(device)
                assert not phone.post(*opened(phone, PAGE, "Sign", name=name)).cookies
            assert every_other_row() == before
            outcomes.append(entries_as_stored(room.workshop["id"]))
            transaction.set_rollback(True)
    assert outcomes == [outcomes[0]] * 6
    assert [row["name"] for row in outcomes[0]] == ["Amina Yusuf", "Jonas Berg", "Wei Chen"]
    assert set(outcomes[0][0]) == {"workshop_id", "name", "staff_id", "acknowledged", "person", "sort_name", "likeness"}
    assert "Yusuf" not in caplog.text
