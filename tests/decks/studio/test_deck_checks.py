import lxml.html
import pytest

from decks.cards.by_type.scenario import ScenarioSerializer
from decks.formats.multiple_choice import quiz_card
from decks.models import Card
from decks.studio import drafts
from decks.studio.checks import flags_of
from tests.cards import quiz, scenario, whom_scenario, wild
from tests.decks.studio.editor import published


def flags(*cards):
    kind = "quiz" if cards[0]["type"] == "quiz" else "conduct"
    return [
        (flag.code, flag.field, flag.blocks) for flag in flags_of(kind, [Card(content=card) for card in cards], None)
    ]


@pytest.mark.parametrize(
    ("card", "found"),
    [
        (scenario(options=["a", "b"], policy_options=[]), ("too_few_options", "option_3", True)),
        (scenario(options=["a", "", "c"]), ("missing", "option_2", True)),
        (scenario(text=""), ("missing", "text", True)),
        (scenario(options=["a", "b", "c" * 141]), ("too_long", "option_3", False)),
        (scenario(options=["a", "b", "Call {whom}"]), ("no_contact", "contact_role", False)),
        (scenario(sensitive=True), ("no_content_note", "content_note", False)),
        (quiz(clues=[]), ("too_few_clues", "clue_1", True)),
        (quiz(answer="The Nile", clues=["A river", "It is the NILE, of course"]), ("clue_has_answer", "clue_2", False)),
        (quiz(text="Which of the following is a gas?"), ("no_list", "text", False)),
    ],
)
def test_each_fault_is_flagged_at_its_field(card, found):
    assert flags(card) == [found]


@pytest.mark.parametrize(
    "card",
    [
        quiz(answer="Tin", clues=["It is a coating.", "Continue"]),
        quiz(text="Which of the following is a gas: argon, iron or salt?"),
        *(quiz_card("Which is a gas?", ["Argon", "Iron", "Salt", "Tin"], [right]) for right in range(1, 5)),
        scenario(text="Which of the following do you do?"),
    ],
)
def test_a_sound_card_is_not_flagged(card):
    assert flags(card) == []


@pytest.mark.parametrize(
    ("kind", "card", "message"),
    [
        ("conduct", scenario(text=""), "Situation is empty."),
        ("conduct", wild(answer=""), "Model answer is empty."),
        ("quiz", quiz(text="?" * 421), "Question is long for a phone: 421 characters, where 420 fit."),
    ],
)
def test_a_check_names_the_field_as_its_form_does(kind, card, message):
    assert [flag.message for flag in flags_of(kind, [Card(content=card)], None)] == [message]


def test_the_later_of_two_cards_with_one_text_is_the_duplicate():
    assert flags(scenario(text="A gift arrives."), scenario(text="a gift  arrives")) == [("duplicate", "text", False)]


def test_a_missing_role_is_named_once_and_added_with_one_click(game_master):
    page = f"{game_master.home}decks/{published(game_master, whom_scenario('a'), whom_scenario('b')).pk}/"
    assert game_master.pages.get(page).text.count("is not in the directory") == 1
    added = game_master.pages.post(
        f"{game_master.home}cards/roles/", {"name": "Secret-role", "role": "new", "back": page}, follow=True
    )
    assert "All deck checks pass" in added.text


@pytest.mark.parametrize(("option", "found"), [("Appeler {qui}", [("translation", "text", False)]), ("À {whom}", [])])
def test_a_translation_must_keep_the_marker(option, found):
    french = {"fr": {"options": ["a", "b", option]}}
    assert flags(scenario(options=["a", "b", "Call {whom}"], contact_role="Nurse", translations=french)) == found


def test_the_schema_is_not_built_anew_for_each_card(monkeypatch):
    flags(scenario())
    monkeypatch.setattr(ScenarioSerializer, "get_fields", None)
    assert flags(scenario(text=""), scenario()) == [("missing", "text", True)]


def test_a_decks_page_has_a_line_for_each_kind_of_check_and_hides_no_error(game_master):
    ours = published(game_master, scenario())
    undecided = [
        drafts.add_card(ours, scenario(text=f"Story {n}", policy_options=[], undecided=True)) for n in range(3)
    ]
    long = drafts.add_card(ours, scenario(text="a" * 421, options=["b" * 141, "c", "d"]))
    waiting = drafts.add_card(ours, scenario(text="Later", options=[], policy_options=[]), may_wait=True)
    drafts.add_card(ours, scenario(text=""))
    page = lxml.html.fromstring(game_master.pages.get(f"{game_master.home}decks/{ours.pk}/").text)
    (checks,) = page.find_class("deck-checks")
    assert [row.text_content().split() for row in checks.xpath("ul//span[@class='pill bad']")] == [["Must", "fix"]]
    lines = {line.findtext("summary") + line.findtext("summary/span"): line for line in checks.xpath("details")}
    address = f"{game_master.home}cards/{{0.pk}}/#id_{{1}}".format
    assert {title: line.xpath(".//a/@href") for title, line in lines.items()} == {
        "Not finished 1 card": [address(waiting, "option_1")],
        "Policy not decided yet 3 cards": [address(card, "policy_options_0") for card in undecided],
        "Long for a phone 1 card": [address(long, "text"), address(long, "option_1")],
    }
    assert not checks.xpath("details[@open]")
    assert checks.text_content().count("Players will be told so") == 1
    assert all(f"{length} characters" in checks.text_content() for length in (421, 141))
