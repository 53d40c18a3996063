import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from decks.cards.deck_json import read_deck
from decks.cards.schema import CARD_TYPES
from decks.formats.exports import blank_template, export
from decks.formats.files import as_deck_json
from tests.decks.formats.making import cards, errors, read, warnings

AWKWARD = ["=1+1", "'=A1", "-5", "@a", "+45", "007", "1", "2", "B", "10%", 'a, "b"; c', "_x000B_", "a\vb", "#N/A"]
AWKWARD += ["'007", "'7", "12e3", "True"]
TEXT = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=12).filter(
    str.strip
)
SHARED = {"tags": st.lists(TEXT, max_size=3), "source": TEXT, "sensitive": st.booleans(), "content_note": TEXT}


def texts(count):
    return st.lists(TEXT, min_size=count, max_size=count)


def card(card_type, needed, **optional):
    needed = {"text": TEXT, **needed}
    translated = st.fixed_dictionaries(needed, optional={"content_note": TEXT})
    translations = st.dictionaries(st.sampled_from(["fr", "pt-BR", "fil"]), translated, max_size=2)
    return st.fixed_dictionaries(
        {"type": st.just(card_type), **needed}, optional=SHARED | optional | {"translations": translations}
    )


def scenario(count):
    return card(
        "scenario",
        {"options": texts(count)},
        policy_options=st.lists(st.integers(1, count)),
        guidance=TEXT,
        discussion=TEXT,
        contact_role=TEXT,
        policy_url=st.just("https://intranet/policy?a=1,2"),
    )


CARDS = {
    "conduct": scenario(3) | scenario(4) | card("wild", {"answer": TEXT}, fields=st.integers(1, 4)),
    "quiz": card("quiz", {"answer": TEXT, "clues": texts(2)}, explanation=TEXT),
    "dilemma": card("dilemma", {"position_a": TEXT, "position_b": TEXT}, guidance=TEXT, discussion=TEXT),
}


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("kind", CARDS)
@settings(max_examples=20)
@given(data=st.data())
def test_an_export_imports_back_to_the_same_deck(kind, extension, data):
    drawn = data.draw(st.lists(CARDS[kind], min_size=1, max_size=4))
    drawn[0]["key"] = data.draw(TEXT)
    heading = {"title": data.draw(TEXT), "description": data.draw(TEXT), "kind": kind, "language": "da"}
    deck = read_deck(heading | {"cards": drawn})
    reading = read(export(deck, extension), f"other.{extension}")
    assert (as_deck_json(reading), reading.problems) == (deck, [])


def test_a_formula_stays_text():
    deck = {"title": "T", "kind": "quiz", "cards": [{"type": "quiz", "text": "=1+1"}]}
    assert load_workbook(BytesIO(export(deck, "xlsx"))).active["B2"].data_type == "s"
    assert list(csv.reader(StringIO(export(deck, "csv").decode("utf-8-sig"))))[1][1] == "'=1+1"


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
def test_unfinished_drafts_come_back(extension):
    drafts = [{"type": "scenario", "options": ["Stay"]}, {"type": "wild", "text": "Gate?"}]
    assert cards(read(export({"title": "T", "kind": "conduct", "cards": drafts}, extension))) == drafts


@pytest.mark.parametrize("kind", CARD_TYPES)
def test_a_blank_template_has_no_cards_and_no_unknown_column(kind):
    for extension in ("csv", "xlsx"):
        reading = read(blank_template(kind, extension))
        assert (reading.cards, warnings(reading), len(errors(reading))) == ([], [], 1)
        assert "ignore" not in [choice.value for choice in reading.choices]
