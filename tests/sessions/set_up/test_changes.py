from django.test import Client
from django.urls import reverse

from sessions.models import Device, Workshop
from tests.api import Room, play_scenario
from tests.cards import DECKS, dilemma
from tests.forms import opened


def sending(person, room, button, **typed):
    return opened(person.pages, f"{person.home}{room.path}settings/", button, **typed)


def press(person, room, button, **typed):
    return person.pages.post(*sending(person, room, button, **typed), follow=True)


def delete(person, room):
    return person.pages.post(f"{person.home}{room.path}delete/", follow=True)


def test_a_workshop_is_renamed_even_after_it_has_ended(game_master):
    room = Room.set_up(game_master.api, tables=2)
    room.end()
    press(game_master, room, "Save", title="Coast office")
    seen = game_master.api.get(room.path)
    assert (seen["title"], len(seen["tables"])) == ("Coast office", 2)
    assert "Coast office" in game_master.pages.get(f"{game_master.home}{room.path}report/").text


def test_the_register_can_be_changed_until_someone_joins(game_master):
    room = Room.set_up(game_master.api)
    press(game_master, room, "Save", keeps_register="on")
    too_late = sending(game_master, room, "Save", keeps_register=[])
    room.join("Amina")
    assert "Someone has joined" in game_master.pages.post(*too_late).text
    press(game_master, room, "Save", title="Renamed")
    assert Workshop.objects.values_list("title", "keeps_register").get() == ("Renamed", True)


def test_tables_are_added_and_only_unused_ones_are_removed(game_master):
    room = Room.set_up(game_master.api, tables=2)
    room.join("Amina", room.workshop["tables"][1]["code"])
    for wanted, expected in [(4, [1, 2, 3, 4]), (3, [1, 2, 3]), (1, [1, 2, 3])]:
        page = press(game_master, room, "Save", tables=wanted)
        assert [table.number for table in Workshop.objects.get().tables.all()] == expected
    assert "Table 2 has had players" in page.text


def test_running_it_again_copies_the_set_up_and_nothing_that_was_played(game_master):
    room = Room.playing(game_master.api, *DECKS["dilemma"], game="dilemma", tables=2, seats=6, minutes=33)
    first = Workshop.objects.get()
    dealt = [card.content for card in first.cards.all()]
    room.devices[0].api.post("play/cards/", dilemma("ours"), 201)
    Workshop.objects.update(rehearsal=True)
    room.end()
    press(game_master, room, "Run it again")
    again = Workshop.objects.exclude(pk=first.pk).get()
    assert (again.title, again.status, again.rehearsal) == ("Spring workshop (2)", "lobby", False)
    assert (again.settings, again.tables.count()) == (first.settings, 2)
    assert [card.content for card in again.cards.all()] == dealt


def test_deleting_frees_the_phones_and_screens_and_is_logged(game_master, organisation):
    room, other = Room.playing(game_master.api), Room.playing(game_master.api, seats=2)
    phone = Client()
    phone.cookies["device"] = room.devices[0].api.token
    workshop = Workshop.objects.get(pk=room.workshop["id"])
    screens = [reverse(name, args=[workshop.projector_key]) for name in ("room-screen", "debrief-screen")]
    screens.append(reverse("projector", args=[workshop.tables.get().projector_key]))
    assert "“Spring workshop” is deleted." in delete(game_master, room).text
    assert (str(Workshop.objects.get().pk), Device.objects.count()) == (other.workshop["id"], 2)
    assert "Your last workshop is closed" in phone.get("/play/", follow=True).text
    for screen in screens:
        assert "This screen is closed" in Client().get(screen).text
    for polled in (*screens, f"{game_master.home}{room.path}tables/"):
        assert game_master.pages.get(polled, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    entry = organisation.audit_log.get(deed="erasures.workshop")
    assert (entry.by, entry.subject) == ("gm@example.org", "Spring workshop")


def test_a_workshop_that_was_played_is_deleted_only_if_it_was_a_rehearsal(game_master):
    room = Room.playing(game_master.api, seats=5)
    play_scenario(room.devices, would=[1] * 5)
    room.end()
    assert "was played, so it cannot be deleted" in delete(game_master, room).text
    Workshop.objects.get().actions.create(title="Fix", owner_name="Guard", due="2027-03-01")
    Workshop.objects.update(rehearsal=True)
    delete(game_master, room)
    assert not Workshop.objects.exists()


def test_a_workshop_with_actions_stays_though_no_card_was_drawn(game_master):
    room = Room.set_up(game_master.api)
    Workshop.objects.get().actions.create(title="Fix", owner_name="Guard", due="2027-03-01")
    delete(game_master, room)
    assert Workshop.objects.exists()
