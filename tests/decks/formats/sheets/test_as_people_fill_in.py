import zipfile
from io import BytesIO

import pytest

from tests.decks.formats.making import (
    ODS_NAMES,
    SAMPLES,
    archive,
    cards,
    choice,
    errors,
    ods_row,
    read,
    warnings,
    workbook,
)

METALS = "One of these: Gold · Iron · Tin"


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,C,Answer\nRusts?,Gold,Iron,Tin,2. Iron",
        "Question,A,B,C,Answer\nRusts?,Gold,Iron,Tin,Option B - iron",
        "Question,A,B,C,Answer\nRusts?,Gold,Iron,Tin,option_b",
        "question,ans1,ans2,ans3,correct_ans\nRusts?,Gold,Iron,Tin,2",
        "Question,Response A,Response B,Response C,Best response\nRusts?,Gold,Iron,Tin,B",
        "Question,scelta_1,scelta_2,scelta_3,Answer\nRusts?,Gold,Iron,Tin,2",
        "السؤال,أ,ب,ج,الجواب\nRusts?,Gold,Iron,Tin,ب",
        "Question,A,B,C,Answer (0-based)\nRusts?,Gold,Iron,Tin,1",
        "Question,A,B,C,Answer\nRusts?,Iron,Gold,Tin,0",
        'Question,Choices,Answer\nRusts?,"a. Gold\nb. Iron\nc. Tin",b',
        "Question,Options,Answer\nRusts?,Gold|Iron|Tin,Iron",
        "Question,Options,Answer\nRusts?,1) Gold 2) Iron 3) Tin,2",
        "Question;Answers;Correct answer\nRusts?;Gold, Iron, Tin;Iron",
        "question\tchoices\tanswer\nRusts?\t['Iron', \"Gold\", 'Tin']\t0",
        "Type,Question,A,B,C,Answer\nRound 1,Rusts?,Gold,Iron,Tin,B",
    ],
)
def test_ways_to_give_options_and_name_the_right_one(text):
    reading = read(text)
    [card] = cards(reading)
    assert (card["answer"], card["clues"][0], errors(reading)) == ("Iron", METALS, [])


@pytest.mark.parametrize(
    "rows", ["correct_index\nRusts?,Gold,Iron,Tin,1", "Answer\nRusts?,Iron,Gold,Tin,0\nSoft?,Iron,Tin,Gold,3"]
)
def test_a_column_that_may_count_from_0_or_1_asks(rows):
    reading = read("Question,A,B,C," + rows)
    assert choice(reading, "answer_style").value is None
    assert "answer" not in cards(reading)[0]


def test_a_letter_with_another_options_words_is_an_error():
    assert [row for row, _message in errors(read("Question,A,B,C,Answer\nRusts?,Gold,Iron,Tin,A) Iron"))] == [2]


def test_of_two_languages_the_first_is_the_decks():
    reading = read(
        "dilemma_fr,option_1_fr,option_2_fr,dilemma_en,option_1_en,option_2_en\nRester ?,Oui,Non,Stay?,Yes,No"
    )
    english = {"text": "Stay?", "position_a": "Yes", "position_b": "No"}
    french = {"text": "Rester ?", "position_a": "Oui", "position_b": "Non"}
    assert cards(reading) == [{"type": "dilemma", **french, "translations": {"en": english}}]
    assert reading.deck["language"] == "fr"


def test_an_id_is_not_indonesian():
    assert cards(read("question_id,question,answer\n7,Gas?,Neon"))[0] == {
        "type": "quiz",
        "text": "Gas?",
        "answer": "Neon",
    }


def test_a_split_cell_is_named_even_if_its_row_fits():
    reading = read("Question,Answer,Clue 1,Clue 2\nIf it stops, who comes?,Sam,Has tools")
    assert warnings(reading) == [(2, "A “,” seems to split a cell in two. Put that cell in quotation marks.")]


def test_a_backslash_escapes_only_where_the_cell_makes_no_other_sense():
    reading = read('Question,Answer\n"Drive?","C:\\"\n"Pipe, 5\\"","a \\\\ \\"b\\""\n')
    assert [(card["text"], card["answer"]) for card in cards(reading)] == [("Drive?", "C:\\"), ('Pipe, 5"', 'a \\ "b"')]


def test_a_second_table_in_another_order_is_not_read_as_the_first():
    reading = read("Question,Answer\nGas?,Neon\nAnswer,Question\nTin,Metal?")
    assert (len(reading.cards), [row for row, _message in errors(reading)]) == (1, [3])


def test_blookets_typed_answers():
    header = "Question #,Question Text,Answer 1,Answer 2,Answer 3,Answer 4,Time Limit (sec),Correct Answer(s)\n"
    reading = read(
        header + "1,Half of 28?,14,fourteen,,,60,,,typing\n2,Gas?,Neon,,,,60,1,,typing\n3,Rusts?,Tin,Iron,,,20,2"
    )
    assert ([card["answer"] for card in cards(reading)], errors(reading)) == (["14 / fourteen", "Neon", "Iron"], [])


def test_raised_digits_in_excel():
    assert cards(read((SAMPLES / "raised.xlsx").read_bytes()))[0]["answer"] == "10³ of H₂O"


def test_raised_digits_that_a_workbook_keeps_in_the_cell_itself():
    def run(text, position=""):
        style = f'<rPr><vertAlign val="{position}"/></rPr>' if position else ""
        return f'<r>{style}<t xml:space="preserve">{text}</t></r>'

    runs = run("10") + run("3", "superscript") + run(" of H") + run("2", "subscript") + run("O _x005F_x000B_")
    sheet = (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
        '<row><c t="inlineStr"><is><t>Question</t></is></c><c t="inlineStr"><is><t>Answer</t></is></c></row>'
        f'<row><c t="inlineStr"><is><t>Litres?</t></is></c><c t="inlineStr"><is>{runs}</is></c></row>'
        "</sheetData></worksheet>"
    )
    with zipfile.ZipFile(BytesIO(workbook(Cards=[]))) as empty:
        members = {name: empty.read(name) for name in empty.namelist()} | {"xl/worksheets/sheet1.xml": sheet}
    assert cards(read(archive(members)))[0]["answer"] == "10³ of H₂O _x000B_"


def test_raised_digits_in_open_document():
    names = f'{ODS_NAMES} xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"'
    style = '<style:style style:name="T1"><style:text-properties style:text-position="33% 58%"/></style:style>'
    rows = ods_row("Question", "Answer") + ods_row("Litres?", '10<text:span text:style-name="T1">3</text:span>')
    content = f"<office:document-content {names}>{style}<table:table>{rows}</table:table></office:document-content>"
    assert cards(read(archive({"content.xml": content})))[0]["answer"] == "10³"


def test_a_total_is_no_card():
    reading = read("Question,A,B,C,Answer\nRusts?,Gold,Iron,Tin,2\nTotal,,,,2")
    assert (len(reading.cards), [row for row, _message in warnings(reading)]) == (1, [3])


def test_no_break_spaces_do_not_change_the_clues():
    sheet = "Question,A,B,C,D,Answer\n" + "".join(f"Rusts {n}?,Gold,Iron,Tin,Zinc,B\n" for n in range(9))
    spaced, unbroken = ([card["clues"] for card in cards(read(sheet.replace(" ", space)))] for space in " \u00a0")
    assert spaced == unbroken


def test_options_that_cannot_be_told_apart_are_an_error():
    assert [row for row, _message in errors(read("Question,Options,Answer\nRusts?,Iron Gold Tin,A"))] == [2]
