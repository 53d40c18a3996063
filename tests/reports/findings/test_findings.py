"""Each statistic, on one workshop that is worked out here by hand."""

import re

import pytest

from accounts.directory import pasting
from sessions.models import TypedText
from tests.api import Room, play_question, play_scenario
from tests.cards import deck, dilemma_decks, quiz, scenario, whom_scenario

GIFT = scenario("gift", tags=["Money", "chs2024:9"])  # four options, and the policy is 2
DRIVER = whom_scenario("driver", tags=["Roads", "chs2024:8", "chs2024:9"])  # three options, and the policy is 2
OPEN = scenario("open", policy_options=[], tags=["Money"])

# Six seats draw the three cards twice. Everyone answers in private the first time.
WOULD = {"gift": [1, 1, 1, 1, 2, 3], "driver": [2, 2, 2, 2, 2, 1], "open": [1, 1, 2, 2, 3, 4]}
# The drawer's choice, and what the five others guess.
TURNS = [
    ("gift", 1, [1, 1, 2, 2, 2]),
    ("driver", 2, [2, 2, 2, 2, 1]),
    ("open", 3, [1, 1, 1, 1, 3]),
    ("gift", 2, [2, 2, 2, 1, 1]),
    ("driver", 1, [2, 2, 2, 2, 2]),
    ("open", 4, [4, 4, 1, 1, 1]),
]


def play_turn(devices, choice, guesses, would=(), **contact):
    drawer = devices[devices[0].view["active"]]
    drawer.play("draw")
    for device, option in zip(devices, would, strict=False):
        device.play("own_answer", option=option)
    if "name_contact" in drawer.view["moves"]:
        drawer.play("name_contact", **contact or {"contact": None})
    drawer.play("choose", option=choice)
    for device, guess in zip((device for device in devices if device is not drawer), guesses, strict=True):
        device.play("bet", option=guess, stake=1)
    drawer.play("reveal")
    drawer.play("next")


def test_the_gap_the_guesses_the_split_and_the_pools(game_master, manager):
    room = Room.playing(game_master.api, deck(GIFT, DRIVER, OPEN), seats=6)
    for turn, (key, choice, guesses) in enumerate(TURNS):
        play_turn(room.devices, choice, guesses, WOULD[key] if turn < 3 else ())
    report = room.report()
    assert report["guesses"] == {"right": 2 + 4 + 1 + 3 + 0 + 2, "total": 30}
    assert report["chance"] == {"right": 8, "people": 6}  # 20 bets at one in four, and 10 at one in three
    assert report["policy"] == {"in_line": 1 + 5, "total": 12, "people": 6, "cards": 2}
    assert report["expected_policy"] is None, "only four different players drew a card that has a policy"
    assert [(row["name"], row["in_line"], row["total"]) for row in report["themes"]] == [
        ("Money", 1, 6),
        ("Roads", 5, 6),
    ]
    assert [(row["name"][0], row["in_line"], row["total"]) for row in report["commitments"]] == [
        ("8", 5, 6),
        ("9", 6, 12),
    ]
    sentences = [finding["sentence"] for finding in report["findings"]]
    assert sentences == [
        "Only 1 of 6 would follow our policy in this scenario. Is the rule unknown, or too hard to follow?",
        "The directory names nobody as Secret-role.",
        "12 of 30 guesses about a colleague were right. Blind guessing would get about 8.",
        "The room was split on this scenario: no option had more than 2 of 6.",
        "Answers were furthest from policy in “Money”: 1 of 6 were in line.",
    ]
    assert report["findings"][0]["basis"] == "From only 6 people. That is few: take it as a hint, not a measure."
    assert report["findings"][2]["detail"].startswith("No figure for how often they expected the policy option")
    brief, findings, cards, method = (
        manager.pages.get(f"{manager.home}{room.path}report/{name}").text
        for name in ("", "findings/", "cards/", "method/")
    )
    assert re.findall("<h3>(.*)</h3>", brief)[1:] == [
        "Only 1 of 6 would follow our policy: “Send it back”",
        "The room was split. The top choice had 2 of 6: “Keep it”",
        sentences[4],
    ], "guesses and an empty directory are no headlines"
    assert "Money · Situation gift. " in brief
    assert "What do you do?" not in brief
    assert set(report["findings"][0]) == {"key", "topic", "sentence", "detail", "bars", "basis"}
    assert findings.count("Make this an action") == 5
    assert findings.index(sentences[2]) > findings.index(sentences[4])
    assert cards.count("From 6 private answers.") == 3
    assert [page.count("only a hint") for page in (brief, findings, cards)] == [1, 0, 0]
    assert "Secret-role (no holder in the directory)" in method
    assert "Situation gift" in manager.pages.get(f"{manager.home}{room.path}actions/new/?origin=finding:gap").text


