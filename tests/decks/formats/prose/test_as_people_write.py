import pytest

from tests.decks.formats.making import cards, errors, read, warnings, word_file

OPTIONS = ["Keep it", "Return it", "Ask first"]
GIFT = {"type": "scenario", "text": "A gift?", "options": OPTIONS, "policy_options": [2]}
RIDE = {"type": "scenario", "text": "A ride?", "options": ["Go", "Stay", "Call"], "policy_options": [3]}
ONE = "1. A gift?\na) Keep it\nb) Return it\nc) Ask first\n"
TWO = ONE + "\n2. A ride?\na) Go\nb) Stay\nc) Call\n"


def typed(text, **decisions):
    return read(text, "pasted.txt", **decisions)


@pytest.mark.parametrize(
    "answer",
    [
        *("Correct option: B", "Recommended response: (b)", "Correct answer(s): 2", "Ans - b", "Key: B", "Answer = B"),
        *("The best answer is B.", "✅ Correct: b) Return it", "(Answer: B)", "- **Answer:**B", "Answer:\nB", "B"),
        *("Meilleure réponse : b", "La respuesta correcta es B", "Lösung: B", "Rigtigt svar: b", "الجواب الصحيح: ب"),
        *("Ans. B", "B is correct.", "Option B is the correct answer"),
        *("b) Return it", "Answer: Option B (Return it)", "Answers: B", "### Answer\n\nB", "Answer：B"),
    ],
)
def test_an_answer_line_in_any_words(answer):
    assert cards(typed(ONE + answer)) == [GIFT]


@pytest.mark.parametrize(
    "ending",
    [
        *("Answer: b\nReason: We take none.", "Svar: b\nBegrundelse: We take none.", "(b) - We take none."),
        *("Answer: B) Return it. We take none.", "Answer: B – We take none.", "Answer: b\nGuidance:\n- We take none."),
    ],
)
def test_the_reason_becomes_the_guidance(ending):
    assert cards(typed(ONE + ending)) == [GIFT | {"guidance": "We take none."}]


def test_an_answer_at_the_end_of_the_last_option():
    assert cards(typed(ONE.strip() + " (Answer: B)")) == [GIFT]


def test_a_letter_with_another_options_words_is_an_error():
    assert [row for row, _message in errors(typed(ONE + "Answer: b) Keep it"))] == [5]


def test_a_last_letter_that_is_typed_twice_is_an_option_and_is_named():
    reading = typed("A gift?\na) Keep it\nb) Return it\nb) Ask first")
    assert (cards(reading)[0]["options"], [row for row, _message in warnings(reading)]) == (OPTIONS, [4])


@pytest.mark.parametrize(
    "key",
    [
        *("Answers:\n1) b\n2) c", "ANSWER KEY\n\n2. C\n1. B", "Answers: 1-B, 2-C", "Corrigé\n1.b 2.c", "1. B\n2. C"),
        *("## Lösungen\nQ1: B\nQ2: C", "**Facit**\n1. Return it\n2. Call", "الإجابات\n١- ب\n٢- ج"),
        *("Key\n1. b) Return it\n2. c", "Answers and explanations:\nQuestion 1: B\nQuestion 2: C"),
        *("Answer 1: B\nAnswer 2: C", "| Question | Answer |\n|--|--|\n| 1 | B |\n| 2 | C |"),
    ],
)
def test_an_answer_key(key):
    reading = typed(f"{TWO}\n{key}")
    assert (cards(reading), reading.problems) == ([GIFT, RIDE], [])


def test_an_answer_key_under_a_heading_that_is_not_known():
    reading = typed(f"{TWO}\nRisposte\n1. B\n2. C")
    assert (cards(reading), [row for row, _message in warnings(reading)]) == ([GIFT, RIDE], [11])


def test_each_part_counts_from_one_and_an_answer_with_no_question_is_named():
    reading = typed(TWO.replace("2. A", "1. A") + "\nAnswers\n1. B\n1. C\n7. A")
    assert (cards(reading), [row for row, _message in warnings(reading)]) == ([GIFT, RIDE], [14])


def test_a_key_for_open_questions():
    reading = typed("1. Which gas?\n2. Which metal?\n\nAnswers\n1. Neon\n2. Tin")
    assert [(card["text"], card["answer"]) for card in cards(reading)] == [
        ("Which gas?", "Neon"),
        ("Which metal?", "Tin"),
    ]


