import pytest

from sessions.models import WorkshopCard
from tests.api import NAMES, Room, play_debate, play_question
from tests.cards import dilemma_decks

OURS = {"text": "Our own <b>dilemma</b>", "position_a": "Yes", "position_b": "No"}


@pytest.fixture
def room(game_master):
    room = Room.set_up(game_master.api, *dilemma_decks(), game="dilemma", tables=2, triangles=[1], shuffle=True)
    for name in NAMES:
        room.join(name)
    for _retry in range(2):
        room.devices[0].api.post("play/cards/", OURS, 201)
    room.start()
    return room


def test_it_is_its_own_tables_next_dilemma_and_no_other_tables(room):
    drawn = []
    for devices in (room.devices[0::2], room.devices[1::2]):
        play_question(devices, True)
        drawn.append(devices[0].play("draw")["card"]["text"])
    assert [text == OURS["text"] for text in drawn] == [True, False]
    assert WorkshopCard.objects.exclude(written_at=None).count() == 1


def test_its_words_reach_a_manager_only_once_the_game_master_keeps_it(room, game_master, manager):
    play_question(room.devices[0::2], True)
    play_debate(room.devices[0::2], "aaa")
    report = f"{manager.home}{room.path}report/"
    cards = f"{report}cards/"
    assert "Our own" not in str(room.report()) + manager.pages.get(report).text + manager.pages.get(cards).text
    game_master.pages.post(f"{game_master.home}{room.path}written/", {"card": WorkshopCard.objects.latest("number").pk})
    assert "Our own &lt;b&gt;" in manager.pages.get(cards).text
    kept = next(deck for deck in room.api.get("decks/")["results"] if deck["title"] == "Written by our tables")
    assert room.api.get(f"decks/{kept['id']}/")["cards"][0].items() >= OURS.items()


def test_a_name_on_it_is_warned_of_and_reaches_no_version_by_itself(room, game_master):
    page, decks = f"{game_master.home}{room.path}written/", game_master.member.organisation.decks
    for name, ticked in (("Rudo Dube", []), ("Tendai Moyo", ["Tendai Moyo"])):
        room.devices[0].api.post("play/cards/", OURS | {"text": f"Should {name} go?"}, 201)
        assert f'name="replace" value="{name}"' in game_master.pages.get(page).text
        game_master.pages.post(page, {"card": WorkshopCard.objects.latest("number").pk, "replace": ticked})
    kept = decks.filter(title="Written by our tables")
    published = {deck.cards.get().content["text"]: deck.versions.count() for deck in kept}
    assert published == {"Should Rudo Dube go?": 0, "Should someone go?": 1}
    assert "Moyo" not in game_master.pages.get(page).text


def test_it_can_be_erased_once_the_workshop_has_ended(room, game_master):
    page, erase = (
        f"{game_master.home}{room.path}written/",
        {"card": WorkshopCard.objects.latest("number").pk, "erase": ""},
    )
    assert "Our own" in game_master.pages.post(page, erase, follow=True).text
    room.end()
    assert "Our own" not in game_master.pages.post(page, erase, follow=True).text


def test_a_bad_card_an_eleventh_and_a_game_without_blanks_are_refused(room, game_master):
    write = room.devices[0].api.post
    assert write("play/cards/", OURS | {"position_b": ""}, 400)["detail"].startswith("position_b")
    for number in range(2, 12):
        write("play/cards/", OURS | {"text": f"Number {number}"}, 201 if number <= 10 else 409)
    Room.playing(game_master.api).devices[0].api.post("play/cards/", OURS, 409)
