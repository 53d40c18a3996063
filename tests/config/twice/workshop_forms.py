from datetime import timedelta

from sessions.models import Player, Workshop
from sessions.room import ending
from tests.api import Room
from tests.cards import dilemma, dilemma_decks
from tests.config.twice.site import sends
from tests.sessions.damage import damage


def phone_of(site, room):
    return site.browser_of(device=room.devices[0].api.token)


def deadlines(workshop):
    return [table.deadline for table in workshop.tables.all()]


@sends("sessions/new_workshop.html")
def make_a_workshop(site):
    site.twice(site.url("new-workshop"), "Create the workshop")
    assert site.organisation.workshops.count() == 1


@sends("sessions/set_up/settings.html")
def add_tables(site):
    workshop = site.playing()[1]
    site.twice(site.url("workshop-settings", workshop), "Save", tables="3")
    assert workshop.tables.count() == 3


@sends("sessions/set_up/settings.html")
def run_a_workshop_again(site):
    site.twice(site.url("workshop-settings", site.ended()), "Run it again")
    assert site.organisation.workshops.count() == 2


@sends("sessions/set_up/settings.html")
def delete_a_workshop(site):
    site.twice(site.url("workshop-settings", site.ended()), "Delete the workshop")
    assert site.organisation.audit_log.filter(deed="erasures.workshop").count() == 1


@sends("sessions/console/prepare.html")
def let_people_join(site):
    workshop = Room.set_up(site.owner.api).workshop["id"]
    site.twice(site.url("console", workshop), "Let people join", ticked="paper")
    assert Workshop.objects.values_list("is_prepared", "ticked").get(pk=workshop) == (True, ["paper"])


@sends("sessions/console/cue_join.html")
def start_the_game(site):
    room = Room.set_up(site.owner.api)
    for name in ("Amina", "Jonas"):
        room.join(name)
    site.twice(site.url("console", room.workshop["id"]), "Start the game")
    assert room.projector["phase"] == "drawing"


@sends("sessions/console/need.html")
def start_a_table_that_was_left_behind(site):
    room = Room.set_up(site.owner.api, tables=2)
    late = [room.join(name) for name in ("Amina", "Jonas", "Priya", "Wei")][1]
    room.api.post(f"tables/{room.table_id}/start/", {"first_seat": 0})
    site.twice(site.url("console", room.workshop["id"]), "Start it")
    assert late.view["phase"] == "drawing"


@sends("sessions/console/menu.html")
def lock_joining(site):
    workshop = site.playing()[1]
    site.twice(site.url("console", workshop), "Lock joining")
    assert workshop.tables.get().locked


@sends("sessions/console/menu.html")
def send_a_message(site):
    room, workshop = site.playing()
    site.twice(site.url("console", workshop), "Send", text="Lunch")
    assert room.projector["message"] == "Lunch"


@sends("sessions/console/table.html")
def add_five_minutes(site):
    room, workshop = site.playing(minutes=30)
    [before] = deadlines(workshop)
    site.twice(site.url("console-table", room.table_id), "+5 min")
    assert deadlines(workshop) == [before + timedelta(minutes=5)]


@sends("sessions/console/cue_play.html")
def add_five_minutes_for_all(site):
    workshop = site.playing(minutes=30, tables=2, seats=6)[1]
    before = deadlines(workshop)
    site.twice(site.url("console", workshop), "+5 min")
    assert deadlines(workshop) == [deadline + timedelta(minutes=5) for deadline in before]


@sends("sessions/console/room_check.html")
def choose_an_address(site):
    workshop = site.playing()[1]
    address, values = site.form(site.url("room-check", workshop), "[name=address]")
    site.both(site.browser, address, values)
    assert Workshop.objects.get(pk=workshop.pk).address == values["address"]


def first_player(site):
    return Player.objects.filter(table__workshop=site.playing()[1]).first()


@sends("sessions/console/player_seat.html")
def make_a_player_an_observer(site):
    player = first_player(site)
    site.twice(site.url("player", player), "Make them an observer")
    assert Player.objects.get(pk=player.pk).part == "observer"


@sends("sessions/console/player.html")
def offer_a_handover(site):
    player = first_player(site)
    site.twice(site.url("player", player), "Make a one-time code")
    assert Player.objects.get(pk=player.pk).handover_code


@sends("sessions/console/player.html")
def remove_a_player(site):
    player = first_player(site)
    site.twice(site.url("player", player), "Remove")
    assert Player.objects.get(pk=player.pk).removed


@sends("sessions/joining/ask_name.html")
def take_a_seat(site):
    room = Room.set_up(site.owner.api)
    site.twice(f"/j/{room.workshop['code']}", "Take a seat", site.browser_of(), name="Amina")
    assert len(room.projector["seats"]) == 1


@sends("sessions/joining/share_phone.html")
def share_a_phone(site):
    room = site.playing()[0]
    site.twice("/play/share/", "Give them a seat", phone_of(site, room), name="Wei")
    assert len(room.projector["seats"]) == 4


@sends("sessions/joining/find_team.html")
def ask_a_team_at_another_table(site):
    room, workshop = site.playing(tables=2, seats=4)
    site.twice("/play/team/", "Ask Jonas", site.browser_of(device=room.join("Sam", part="team").api.token))
    assert Player.objects.get(table__workshop=workshop, name="Sam").asks_to_join.name == "Jonas"


@sends("sessions/written_cards/write.html")
def write_a_dilemma(site):
    room, workshop = site.playing(*dilemma_decks(), game="dilemma", seats=5)
    words = {"text": "A new well?", "position_a": "Dig it", "position_b": "Wait"}
    site.twice("/play/write/", "Put it on the pile", phone_of(site, room), **words)
    assert workshop.cards.exclude(written_at=None).count() == 1


@sends("sessions/written_cards/review.html")
def keep_a_written_card(site):
    room, workshop = site.playing(*dilemma_decks(), game="dilemma", seats=5)
    room.devices[0].api.post("play/cards/", dilemma("well"), 201)
    site.twice(site.url("written-cards", workshop), "Keep it", deck="")
    assert site.organisation.decks.filter(title="Written by our tables").count() == 1


@sends("sessions/unreadable_table.html")
def end_a_workshop_with_a_damaged_table(site):
    room, workshop = site.playing()
    damage(room.table_id)
    ending.end_play(workshop)
    with site.logging(f"The events of table {room.table_id} cannot be read"):
        site.twice(site.url("debrief", workshop), "End the workshop")
    assert site.organisation.audit_log.filter(deed="erasures.names").count() == 1


@sends("sessions/screens/phone.html")
def finish_a_tutorial(site):
    site.browser.get(site.twice(site.url("new-workshop"), "Try it alone"))
    site.twice("/play/", "Stop, and see a report")
    assert site.organisation.workshops.get().tables.count() == 1 + 5
