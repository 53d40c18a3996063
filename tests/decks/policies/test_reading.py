"""A policy as people write it, in text, Word and PDF."""

from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter

from decks.formats.reading import Unreadable
from decks.policies.reading.files import read_policy
from decks.policies.reading.pdf_lines import Glyph, without_loose_dots
from tests.decks.policies.making import POLICY, Word, clauses_in, pdf_of

TEXTS = {
    "numbered sentences, with items and a sentence that starts with a number": (
        "1. Staff must not:\na) take gifts;\nb) pay bribes.\n2. Large sums need two signatures.\n"
        "1.5 million shillings is a large sum.\n3) Be kind",
        [
            ("1", "", "Staff must not:\na) take gifts;\nb) pay bribes."),
            ("2", "", "Large sums need two signatures.\n1.5 million shillings is a large sum."),
            ("3", "", "Be kind"),
        ],
    ),
    "a section lends its heading and its opening words": (
        "1. Money\nStaff must never:\n1.1 take a gift;\n1.2 pay a bribe.\n"
        "2. Cars\n2.1 Seat belts: Everyone wears one at all times.",
        [
            ("1.1", "Money", "Staff must never:\ntake a gift;"),
            ("1.2", "Money", "Staff must never:\npay a bribe."),
            ("2.1", "Seat belts", "Everyone wears one at all times."),
        ],
    ),
    "short lines that are broken before an abbreviation or a number": (
        "1. Who this applies to\nAll our staff.\n2. Cars\n2.1 Drivers never give a lift to\nUN staff.\n"
        "2.2 Any damage is reported within\n14 days.\n3. Gifts\n20 dollars is the limit.",
        [
            ("1", "Who this applies to", "All our staff."),
            ("2.1", "Cars", "Drivers never give a lift to UN staff."),
            ("2.2", "Cars", "Any damage is reported within 14 days."),
            ("3", "Gifts", "20 dollars is the limit."),
        ],
    ),
    "headings that end in a full stop": (
        "1. Money\n1.1 Gifts. Staff take none from anyone.\n1.2 Petty cash. It is counted on Fridays.\n"
        "1.3 Records. They are true and complete.",
        [
            ("1.1", "Gifts", "Staff take none from anyone."),
            ("1.2", "Petty cash", "It is counted on Fridays."),
            ("1.3", "Records", "They are true and complete."),
        ],
    ),
    "one short sentence is no heading": (
        "1. Be kind. Everyone has a hard day at times.\n2. Take no gifts.\n3. Wear a seat belt.",
        [
            ("1", "", "Be kind. Everyone has a hard day at times."),
            ("2", "", "Take no gifts."),
            ("3", "", "Wear a seat belt."),
        ],
    ),
    "a numbered list inside a clause": (
        "1. Reports\nDo this:\n1. Write it down.\n2. Tell your manager.\n2. Cars\nWear a seat belt.",
        [("1", "Reports", "Do this:\n1. Write it down.\n2. Tell your manager."), ("2", "Cars", "Wear a seat belt.")],
    ),
    "French articles": (
        "Chapitre I\nL’argent\nArticle premier – Cadeaux\nNul n’en accepte.\n"
        "Article 2\nVéhicules\nIls servent au travail.",
        [("premier", "Cadeaux", "Nul n’en accepte."), ("2", "Véhicules", "Ils servent au travail.")],
    ),
    "Arabic articles and digits": (
        "المادة (١): الهدايا\nلا يجوز قبول الهدايا.\nالمادة الثانية\nيجب ربط حزام الأمان.\n٣- يحظر حمل السلاح.",
        [
            ("١", "الهدايا", "لا يجوز قبول الهدايا."),
            ("الثانية", "", "يجب ربط حزام الأمان."),
            ("٣", "", "يحظر حمل السلاح."),
        ],
    ),
    "numbers that start again in each article": (
        "Article 1 Gifts\n1. Take none.\n2. Give none.\nArticle 2 Cars\n1. Wear a belt.",
        [("1.1", "Gifts", "Take none."), ("1.2", "Gifts", "Give none."), ("2.1", "Cars", "Wear a belt.")],
    ),
    "numbers that run on through the sections": (
        "Section 1: Gifts\n1. Take none.\n2. Give none.\nSection 2: Cars\n3. Wear a belt.",
        [("1", "Gifts", "Take none."), ("2", "Gifts", "Give none."), ("3", "Cars", "Wear a belt.")],
    ),
    "no numbers, in Markdown": (
        "# Our code\n## Gifts\nTake **none**.\n\nGive none.\n## Cars\nNever carry:\n- soldiers\n- weapons",
        [
            ("1", "Gifts", "Take none."),
            ("2", "Gifts", "Give none."),
            ("3", "Cars", "Never carry:\n- soldiers\n- weapons"),
        ],
    ),
    "pledges in bullets": (
        "I will:\n• treat everyone whom I meet with respect;\n• report any abuse that I see or suspect.",
        [
            ("1", "", "I will:\ntreat everyone whom I meet with respect;"),
            ("2", "", "I will:\nreport any abuse that I see or suspect."),
        ],
    ),
    "copied from a PDF, with a part that has no number": (
        "4.1 Staff hand every gift that they cannot refuse to the Finance\n"
        "Page 2 of 9\nmanager, as is set out in the whistle-\n"
        "blowing policy.\n\nSignature\nI have read this code.",
        [
            (
                "4.1",
                "",
                "Staff hand every gift that they cannot refuse to the Finance manager, as is set out in the "
                "whistle-blowing policy.",
            ),
            ("4.1b", "Signature", "I have read this code."),
        ],
    ),
}
LONG_RULES = {
    "fr": "Tout cadeau de plus de 25 euros qu’il est impossible de refuser est remis immédiatement à la responsable "
    "financière (voir 2.1) et enregistré particulièrement rapidement, conformément aux recommandations.",
    "ar": "لا يجوز للموظفين قبول الهدايا التي تزيد قيمتها على 25 دولارا (انظر البند 2.1) في مكتب River Relief خلال "
    "العمل، ويجب الإبلاغ عنها في السجل الخاص بالهدايا دون تأخير.",
}


