"""A policy that is not decided yet is never shown as “no single right answer”, and the reverse."""

import pytest

from decks.by_game import conduct
from decks.cards.deck_json import read_deck
from decks.formats import exports, files
from decks.studio import drafts
from reports.exports.cards import described
from tests.api import Room
from tests.cards import deck, scenario
from tests.decks.studio.editor import Editor, published
from tests.sessions.own_pace.links import Link
from tests.sessions.paper.on_paper import OnPaper
from tests.sessions.screens.test_results_of_a_card import projector_page, reveal

UNDECIDED = scenario(policy_options=[], undecided=True)


def verdicts(shown):
    return [words for words in ("not decided yet", "no single right answer") if words in str(shown).lower()]


def preview_after(editor, **typed):
    return verdicts(editor.type(**typed).text.partition("<figure")[2])


def test_no_right_answer_is_a_choice_in_the_studio_and_a_stored_card_keeps_it(game_master):
    ours = published(game_master, scenario(policy_options=[]))
    assert preview_after(Editor(game_master, ours.cards.get()), guidance="More.") == ["no single right answer"]
    new = Editor(game_master, drafts.add_card(ours, {"type": "scenario"}))
    assert verdicts(new.opened.text.partition("<figure")[2]) == ["not decided yet"]
    assert preview_after(new, text="A gift?", option_1="A", option_2="B", option_3="C") == ["not decided yet"]
    assert preview_after(new, policy_options=[2]) == []
    assert "undecided" not in new.stored
    assert preview_after(new, policy_options=[], undecided="no") == ["no single right answer"]


def test_a_room_and_its_report_say_that_it_is_not_decided(game_master):
    room = Room.playing(game_master.api, deck(UNDECIDED), seats=2)
    reveal(room.devices[0], [(room.devices[1], 1, 1)])
    assert verdicts(projector_page(room)) == ["not decided yet"]
    room.end()
    assert verdicts(described(room.report()["cards"][0])) == ["not decided yet"]


def test_so_do_print_paper_and_a_link(game_master):
    assert verdicts(conduct._scenario(UNDECIDED, 1)) == ["not decided yet"]
    paper = OnPaper.set_up(game_master.api, deck(UNDECIDED))
    game_master.pages.post(paper.page(game_master, "paper/screen/"), {"people": "5"})
    paper.tally(5, {"key": "gift", "would": [2, 1, 1, 1]})
    assert verdicts(game_master.pages.get(paper.page(game_master, "paper/screen/1/?step=guidance")).text) == [
        "not decided yet"
    ]
    paper.end()
    assert verdicts(game_master.pages.get(paper.page(game_master, "report/cards/")).text) == ["not decided yet"]
    taker = Link.set_up(game_master.api, deck(UNDECIDED)).join()
    taker.play("own_answer", option=1)
    assert "undecided" not in taker.view["card"]
    taker.play("guess", option=1)
    assert taker.view["card"]["undecided"] is True


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_it_survives_an_export(extension):
    document = read_deck(deck(UNDECIDED, scenario("open", policy_options=[]), scenario("ticked", undecided=True)))
    reading = files.read_file(f"a.{extension}", exports.export(document, extension), {})
    assert [card.content.get("undecided") for card in reading.cards] == [True, None, None]
