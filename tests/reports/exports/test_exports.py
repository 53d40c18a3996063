import io
from datetime import date, datetime

import pytest
import segno
from django.utils import translation
from pypdf import PdfReader

from accounts import logos
from reports.actions import lifecycle
from reports.exports import pdf
from reports.exports.contents import Contents
from reports.models import FollowUp
from sessions.models import Workshop
from tests.api import Room, play_debate, play_question, play_scenario
from tests.cards import deck, dilemma_decks, quiz, scenario
from tests.reports.exports.exported import csv_rows, download, pdf_text, workbook

EXTENSIONS = ["pdf", "xlsx", "csv"]
DUE = date(2020, 3, 4)


@pytest.fixture(scope="module")
def room(lasting_game_master):
    """Five people answer the first card, of whom three choose the policy option. Four answer the second."""
    room = Room.playing(lasting_game_master.api, deck(scenario("a", tags=["Gifts"]), scenario("b")), seats=5)
    play_scenario(room.devices, would=[1, 2, 2, 2, 4])
    play_scenario(room.devices, would=[3, 3, 3, 3])
    room.end()
    return room


def workshop_of(room):
    return Workshop.objects.get(pk=room.workshop["id"])


def plan(person, room, title="Open a gift register", name="Head of finance", email="finance@example.org", origin=""):
    return lifecycle.create(workshop_of(room), person.member, lifecycle.Plan(title, DUE, name, email), origin)


def rows(sheet):
    return list(sheet.iter_rows(min_row=2, values_only=True))


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_members_download_it_once_the_workshop_has_ended(game_master, manager, outsider, client, extension):
    room = Room.playing(game_master.api)
    assert "when the game master ends" in download(manager, room, extension, 409).text
    room.end()
    disposition = download(manager, room, extension)["Content-Disposition"]
    assert disposition == f'attachment; filename="spring-workshop-{manager.member.organisation.today()}.{extension}"'
    download(outsider, room, extension, 404)
    download(manager, room, "docx", 404)
    assert client.get(f"{manager.home}{room.path}report.{extension}").status_code == 302


def test_the_pdf_says_what_each_figure_rests_on_or_why_there_is_none(room, manager):
    FollowUp.objects.update_or_create(workshop=workshop_of(room), defaults={"summary": "We must talk about gifts."})
    text = pdf_text(manager, room)
    for words in (
        "River Relief Spring workshop",
        "We must talk about gifts.",
        "Only 3 of 5 would follow our policy",
        "Send it back (our policy) 3 of 5",
        "From only 5 people",
        "Some cards have no figures: a figure needs at least 5 people.",
        "could point at a few people: • How well colleagues know each other: Right guesses",
        "Secret-guidance",
    ):
        assert words in text
    assert "4 of 4" not in text
    assert text.count("only a hint") == 1
    assert "made up" not in text.lower()


def test_the_workbook_holds_numbers_and_leaves_a_withheld_figure_empty(room, manager):
    by_card = [row[1:] for row in rows(workbook(manager, room)["Figures"]) if row[0] == "By card"]
    assert [row[1:6] for row in by_card] == [
        ("Keep it", 1, 5, 0.2, 5),
        ("Send it back (our policy)", 3, 5, 0.6, 5),
        ("Share it", 0, 5, 0, 5),
        ("Ask first", 1, 5, 0.2, 5),
        (None,) * 5,
    ]
    assert by_card[-1][-1] == "No figures: fewer than 5 people answered it in private."


def test_a_verified_change_has_its_evidence_and_who_checked_it(room, game_master, manager):
    action = plan(game_master, room, origin="finding:gap")
    lifecycle.complete(
        action, None, lifecycle.Evidence("It is open.", "https://example.org/r", "register.jpg", b"photo")
    )
    action.history.update(at="2020-03-08 12:00Z")
    lifecycle.verify(action, game_master.member, lifecycle.Check("The director", date(2020, 3, 9)))
    plan(game_master, room, "Brief the drivers", name="", email="fleet@example.org")
    text = pdf_text(manager, room)
    assert "1 of 2 changes verified. 1 is overdue." in text
    assert "Verified Owner Head of finance Due 4 Mar 2020" in text
    assert "It is open." in text
    assert "The director, on 9 Mar 2020, as recorded by gm@example.org" in text
    assert ("finance@" in text, "fleet@example.org" in text) == (False, True)
    verified, overdue = csv_rows(manager, room)
    assert verified["Came from"].startswith("Only 3 of 5")
    assert [verified[name] for name in ("Due", "Verified on", "Evidence file")] == [
        "2020-03-04",
        "2020-03-09",
        "register.jpg",
    ]
    assert (overdue["Status"], overdue["Evidence"]) == ("Overdue", "")
    sheet = workbook(manager, room)["Changes"]
    assert (sheet["D2"].value, sheet.freeze_panes) == (datetime.fromisoformat("2020-03-04"), "A2")


def test_evidence_that_was_sent_back_gives_way_to_the_reason(room, game_master, manager):
    returned, dropped = plan(game_master, room), plan(game_master, room, "Buy a safe")
    for action in (returned, dropped):
        lifecycle.complete(action, None, lifecycle.Evidence("Trust me"))
        lifecycle.send_back(action, manager.member, "Show the register")
    lifecycle.drop(dropped, manager.member, "No budget")
    assert [(row["Evidence"], row["Remark or reason"]) for row in csv_rows(manager, room)] == [
        ("", "Show the register"),
        ("", "No budget"),
    ]
    assert "0 of 1 change verified" in pdf_text(manager, room)


