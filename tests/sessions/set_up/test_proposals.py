import pytest

from games.catalogue import GAMES
from sessions.models import Workshop
from sessions.set_up import proposals
from tests.forms import opened


def send(person, game="conduct", **typed):
    return person.pages.post(*opened(person.pages, f"{person.home}workshops/new/?game={game}", "Create", **typed))


@pytest.mark.parametrize("game", ["conduct", "dilemma"])
def test_every_proposed_table_can_start_and_seats_its_people(game):
    limits = GAMES[game].seat_limits
    for people in range(limits[0], 50 * limits[-1] + 1):
        tables = proposals.tables_for(GAMES[game], people)
        assert people // tables >= limits[0], people
        assert tables * limits[-1] >= people


@pytest.mark.parametrize(
    ("game", "typed", "expected"),
    [
        ("conduct", {"people": 40}, (8, 20, 50)),
        ("conduct", {"people": 12, "class_minutes": 60}, (2, 12, 30)),
        ("conduct", {"people": 40, "tables": 7, "minutes": ""}, (7, 20, None)),
        ("dilemma", {"people": 24, "class_minutes": 60}, (6, 12, 30)),
        ("dilemma", {"people": 24, "class_minutes": 60, "board": "long"}, (6, 24, 30)),
    ],
)
def test_what_was_not_changed_follows_the_answers_even_on_a_page_that_lags(game_master, game, typed, expected):
    send(game_master, game, **typed)
    workshop = Workshop.objects.get()
    assert (workshop.tables.count(), workshop.settings["length"], workshop.settings["minutes"]) == expected
    assert not workshop.keeps_register


def test_the_outline_says_what_will_be_made(game_master):
    page, values = opened(game_master.pages, f"{game_master.home}workshops/new/", "Create", people=40, tables=4)
    outline = game_master.pages.post(f"{page}?offer", values).text
    assert all(words in outline for words in ("4 tables", "50 minutes of play", "more people than seats"))
    assert not Workshop.objects.exists()


@pytest.mark.parametrize(
    ("typed", "is_open"), [({"title": ""}, False), ({"tables": 51}, True), ({"length": "", "minutes": ""}, True)]
)
def test_the_fold_opens_if_it_holds_the_error(game_master, typed, is_open):
    assert ("<details open>" in send(game_master, **typed).text) is is_open


def test_the_register_is_turned_on_in_the_fold(game_master):
    send(game_master, keeps_register="on")
    assert Workshop.objects.get().keeps_register