@pytest.mark.parametrize(("text", "expected"), TEXTS.values(), ids=TEXTS)
def test_pasted_text(text, expected):
    assert clauses_in(text) == expected


@pytest.mark.parametrize("text", [POLICY, *(text for text, _expected in TEXTS.values())])
def test_each_word_is_in_a_clause_or_listed_as_left_out(text):
    read = read_policy("", text.encode())
    kept = " ".join(
        [read.title, *read.left_out, *(f"{each.number} {each.heading} {each.text}" for each in read.clauses)]
    )
    words = {word.strip("#*:-().") for word in text.split()} - {"Article", "Section", "Chapitre", "المادة", "–", "•"}
    assert [word for word in words if word not in kept] == []


def test_the_sample_has_a_title_and_twenty_clauses():
    read = read_policy("policy.txt", POLICY.encode())
    assert (read.title, len(read.clauses)) == ("Code of Conduct of Riverbend Relief (made up)", 20)
    assert (read.clauses[16].number, read.clauses[16].heading) == ("5.2", "Weapons")


def test_a_clause_that_is_too_long_for_a_card_is_split_between_words():
    (first, _, start), (second, _, end) = clauses_in("7. " + "Never shout. " * 400)
    assert (first, second, f"{start} {end}") == ("7", "7b", ("Never shout. " * 400).strip())


def test_word_has_its_automatic_numbers_counted():
    word = Word(("decimal", "Article %1", 3), ("decimal", "%1.%2", 1), ("lowerLetter", "(%3)", 1))
    word.add("Staff code", style="Title")
    word.add("Money", 0, "Heading 1")
    word.add(" Take none.", 1, bold="Gifts.")
    word.add("Never pay:", 1)
    word.add("police;", 2)
    word.add("customs.", 2)
    word.table(["Sum", "Signed by"], ["500", "Director"])
    word.add("Cars", 0, "Heading 1")
    word.add("Wear a belt.", 1)
    word.table(["No.", "Topic", "Rule"], ["5", "Weapons", "Carry none."])
    read = read_policy("code.docx", word.data)
    assert (read.title, read.left_out) == ("Staff code", ["No. | Topic | Rule"])
    assert clauses_in(word.data, "code.docx") == [
        ("3.1", "Gifts", "Take none."),
        ("3.2", "Money", "Never pay:\n(a) police;\n(b) customs.\n• Sum | Signed by\n• 500 | Director"),
        ("4.1", "Cars", "Wear a belt."),
        ("5", "Weapons", "Carry none."),
    ]


@pytest.mark.parametrize("language", LONG_RULES)
def test_a_pdf_has_its_lines_and_words_joined_across_pages(language):
    rule, heading = LONG_RULES[language], {"fr": "Cadeaux", "ar": "الهدايا"}[language]
    source = f"""
        #set page(width: 8cm, height: 12cm, margin: 1.2cm, header: [Riverbend], numbering: "1 / 1")
        #set text(lang: "{language}", hyphenate: true)
        #set par(justify: true)
        #set heading(numbering: "1.")
        #outline()
        #for _ in range(5) [= {heading}\n{rule}\n\n]
    """
    read = read_policy("code.pdf", pdf_of(source))
    assert [vars(each) for each in read.clauses] == [{"number": n, "heading": heading, "text": rule} for n in "12345"]
    assert "Riverbend" in read.left_out


def test_a_glyph_with_no_width_is_kept_only_as_half_of_a_ligature():
    """As Chromium draws لا in Noto Naskh Arabic, and as Typst draws خ and its dot in Noto Sans Arabic."""
    drawn = [("\u0627", 514.3, 514.3), ("\u0644", 514.3, 520.5), ("\u062e", 252.1, 252.1), ("\u062e", 251.2, 258.2)]
    alef, lam, dot, letter = (Glyph(*each, 50, 12, is_bold=False, is_furniture=False) for each in drawn)
    assert without_loose_dots([alef, lam, dot, letter]) == [alef, lam, letter]


def scan():
    Image.new("L", (60, 80), "white").save(file := BytesIO(), "PDF")
    return file.getvalue()


def locked():
    writer = PdfWriter(BytesIO(scan()))
    writer.encrypt("made up", algorithm="RC4-128")
    writer.write(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (scan, "has no text"),
        (locked, "is locked"),
        (lambda: b"%PDF-1.7\nnothing more", "is damaged"),
        (lambda: Word().data[:900], "is damaged"),
        (lambda: Word().data, "No sentences"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Word file"),
        (lambda: b"{\\rtf1 Take no gifts.}", "Use .docx or PDF"),
        (lambda: b"Take no gifts.\n\n" * 501, "up to 500 clauses"),
    ],
)
def test_a_file_that_cannot_be_read_is_told_why(make, cause):
    with pytest.raises(Unreadable, match=cause):
        read_policy("code", make())


def test_a_bullet_that_only_words_own_font_has_becomes_a_common_one():
    assert clauses_in("1. Staff must not:\n\uf0b7 change a date.") == [("1", "", "Staff must not:\n• change a date.")]
