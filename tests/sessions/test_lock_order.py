"""A job on a whole workshop waits for whoever is in the middle of a change. It must hold nothing that they need."""

import pytest

from accounts.members import membership
from accounts.models import Organisation
from installation import deleting
from sessions import made_up_tables
from sessions.models import Player, PrivateReceipt, Table, TypedText, Workshop, WorkshopCard
from sessions.play import move_rows
from sessions.play.scenes import load_scene
from sessions.room import bots, ending, typed_contacts, written_cards
from sessions.set_up import changes
from tests.api import Room
from tests.cards import deck, dilemma_decks, scenario
from tests.sessions.locks import waited_for_by

pytestmark = [pytest.mark.postgres_only, pytest.mark.django_db(transaction=True)]


def test_a_private_answer_is_stored_while_a_tutorial_is_finished(game_master):
    Room.set_up(game_master.api, deck(scenario()))
    workshop, table = Workshop.objects.get(), Table.objects.get()
    bots.rehearse_alone(workshop, "Sam", "a token")
    scene = load_scene(table.pk)
    drawer = next(player for player in scene.players if "draw" in scene.view(player.device_id)["moves"])
    bots.make(drawer, bots.next_move(scene, scene.view(drawer.device_id)))
    scene, sam = load_scene(table.pk), Player.objects.get(name="Sam")

    with waited_for_by(
        lambda: made_up_tables.play_and_end(workshop, game_master.member), lambda: move_rows.lock(table.pk)
    ):
        bots.make(sam, bots.next_move(scene, scene.view(sam.device_id)))

    assert PrivateReceipt.objects.filter(player=sam).count() == 1
    assert (Table.objects.count(), bool(Workshop.objects.get().ended_at)) == (1 + 5, True)


def test_a_note_is_stored_while_a_game_master_is_removed(game_master, owner):
    Room.playing(game_master.api)
    workshop, table = Workshop.objects.get(), Table.objects.get()

    with waited_for_by(lambda: membership.remove_member(game_master.member), lambda: move_rows.lock(table.pk)):
        workshop.notes.create(kind="idea", text="Made up")

    assert workshop.notes.count() == 1
    assert Workshop.objects.get().projector_key != workshop.projector_key


def test_a_note_does_not_stop_its_organisation_from_being_deleted(game_master):
    Room.playing(game_master.api)
    workshop, table = Workshop.objects.get(), Table.objects.get()

    with waited_for_by(lambda: deleting.delete(workshop.organisation), lambda: move_rows.lock(table.pk)):
        workshop.notes.create(kind="idea", text="Made up")

    assert not Organisation.objects.exists()


def test_a_workshop_ends_while_a_typed_contact_is_matched(game_master):
    Room.playing(game_master.api)
    workshop = Workshop.objects.get()
    Table.objects.get().texts.create(text="Amina")

    with waited_for_by(lambda: typed_contacts.match(workshop, "Amina", typed_contacts.NOBODY), workshop.lock):
        ending.end_workshop(workshop)

    assert TypedText.objects.get().text == ""


@pytest.mark.parametrize(
    "review", [lambda card, by: written_cards.keep(card, None), written_cards.erase], ids=["keep", "erase"]
)
def test_a_workshop_is_erased_while_a_written_card_is_reviewed(game_master, review):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma")
    room.devices[0].api.post("play/cards/", {"text": "Ours", "position_a": "Yes", "position_b": "No"}, 201)
    room.end()
    workshop, card = Workshop.objects.get(), WorkshopCard.objects.latest("number")

    with pytest.raises(Workshop.DoesNotExist), waited_for_by(lambda: review(card, game_master.member), workshop.lock):
        changes.erase(workshop)

    assert not WorkshopCard.objects.exists()