def test_whom_to_call_and_what_was_expected(game_master, organisation):
    pasting.add_rows(organisation, pasting.read_rows("Secret-role\tMade Up\nNurse"))
    right, wrong = (str(organisation.roles.get(name=name).pk) for name in ("Secret-role", "Nurse"))
    room = Room.playing(game_master.api, deck(DRIVER), seats=6)
    named = [
        {"role": right},
        {"role": wrong},
        {"contact": None},
        {"contact": "made  up"},
        {"contact": "the man with the radio"},
        {"contact": "Ask Priya"},
    ]
    for turn, contact in enumerate(named):
        play_turn(room.devices, 1, [2, 2, 2, 1, 3], () if turn else WOULD["driver"], **contact)
    report = room.report()
    assert report["contacts"] == {"people": 6, "total": 6, "right": 2, "other": 1, "unknown": 1, "unmatched": 2}
    assert report["expected_policy"] == {"in_line": 18, "total": 30, "people": 6}
    assert "60% of their bets, and chose it in 83% of their private answers" in str(report["findings"])

    page = f"{game_master.home}{room.path}contacts/"
    assert game_master.pages.get(page).context["typed"] == ["the man with the radio"]
    game_master.pages.post(page, {"words": "the man with the radio", "role": "Secret-role"})
    assert room.report()["roles"] == [
        {"role": "Secret-role", "has_holder": True, "named": report["contacts"] | {"right": 3, "unmatched": 1}}
    ]
    assert set(TypedText.objects.values_list("text", flat=True)) == {""}


@pytest.mark.parametrize(("odd_one", "shown"), [("sdg:7", [True]), ("sdg:13", [False, False])])
def test_a_goal_is_withheld_if_taking_it_from_a_topic_would_expose_one_answer(game_master, odd_one, shown):
    questions = [quiz(str(number), tags=["Energy", "sdg:7" if number < 5 else odd_one]) for number in range(6)]
    room = Room.playing(game_master.api, *dilemma_decks(*questions), game="dilemma", seats=5, triangles=[])
    for _turn in range(6):
        play_question(room.devices, False, True)
    report = room.report()
    assert [goal["results"] is not None for goal in report["goals"]] == shown
    assert report["findings"][0]["sentence"] == "In “Energy”, 0 of 6 answers were right at once."


def test_each_bar_on_guesses_says_how_many_people_it_rests_on(game_master):
    room = Room.playing(game_master.api, deck(GIFT), seats=6)
    for turn in range(5):
        play_scenario(room.devices, would=() if turn else WOULD["gift"])
    guesses = next(finding for finding in room.report()["findings"] if finding["key"] == "guesses")
    assert guesses["basis"].startswith("From guesses about 5 people, bets by 6 and private answers by 6. That is few")


def test_a_room_that_follows_the_policy_has_no_gap_and_no_weakest_theme(game_master):
    room = Room.playing(game_master.api, deck(GIFT, scenario("car", tags=["Roads"])), seats=5)
    for _turn in range(2):
        play_scenario(room.devices, would=[2] * 5)
    assert [finding["topic"] for finding in room.report()["findings"]] == ["No gap to policy · Money"]


@pytest.mark.parametrize(
    ("last", "topic", "sentence"),
    [
        ([True], "Knowledge", "In “Energy”, 5 of 5 answers were right at once."),
        ([False, True], "Knowledge gap", "“Water” was the hardest: 4 of 5 answers were right at once."),
    ],
)
def test_a_topic_is_the_hardest_only_if_another_went_better(game_master, last, topic, sentence):
    questions = [quiz(str(number), tags=[name]) for number, name in enumerate(["Energy"] * 5 + ["Water"] * 5)]
    room = Room.playing(game_master.api, *dilemma_decks(*questions), game="dilemma", seats=5, triangles=[])
    for verdicts in [[True]] * 9 + [last]:
        play_question(room.devices, *verdicts)
    (finding,) = room.report()["findings"]
    assert finding["topic"] == topic
    assert finding["sentence"].endswith(sentence)


def test_only_a_game_master_writes_the_summary(game_master, manager):
    room = Room.playing(game_master.api)
    room.end()
    page = f"{manager.home}{room.path}report/"
    assert manager.pages.post(page, {"summary": "Mine"}).status_code == 403
    game_master.pages.post(page, {"summary": "<b>Lively</b>"})
    assert "&lt;b&gt;Lively" in manager.pages.get(page).text
