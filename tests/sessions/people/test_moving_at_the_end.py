"""One game master moves a player while others act on the whole workshop."""

import pytest

from sessions.models import Player, Table, Workshop
from sessions.people import joining, seating
from sessions.play import writer
from sessions.refusals import Conflict
from sessions.room import ending
from tests.api import Room
from tests.sessions.locks import waited_for_by


@pytest.mark.parametrize("change", [{"table": 2}, {"remove": ""}, {"name": "Ami"}, {"handover": ""}])
def test_a_change_that_the_end_overtakes_leads_to_the_report(game_master, monkeypatch, change):
    room = Room.playing(game_master.api, seats=4, tables=2)
    page = f"{game_master.home}players/{Player.objects.get(name='Amina').pk}/"

    def after_the_end(job):
        return lambda *given: (ending.end_workshop(Workshop.objects.get()), job(*given))

    for module, job in [(seating, "move_to"), (seating, "remove"), (seating, "rename"), (joining, "offer_handover")]:
        monkeypatch.setattr(module, job, after_the_end(getattr(module, job)))
    for _also_from_a_stale_page in range(2):
        answer = game_master.pages.post(page, change, follow=True)
        assert answer.request["PATH_INFO"] == f"{game_master.home}{room.path}report/"
        assert "The workshop has ended" in answer.text
    assert not Player.objects.exclude(name="", handover_code="", removed=False).exists()


def test_nobody_joins_a_workshop_that_ended_while_they_typed(game_master):
    room = Room.set_up(game_master.api)
    workshop = Workshop.objects.get()
    room.end()
    with pytest.raises(Conflict, match="workshop_ended"):
        joining.join(workshop, None, "Sam", "a token", "observer")


@pytest.mark.parametrize("table", ["9" * 5000, "two", ""])
def test_a_table_that_is_no_number_is_refused(game_master, table):
    Room.playing(game_master.api)
    page = f"{game_master.home}players/{Player.objects.get(name='Amina').pk}/"
    assert game_master.pages.post(page, {"table": table}).status_code == 400


def add_a_note(workshop):
    workshop.notes.create(kind="idea", text="Made up")


def change_the_next_table(workshop):
    writer.refresh_screens(workshop.tables.get(number=2).pk)


@pytest.mark.postgres_only
@pytest.mark.parametrize("go_on", [add_a_note, change_the_next_table])
def test_a_move_waits_for_whoever_has_its_new_table_and_does_not_deadlock(transactional_db, game_master, go_on):
    Room.playing(game_master.api, seats=4, tables=2)
    workshop, first, jonas = Workshop.objects.get(), Table.objects.get(number=1), Player.objects.get(name="Jonas")
    with waited_for_by(lambda: seating.move_to(jonas, first), lambda: writer.refresh_screens(first.pk)):
        go_on(workshop)
    assert Player.objects.get(name="Jonas").table == first