@pytest.mark.parametrize(
    "marks",
    [
        *("a.|b.|c.", "a- |b- |c- ", "أ- |ب- |ج- ", "а) |б) |в) ", "α) |β) |γ) ", "A、|B、|C、", "- A) |- B) |- C) "),
        *("Choice 1: |Choice 2: |Choice 3: ", "Réponse A : |Réponse B : |Réponse C : ", "**A.** |**B.** |**C.** "),
        *("Answer 1: |Answer 2: |Answer 3: ", "Answers:\n1. |2. |3. ", "الخيار أ: |الخيار ب: |الخيار ج: "),
    ],
)
def test_other_ways_to_letter_the_options(marks):
    options = "\n".join(mark + option for mark, option in zip(marks.split("|"), OPTIONS, strict=True))
    reading = typed(f"A gift?\n{options}\nPolicy: 2")
    assert (cards(reading), reading.problems) == ([GIFT], [])


CHAT = """Sure! Here are two cards for you:

```markdown
### Card 1
**Scenario:** A *gift*?

**Options:**
- A) Keep it
- B) Return it ✅
- C) Ask first

---

## A ride?
1. Go
2. Stay
3. **Call**
```

Would you like more?"""


def test_an_assistants_answer():
    reading = typed(CHAT)
    assert cards(reading) == [GIFT, RIDE]
    assert ([row for row, _message in warnings(reading)], errors(reading)) == ([1, 14, 20], [])


@pytest.mark.parametrize(
    "fenced",
    [
        "Text,A,B,C,Policy\nA gift?,Keep it,Return it,Ask first,2",
        '{"cards": [{"type": "scenario", "text": "A gift?", "options": ["Keep it", "Return it", "Ask first"], '
        '"policy_options": [2]}]}',
        "Text | A | B | C | Policy\n:-- | - | - | - | --:\nA **gift**? | Keep it | `Return it` | Ask first | B",
    ],
)
def test_other_formats_in_a_code_fence(fenced):
    reading = typed(f"Here you are:\n\n```\n{fenced}\n```\nIs that all?")
    assert cards(reading) == [GIFT]
    assert [message.split("”")[0] for _row, message in warnings(reading)] == ["“Here you are:", "“Is that all?"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        *((same, same) for same in ("Is 2*3*4 even?", "Fill in ____ and ____?", r"Open \\host\a_b_c?", "Dear <name>?")),
        ("See [the code](https://example.org/c) &amp; H<sub>2</sub>O?", "See the code (https://example.org/c) & H₂O?"),
    ],
)
def test_only_markup_is_taken_out(written, text):
    assert cards(typed(ONE.replace("A gift?", written)))[0]["text"] == text


def test_code_that_a_question_quotes_is_part_of_it():
    [card] = cards(typed(ONE.replace("A gift?", 'What is this?\n```json\n{"gift": 1}\n```')))
    assert (card["text"], card["options"]) == ('What is this?\n{"gift": 1}', OPTIONS)


def test_a_title_is_not_part_of_the_first_question():
    reading = typed("Office quiz\n" + ONE.removeprefix("1. ") + "Answer: b")
    assert (cards(reading), [row for row, _message in warnings(reading)]) == ([GIFT], [1])


def test_a_line_that_may_go_on_is_named():
    reading = typed(ONE + "Guidance: Log it.\nThen tell Finance.")
    assert cards(reading)[0]["guidance"] == "Log it. Then tell Finance."
    assert warnings(reading) == [(6, "“Then tell Finance.” was read as part of the line above it.")]


def test_an_explanation_does_not_make_a_quiz_of_what_to_do():
    explained = ONE + "Answer: b\nExplanation: We take none."
    assert typed(explained).deck["kind"] == "quiz"
    assert typed(explained.replace("A gift?", "A gift. What would you do?")).deck["kind"] == "conduct"


def test_words_raised_and_lowered_text():
    question = [
        "Q: On the 1",
        ("st", "superscript"),
        ", is CO",
        ("2", "subscript"),
        " at e",
        ("x+1", "superscript"),
        "?",
    ]
    [card] = cards(read(word_file(question, ["Answer: 10", ("-", "superscript"), ("12", "superscript")])))
    assert (card["text"], card["answer"]) == ("On the 1st, is CO₂ at e^(x+1)?", "10⁻¹²")
