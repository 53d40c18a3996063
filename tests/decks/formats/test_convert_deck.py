import json
import re

import pytest
from django.core.management import CommandError, call_command

from decks.cards.deck_json import read_deck
from tests.decks.formats.making import EXPECTED, SAMPLES


@pytest.mark.parametrize("name", [name for name in EXPECTED if "cards" in EXPECTED[name]])
def test_each_sample_gives_its_cards(name, capsys):
    call_command("convert_deck", SAMPLES / name)
    deck, expected = json.loads(capsys.readouterr().out), EXPECTED[name]
    assert deck["kind"] == expected["kind"]
    for card, wanted in zip(deck["cards"], expected["cards"], strict=True):
        assert {field: card.get(field) for field in wanted} == wanted
    if all("clues" in card for card in deck["cards"] if card["type"] == "quiz"):
        assert read_deck(deck) == deck


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error_rows" in EXPECTED[name]])
def test_all_faulty_rows_are_reported_at_once(name, capsys):
    with pytest.raises(CommandError) as refusal:
        call_command("convert_deck", SAMPLES / name)
    printed = capsys.readouterr()
    assert (refusal.value.returncode, printed.out) == (1, "")
    assert list(map(int, re.findall(r"(?m)^Row (\d+)", printed.err))) == EXPECTED[name]["error_rows"]


def test_an_ambiguity_is_answered_on_the_command_line(tmp_path, capsys):
    file = tmp_path / "sums.csv"
    file.write_text("Question,A,B,C,Correct\nOne and one?,2,3,1,2\n")
    with pytest.raises(CommandError, match="--choose answer_style="):
        call_command("convert_deck", file)
    with pytest.raises(CommandError, match="not a choice"):
        call_command("convert_deck", file, "--choose", "answer_style=words")
    call_command("convert_deck", file, "--choose", "answer_style=text")
    assert json.loads(capsys.readouterr().out)["cards"][0]["answer"] == "2"
    call_command("convert_deck", file, "--choices")
    assert "answer_style=?" in capsys.readouterr().out


def test_a_missing_file_gets_a_sentence(tmp_path):
    with pytest.raises(CommandError, match="cannot be opened"):
        call_command("convert_deck", tmp_path / "absent.csv")
