import re

from tests.api import NAMES, Room, play_debate, play_question
from tests.cards import dilemma_decks, quiz
from tests.reports.exports.exported import every_page


def playing(person, topics, **settings):
    questions = [quiz(str(number), tags=[topic, "sdg:7"]) for number, topic in enumerate(topics)]
    return Room.playing(person.api, *dilemma_decks(*questions), game="dilemma", **{"triangles": []} | settings)


def test_a_topic_that_five_people_answered_shows_its_clues_and_misses(game_master, manager):
    room = playing(game_master, ["Energy"] * 5, seats=5)
    for verdicts in ([True], [True], [False, True], [False, False, True], [False, False, False]):
        play_question(room.devices, *verdicts)
    report = room.report()
    results = {"people": 5, "at_once": 2, "one_clue": 1, "two_clues": 1, "missed": 1}
    assert (report["topics"], report["quiz"]) == ([{"topic": "Energy", "results": results}], results)
    assert [card["results"] for card in report["cards"]] == [None] * 5
    page = every_page(manager, room)
    assert "2 of 5 answers were right at once" in page
    assert "From only 5 people." in page
    assert not re.search("|".join(NAMES), page)


def test_a_question_needs_five_different_people_and_not_five_answers(game_master):
    rooms = [playing(game_master, ["Energy"], seats=seats) for seats in (4, 5)]
    for room in rooms:
        for _turn in range(5):
            play_question(room.devices, False, True)
    four, five = (room.report()["cards"][0]["results"] for room in rooms)
    assert (four, five["one_clue"]) == (None, 5)


def test_a_total_is_withheld_if_subtracting_would_expose_one_answer(game_master):
    room = playing(game_master, ["Energy"] * 5 + ["Water"], seats=5)
    for _turn in range(6):
        play_question(room.devices, True)
    report = room.report()
    assert [topic["results"] is not None for topic in report["topics"]] == [True, False]
    assert report["quiz"] is None


def test_how_a_dilemma_went_needs_five_judges(game_master, manager):
    room = Room.set_up(game_master.api, *dilemma_decks(), game="dilemma", tables=2, triangles=[2])
    for number in range(10):
        room.join(f"Player {number}")
    room.start()
    first, second = room.devices[0::2], room.devices[1::2]
    for devices, sides in [(first, "aab"), (second, "abb"), (first, "aaa")]:
        play_question(devices, True)
        play_debate(devices, sides)
    pooled, single = (card for card in room.report()["cards"] if card["type"] == "dilemma")
    assert (single["debates"], single["verdicts"]) == (1, None)
    assert pooled["verdicts"] == {
        "people": 6,
        "wins": {"a": 1, "b": 1},
        "judges": {"a": 3, "b": 3},
        "criteria": {"analysis": {"a": 6, "b": 0}, "convincing": {"a": 3, "b": 3}, "rationality": {"a": 0, "b": 6}},
    }
    assert room.report()["verdicts"] is None, "the total, less the dilemma that is shown, would be three ballots"
    page = every_page(manager, room)
    for words in ("Debates won: 1 for A, 1 for B", "ballots of 6 people", "<bdi>All debates", "A · ", "B · "):
        assert words in page
    assert "judges voted 3 to 3 on this dilemma" in page
    assert "judges voted 3 to 3: “Build it” against “Leave it”." in page


def test_one_tables_debates_are_pooled_once_five_people_have_judged(game_master):
    room = playing(game_master, ["Energy"], seats=5, triangles=[2])
    for sides in ("aab", "aaa"):  # Amina, Priya and Tomás judge; then Jonas, Tomás and Wei
        play_question(room.devices, True)
        play_debate(room.devices, sides)
    verdicts = room.report()["verdicts"]
    assert (verdicts["people"], verdicts["wins"], verdicts["criteria"]["rationality"]) == (
        5,
        {"a": 2, "b": 0},
        {"a": 3, "b": 3},
    )
