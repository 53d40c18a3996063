from datetime import timedelta

from django.utils import timezone

from sessions.models import Device, Player, Table, Workshop
from tests.api import NAMES, Room
from tests.cards import dilemma_decks
from tests.sessions.console.pages import Console


def wait(minutes, offline=()):
    then = timezone.now() - timedelta(minutes=minutes)
    Table.objects.update(waiting_since=then)
    Device.objects.filter(players__name__in=offline).update(seen_at=then)


def test_a_table_goes_on_without_a_player_whose_phone_is_offline(game_master):
    room = Room.playing(game_master.api)
    console = Console(game_master, room)
    wait(2, offline=["Jonas"])
    assert console.needs == []
    wait(2, offline=["Amina"])
    assert console.needs == ["Table 1 has waited 2 minutes for Amina, whose phone is offline. Go on without Amina"]
    console.press("Go on without")
    assert (room.projector["active"], console.needs) == (1, [])


def test_a_player_whom_the_table_cannot_spare_is_offered_another_phone(game_master):
    console = Console(game_master, Room.playing(game_master.api, seats=2))
    Player.objects.filter(name="Amina").update(name="<i>100%s")
    wait(1, offline=["<i>100%s"])
    assert console.needs == [
        "Table 1 has waited 1 minute for <i>100%s, whose phone is offline. Give <i>100%s another phone"
    ]


def test_a_table_that_is_talking_or_thinking_is_no_trouble(game_master):
    room = Room.playing(game_master.api, seats=2)
    console, (amina, jonas) = Console(game_master, room), room.devices
    amina.play("draw")
    wait(9)
    assert (console.needs, console.of_class("doing")) == ([], ["Waiting for Amina"])
    amina.play("choose", option=1)
    jonas.play("bet", option=1, stake=1)
    amina.play("reveal")
    wait(9, offline=NAMES)  # phones go to sleep while people talk
    assert (console.needs, console.of_class("doing")) == ([], ["Talking"])


def test_a_debate_is_no_trouble(game_master):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma", length=12, triangles=[3])
    amina, _jonas, priya = room.devices
    amina.play("draw")
    priya.play("judge", right=True)
    for move in ("next", "draw", "start_debate"):
        amina.play(move)
    wait(4, offline=NAMES)
    console = Console(game_master, room)
    assert (console.needs, console.of_class("doing")) == ([], ["Debating"])


def test_tables_come_before_notes_and_all_but_the_first_of_many_needs_are_folded(game_master):
    room = Room.set_up(game_master.api, tables=3)
    for name in NAMES:
        room.join(name)
    room.api.post(f"tables/{room.table_id}/start/", {"first_seat": 0})
    room.control("away", seat=1)
    Workshop.objects.get().notes.create(kind="idea", text="An idea")
    console = Console(game_master, room)
    assert console.needs == [
        "Table 1 has too few players. Move players",
        "Table 2 has not started. Start it",
        "Table 3 has not started. Start it",
        "1 note is waiting to be read. Read the notes",
    ]
    assert console.words("//details[@id='more-needs']/summary") == ["3 more things need you"]


def test_what_would_spoil_the_start_is_said_while_people_join(game_master, monkeypatch):
    monkeypatch.setattr("accounts.addresses.is_loopback", lambda address: True)
    room = Room.set_up(game_master.api, tables=2)
    for name in NAMES[:3]:
        room.join(name)
    console = Console(game_master, room)
    assert console.needs == [
        "Phones cannot reach this address. Room check",
        "1 table has too few players. Is everyone here? Even out the tables",
        "Players cannot be shown a safeguarding contact yet. Add one",
    ]
    console.press("Even out the tables")
    console.press("Start all tables")
    assert console.needs == []