def test_a_note_that_left_the_report_leaves_its_action_too(room, game_master, manager):
    note = workshop_of(room).notes.create(kind="idea", text="Words-of-a-note", status="approved")
    plan(game_master, room, origin=f"note:{note.pk}")
    assert csv_rows(manager, room)[0]["Came from"] == "Words-of-a-note"
    workshop_of(room).notes.update(status="hidden")
    assert csv_rows(manager, room)[0]["Came from"] == ""
    assert "Words-of-a-note" not in pdf_text(manager, room)


def test_peoples_text_stays_text(room, game_master, manager):
    markup = '#panic("x") *bold* $x$ <b> @ref'
    action = plan(game_master, room, "=1+1", name="@SUM(A1)")
    lifecycle.complete(action, None, lifecycle.Evidence(f"\t-2+3\x0b\x1b {markup} سجل"))
    Workshop.objects.update(title="=2+2\x07")
    assert markup in pdf_text(manager, room)
    cells = [cell for sheet in workbook(manager, room) for row in sheet for cell in row]
    assert "=1+1" in [cell.value for cell in cells]
    assert "f" not in {cell.data_type for cell in cells}
    assert download(manager, room, "csv").content.startswith(b'\xef\xbb\xbf"Change"')
    (row,) = csv_rows(manager, room)
    assert (row["Change"], row["Owner"], row["Workshop"]) == ("'=1+1", "'@SUM(A1)", "'=2+2")
    assert row["Evidence"] == f"'-2+3   {markup} سجل"


@pytest.mark.parametrize("cause", ["rehearsal", "demo"])
def test_what_bots_played_is_marked_as_made_up(room, organisation, game_master, manager, cause):
    plan(game_master, room)
    Workshop.objects.update(rehearsal=cause == "rehearsal")
    organisation.made_up = cause == "demo"
    organisation.save()
    pages = PdfReader(io.BytesIO(download(manager, room, "pdf").content)).pages
    assert all("MADE UP" in page.extract_text() for page in pages)
    assert workbook(manager, room)["About"]["B1"].value.startswith("Made up")
    assert csv_rows(manager, room)[0]["Workshop"] == "Spring workshop (made up)"


def test_a_closed_pulse_shows_before_and_after_with_its_caveat(room, manager):
    card = scenario("a") | {"before": [1, 3, 0, 1]}
    workshop_of(room).pulses.create(
        day=30,
        status="closed",
        closed_on=DUE,
        changes=["A register", "A safe"],
        cards=[card, card],
        shown=[[4, 2, 1], None, [1, 6, 0, 0], None],
    )
    text = pdf_text(manager, room)
    for words in (
        "may only be recalling the guidance",
        "A register Yes 4 of 7",
        "A safe Situation a",
        "at the workshop 3 of 5 In line with policy in the pulse 6 of 7 Any difference could be chance.",
    ):
        assert words in text
    assert text.count("No figures: fewer than 5 answered online, and fewer than 5 on paper.") == 1
    assert ("Yes", 4, 7) in [row[2:5] for row in rows(workbook(manager, room)["Pulses"])]


def test_exports_say_that_online_answers_were_left_out_even_of_a_pulse_closed_by_an_earlier_release(room, manager):
    closed = {"status": "closed", "closed_on": DUE, "changes": ["A register"], "shown": [[3, 1, 1]]}
    workshop_of(room).pulses.create(day=30, online_forms=4, paper_forms=5, **closed)
    for text in (pdf_text(manager, room), str(rows(workbook(manager, room)["Pulses"]))):
        assert "4 people answered online, and are left out" in text
        assert "Paper forms only" in text


def test_dilemma_has_topics_goals_and_debates(game_master, manager):
    questions = [quiz(str(number), tags=["Energy", "sdg:7"]) for number in range(5)]
    room, debate = (
        Room.playing(game_master.api, *dilemma_decks(*questions), game="dilemma", seats=5, triangles=triangles)
        for triangles in ([], [2])
    )
    for verdicts in ([True], [True], [False, True], [False, False, True], [False, False, False]):
        play_question(room.devices, *verdicts)
    for sides in ("aab", "aaa"):
        play_question(debate.devices, True)
        play_debate(debate.devices, sides)
    room.end()
    debate.end()
    text = pdf_text(manager, room)
    assert "Topic: Energy Right at once 2 of 5" in text
    assert "Goal 7." in text
    assert "All debates Debates won by A 2 of 2" in pdf_text(manager, debate)


def test_the_pdf_is_tagged_and_follows_the_languages_direction(db, room):
    with translation.override("ar"):
        catalogue = PdfReader(io.BytesIO(pdf.write(Contents(workshop_of(room))))).root_object
    assert (catalogue["/Lang"], catalogue["/ViewerPreferences"]["/Direction"]) == ("ar", "/R2L")
    assert "/StructTreeRoot" in catalogue


def test_the_pdf_has_the_logo_if_there_is_one(room, manager, organisation):
    def pictures():
        first = PdfReader(io.BytesIO(download(manager, room, "pdf").content)).pages[0]
        return len(first["/Resources"].get("/XObject", {}))

    assert pictures() == 0
    png = io.BytesIO()
    segno.make("A made-up logo").save(png, kind="png")
    logos.replace(organisation, png.getvalue())
    assert pictures() == 1
