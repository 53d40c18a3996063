import pytest

from decks.formats.moodle import aiken, gift, moodle_xml
from decks.formats.moodle.html_text import html_to_text
from decks.formats.reading import Unreadable


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("::Gas::Which?{~Propane#No =Methane#Yes ~Butane}", {"answer": "Methane", "explanation": "Yes"}),
        ("Which? {~%50%Propane =Methane ~Butane ####Lightest}", {"answer": "Methane", "explanation": "Lightest"}),
        ("Ice floats. {T}", {"answer": "True"}),
        ("Ice sinks. {FALSE#Look again#It floats}", {"answer": "False", "explanation": "It floats"}),
        ("Unit? {=watt =W =%50%joule}", {"answer": "watt", "explanation": "Also right: W"}),
        ("Pi? {#3.14:0.01}", {"answer": "3.14 (± 0.01)"}),
        ("Dice? {#1..6}", {"answer": "1 to 6"}),
        ("When? {#\n=1822:0\n=%50%1822:2\n}", {"answer": "1822"}),
        ("Cattle make {~salt =methane} all day.", {"text": "Cattle make _____ all day.", "answer": "methane"}),
        (r"Is \{a\} \= b\:\nc\\? {=\#1 \~ 2}", {"text": "Is {a} = b:\nc\\?", "answer": "#1 ~ 2"}),
        ("[html]<p>Salt &amp; <b>what</b>?</p>{=pepper}", {"text": "Salt & what?"}),
        ("$CATEGORY: $course$/top/Energy\nUnit?\n// easy\n{=watt}", {"text": "Unit?", "tags": ["Energy"]}),
    ],
)
def test_gift(source, expected):
    assert gift.recognises(source)
    reading = gift.read(source)
    assert reading.problems == []
    assert reading.cards[0].content.items() >= expected.items()


def test_gift_names_what_it_passes_over():
    reading = gift.read("Discuss. {}\n\nMatch. {=a -> 1 =b -> 2}\n\nJust words\n\nOpen {=a\n\nUnit? {=watt}")
    assert [card.row for card in reading.cards] == [9]
    assert [(p.row, p.is_error) for p in reading.problems] == [(1, False), (3, False), (5, False), (7, True)]
    assert "matching" in reading.problems[1].message


def test_the_marker_for_whom_is_not_gift():
    assert not gift.recognises("A gift?\na) Ask {whom}")


def test_aiken_reports_a_question_without_its_answer():
    text = "One?\nA. x\nB. y\n\nTwo?\nA) x\nB) y\nANSWER: B\nThree?\nA. x\nB. y\nANSWER: C"
    assert aiken.recognises(text)
    reading = aiken.read(text)
    assert [card.content.get("answer") for card in reading.cards] == [None, "y", None]
    assert [problem.row for problem in reading.problems] == [1, 9]
    assert not aiken.recognises("One?\nA. x\nB. y\nANSWER: B\nGuidance: Ask.")


def test_moodle_xml():
    reading = moodle_xml.read(b"""<quiz>
    <question type="essay"/>
    <question type="multichoice"><questiontext><text>Which? &lt;img src="a.png"&gt;</text></questiontext>
      <answer fraction="0"><text>Propane</text></answer><answer fraction="100"><text>Methane</text></answer>
      <answer fraction="0"><text>Butane</text></answer><hint><text>Cattle</text></hint><idnumber>gas</idnumber>
    </question>
    <question type="truefalse"><name><text>Ice sinks</text></name><answer fraction="100"><text>false</text></answer>
    </question></quiz>""")
    choice, truth = (card.content for card in reading.cards)
    assert (choice["key"], choice["answer"], choice["clues"][1], truth["answer"]) == (
        "gas",
        "Methane",
        "Cattle",
        "False",
    )
    assert "Propane" in choice["clues"][0]
    assert [(problem.row, problem.is_error) for problem in reading.problems] == [(2, False), (3, False)]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<quiz>",
        b"<html/>",
        b'<!DOCTYPE q [<!ENTITY a "b">]><quiz/>',
        b'<?xml version="1.0" encoding="x"?><quiz/>',
    ],
)
def test_other_xml_is_refused(data):
    with pytest.raises(Unreadable):
        moodle_xml.read(data)


def test_html_becomes_text():
    assert html_to_text("<style>p {}</style><p>Is 2 < 10<sup>3</sup>?</p>\n<p>Say&nbsp;so</p>") == "Is 2 < 10³?\nSay so"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$CATEGORY: top/Law/HIV//AIDS\n\nRed?{=ribbon}", {"tags": ["HIV/AIDS"]}),
        (r"<p>H<sub>2</sub>O\nor ice?</p>{=Both &amp; more}", {"text": "H₂O\nor ice?", "answer": "Both & more"}),
        ("Is a<b and b>c?{=No}", {"text": "Is a<b and b>c?"}),
        ("[plain]Is <b> bold?{=&amp;}", {"text": "Is <b> bold?", "answer": "&amp;"}),
        ("[markdown]Is it **bold**?{=*Yes*}", {"text": "Is it bold?", "answer": "Yes"}),
    ],
)
def test_gifts_categories_and_markup(source, expected):
    assert gift.read(source).cards[0].content.items() >= expected.items()


@pytest.mark.parametrize(("side", "answer"), [("0", "42 kg (± 0.5)"), ("1", "kg 42 (± 0.5)")])
def test_a_number_keeps_its_unit(side, answer):
    reading = moodle_xml.read(
        f"""<quiz><question type="numerical"><questiontext><text>How heavy?</text></questiontext>
        <answer fraction="100"><text>42</text><tolerance>0.5</tolerance></answer><unitsleft>{side}</unitsleft><units>
        <unit><multiplier>1000</multiplier><unit_name>g</unit_name></unit>
        <unit><multiplier>1.0</multiplier><unit_name>kg</unit_name></unit></units></question></quiz>""".encode()
    )
    assert reading.cards[0].content["answer"] == answer


def test_spans_in_several_languages_become_translations():
    def both(french, english):
        spans = (
            f'<span lang="fr" class="multilang">{french}</span> <span class="multilang" lang="en_us">{english}</span>'
        )
        return f"<text><![CDATA[<p>{spans}</p>]]></text>"

    reading = moodle_xml.read(
        f"""<quiz><question type="multichoice"><questiontext>{both("Quel <span>métal</span> ?", "Which metal?")}
        </questiontext><answer fraction="100">{both("Fer", "Iron")}</answer>
        <answer fraction="0"><text>Zinc</text></answer></question></quiz>""".encode()
    )
    card = reading.cards[0].content
    assert (reading.deck["language"], card["text"], card["answer"]) == ("fr", "Quel métal ?", "Fer")
    clue = "One of these: Iron · Zinc"
    assert card["translations"] == {"en-us": {"text": "Which metal?", "answer": "Iron", "clues": [clue, clue]}}


def test_words_before_the_first_answer_are_not_a_right_answer():
    reading = gift.read("Rusts? { check this\n~Tin\n=Iron}")
    assert reading.cards[0].content["answer"] == "Iron"
    assert [problem.message.split("”")[0] for problem in reading.problems] == ["“check this"]
