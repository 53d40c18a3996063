import pytest

from decks.formats.prose import plain_text
from decks.formats.reading import Unreadable

OPTIONS = ["Keep it", "Return it", "Ask first"]


def cards(text, **decisions):
    return [card.content for card in plain_text.read(text, decisions).cards]


def problems(text):
    return [(problem.row, problem.is_error) for problem in plain_text.read(text, {}).problems]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("question", ["", "{n}. ", "{n}) ", "Q{n}: ", "Question {n}\n", "Scenario {n} – "])
@pytest.mark.parametrize(
    "marks",
    [
        ["a) ", "b) ", "c) "],
        ["A. ", "B. ", "C. "],
        ["(a)", "(b)", "(c)"],
        ["1. ", "2. ", "3. "],
        ["i. ", "ii. ", "iii. "],
        ["Option 1: ", "Option 2: ", "Option 3: "],
        ["- "] * 3,
        ["* "] * 3,
        ["•\t"] * 3,
    ],
)
def test_any_numbering(gap, question, marks):
    options = "".join(f"{mark}{option}\n" for mark, option in zip(marks, OPTIONS, strict=True))
    text = gap.join(f"{question.format(n=n)}Gift {n}?\n{options}" for n in range(1, 6))
    assert plain_text.recognises(text)
    assert cards(text) == [{"type": "scenario", "text": f"Gift {n}?", "options": OPTIONS} for n in range(1, 6)]
    assert problems(text) == []


@pytest.mark.parametrize(
    ("second", "last"),
    [
        *((f"b) Return it{mark}", "") for mark in ["*", " (correct)", " ✔️", " <-- right", " [x]"]),
        *((line, "") for line in ["*b) Return it", "b) *Return it", "b) **Return it**"]),
        *(("b) Return it", line) for line in ["Answer: B", "Policy: 2", "Réponse : b) Return it", "Svar: return it."]),
    ],
)
def test_any_way_to_mark_the_right_option(second, last):
    [card] = cards(f"A gift?\na) Keep it\n{second}\nc) Ask first\n{last}")
    assert card == {"type": "scenario", "text": "A gift?", "options": OPTIONS, "policy_options": [2]}


@pytest.mark.parametrize("answer", ["Answer: E", "Answer: 2", "Answer: Perhaps"])
def test_an_answer_that_is_missing_or_ambiguous_is_an_error(answer):
    assert problems(f"How many?\n1. 2\n2. 8\n3. 17\n{answer}") == [(5, True)]


def test_a_quoted_email_with_wrapped_lines():
    text = """Hi Sam,

> 1. A supplier sends you
> a gift. What do you do?
>
> a) Keep it
> b) Return it to
> Head Office
> c) Ask first
> Policy: b and c
> Guidance:
> We take no gifts
> during a tender.
> Contact: Finance manager
> Tags: Gifts, Fraud
> Clue: none
>
> Wild card: Where do we gather?
> Answer: At the gate
> Fields: 3

Thanks"""
    assert cards(text) == [
        {
            "type": "scenario",
            "text": "A supplier sends you a gift. What do you do?",
            "options": ["Keep it", "Return it to Head Office", "Ask first"],
            "policy_options": [2, 3],
            "guidance": "We take no gifts during a tender.",
            "contact_role": "Finance manager",
            "tags": ["Gifts", "Fraud"],
        },
        {"type": "wild", "text": "Where do we gather?", "answer": "At the gate", "fields": 3},
    ]
    assert sorted(problems(text)) == [(1, False), (16, False), (22, False)]


def test_options_on_one_line_or_without_numbers():
    assert cards("A gift? a) Keep it b) Return it c) Ask first")[0]["options"] == OPTIONS
    unnumbered = "A gift?\nKeep it\nReturn it\nAsk first"
    assert cards(unnumbered)[0]["options"] == OPTIONS
    assert problems(unnumbered) == [(1, False)]


def test_quiz_cards_and_dilemmas():
    assert cards("Q: Which gas?\nA: Methane\nClue 1: One carbon\nClue 2: Cattle") == [
        {"type": "quiz", "text": "Which gas?", "answer": "Methane", "clues": ["One carbon", "Cattle"]}
    ]
    assert cards("A wind farm.\nPosition A: Build it\nPosition B: Do not") == [
        {"type": "dilemma", "text": "A wind farm.", "position_a": "Build it", "position_b": "Do not"}
    ]


def test_the_kind_is_a_choice_where_the_text_does_not_tell():
    text = "Which gas?\na) Propane\n*b) Methane\nc) Butane"
    assert [(choice.name, choice.value) for choice in plain_text.read(text, {}).choices] == [("kind", "conduct")]
    assert cards(text, kind="quiz")[0]["answer"] == "Methane"


def test_a_sheet_is_not_plain_text():
    assert not plain_text.recognises("Question,Answer\nWhich gas?,Methane\nHow many?,17")


def test_too_many_lines():
    with pytest.raises(Unreadable, match="100,000 lines"):
        plain_text.read("a\n" * 100_001, {})


def test_steps_are_a_wild_cards_worth_only_before_a_number():
    [card] = cards("Wild: Fire?\nAnswer: Leave.\nSteps: shout, then walk.\nSteps: 3")
    assert (card["answer"].split(), card["fields"]) == (["Leave.", "Steps:", "shout,", "then", "walk."], 3)
