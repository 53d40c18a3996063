from io import BytesIO
from pathlib import Path

import docx
import openpyxl
import pytest

from decks.formats.files import read_file
from decks.formats.reading import Unreadable
from decks.incidents.entries import Entry
from decks.incidents.logs import log_in, read_log
from tests.decks.incidents.made_up_log import STORIES, as_csv, rows

LAPTOP, TYRE = "A laptop was stolen from the car.", "A tyre burst, and the team came home late."
SAMPLES = Path(__file__).parents[1] / "samples"


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
    return saved(book)


def word(*paragraphs, tables=()):
    document = docx.Document()
    for text, style in paragraphs:
        document.add_paragraph(text, style)
    for table in tables:
        for row, cells in zip(document.add_table(len(table), len(table[0])).rows, table, strict=True):
            for cell, text in zip(row.cells, cells, strict=True):
                cell.text = text
    return saved(document)


def as_a_deck(name, data):
    try:
        return log_in(name, data, read_file(name, data, {}))
    except Unreadable:
        return log_in(name, data, None)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.csv", lambda: as_csv(rows())),
        ("a.csv", lambda: as_csv(rows(), ";")),
        ("", lambda: as_csv(rows(), "\t")),
        ("a.xlsx", lambda: workbook(Log=rows())),
        ("a.docx", lambda: word((rows()[0][0], "Title"), tables=[rows()[1:]])),
    ],
)
def test_each_row_is_an_incident_with_all_of_its_cells(name, make):
    log = as_a_deck(name, make())
    assert [entry.account for entry in log.entries] == [account for account, _retold in STORIES]
    assert dict(log.entries[1].details) == {
        "No.": "2",
        "Date": "2/03/2026",
        "Place": "Lokori field office",
        "Reported by": "Wanjiru Kamande",
        "Action taken": "Discussed at the weekly meeting",
    }
    assert log.passed_over == ["Incident log 2026 (made up)"]


@pytest.mark.parametrize(
    "text",
    [
        f"{LAPTOP}\n{TYRE}",
        f"Incidents\n\n{LAPTOP}\n{TYRE}",
        f"{LAPTOP}\n\n\n{TYRE}\n",
        f"Incidents in 2026:\n1.\t{LAPTOP}\n2.\t{TYRE}",
        f"- {LAPTOP}\r\n- {TYRE}",
        f"Incident 1\n{LAPTOP}\nIncident 2\n{TYRE}",
        f"Date: 1 May\nWhat happened: {LAPTOP}\nAction taken: None\nDate: 2 May\nWhat happened:\n{TYRE}",
        f"Date: 1 May\nWhat happened: {LAPTOP}\n\nDate: 2 May\nWhat happened: {TYRE}",
        f"Date\tLieu\tRécit\n1 mai\tGoma\t{LAPTOP}\n2 mai\tGoma\t{TYRE}",
        f"1/05/2026\tGoma\t{LAPTOP}\n2/05/2026\tGoma\t{TYRE}",
        f"Date\tIncident\tAction\n1 May\t{LAPTOP}\t{'Long words. ' * 300}\nDate\tIncident\tAction\n2 May\t{TYRE}",
        f"التاريخ\tوصف الحادثة\n1\t{LAPTOP}\n2\t{TYRE}",
    ],
    ids=range(12),
)
def test_a_pasted_log_is_known_on_the_page_for_decks_too(text):
    assert [entry.account for entry in as_a_deck("pasted.txt", text.encode()).entries] == [LAPTOP, TYRE]


@pytest.mark.parametrize(
    "make",
    [
        lambda: word(("Incident log", "Title"), (LAPTOP, None), (TYRE, None)),
        lambda: word((LAPTOP, "List Number"), (TYRE, "List Number")),
        lambda: word(("Incident 1", "Heading 1"), (LAPTOP, None), ("Incident 2", "Heading 1"), (TYRE, None)),
        lambda: word(tables=[[["Date", "1 May"], ["What happened", account]] for account in (LAPTOP, TYRE)]),
    ],
)
def test_a_word_file_may_have_paragraphs_a_list_headings_or_forms(make):
    assert [entry.account.splitlines()[-1] for entry in as_a_deck("a.docx", make()).entries] == [LAPTOP, TYRE]


def test_any_title_above_a_list_is_named_and_is_no_incident():
    log = read_log("a.docx", word(("Cases this year", "Heading 1"), (LAPTOP, "List Number"), (TYRE, "List Number")))
    assert (log.entries, log.passed_over) == ([Entry(LAPTOP), Entry(TYRE)], ["Cases this year"])
    assert len(read_log("", f"- Laptop stolen from the car\n- {TYRE}".encode()).entries) == 2


def test_each_sheet_of_incidents_is_read_and_what_is_left_out_is_named():
    header = ["Date", "Description"]
    sheets = {
        "Help": [["Fill in a row."]],
        "Coast": [header, ["1 May", LAPTOP], ["2 May"]],
        "Hills": [header, ["", TYRE]],
    }
    log = read_log("a.xlsx", workbook(**sheets))
    assert log.entries == [Entry(LAPTOP, [["Date", "1 May"]]), Entry(TYRE)]
    assert log.passed_over == ["2 May", "The sheet “Help”"]


def test_an_account_may_be_longer_than_a_card():
    assert len(as_a_deck("a.csv", as_csv([["Date", "Narrative"], ["1 May", "Long. " * 999]])).entries) == 1


def test_no_file_of_cards_is_taken_for_a_log():
    files = [path for path in SAMPLES.rglob("*.*") if path.name != "expected.json" and "policy" not in path.name]
    assert len(files) > 15
    assert [path.name for path in files if as_a_deck(path.name, path.read_bytes())] == []


@pytest.mark.parametrize(
    "text",
    [
        "Situation,Guidance\nA gift comes.,Take none.",
        "Key,Guidance,Status\ngift,Take none.,done",
        "Question,Answer,Date\nWhich gas?,Methane,1/05/2026",
        "1. A gift comes. What do you do?\n2. A tyre bursts. What do you do?",
    ],
)
def test_nor_are_unfinished_cards(text):
    assert as_a_deck("a.csv", text.encode()) is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Date,What happened\n", "No incidents were found"),
        (b"%PDF-1.7", "Paste its text"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"A tyre burst.\n" * 501, "limit of 500"),
        (b"A tyre burst.\n" + b"Long. " * 4000, "Incident 2 has more than"),
    ],
    ids=range(5),
)
def test_a_refusal_gives_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_log("a.txt", data)
