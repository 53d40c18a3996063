import pytest

from reports.debrief.disclosure import may_be_disclosure
from sessions.models import Evaluation, Note
from tests.api import Room
from tests.cards import deck, scenario
from tests.reports.debrief.debriefing import Debriefing


@pytest.fixture
def room(game_master):
    cards = deck(scenario(), scenario("hard"))
    return Debriefing(game_master, Room.playing(game_master.api, cards))


def test_only_approved_notes_reach_the_report_and_as_edited(room, manager):
    edited, withheld, _waiting = (room.note(text, "waiting", "gift") for text in ("Ask Zebedee", "Hidden", "Hidden"))
    room.room.end()
    room.review(edited, "approve", text="Ask <b>finance</b>")
    room.review(withheld, "withhold")
    assert [(note["text"], note["card"]["key"]) for note in room.room.report()["notes"]] == [
        ("Ask <b>finance</b>", "gift")
    ]
    page = manager.pages.get(f"{room.report_url}notes/").text
    assert "Ask &lt;b&gt;finance" in page
    assert "Hidden" not in page


def test_a_stale_page_cannot_approve_what_another_game_master_withheld(room):
    note = room.note("Words", "waiting")
    room.review(note, "withhold")
    answer = room.review(note, "approve", text="My edit")
    assert "Another game master" in answer
    assert "My edit" in answer
    assert Note.objects.get().status == "withheld"


@pytest.mark.parametrize("text", [" ", "x" * 501, "a\0b"])
def test_a_bad_edit_is_refused(room, text):
    assert 'role="alert"' in room.review(room.note("Words", "waiting"), "approve", text=text)
    assert Note.objects.get().status == "waiting"


def test_only_a_withheld_note_can_be_erased(room):
    note = room.note("Words")
    assert "Only a withheld note" in room.review(note, "erase")
    room.review(note, "withhold")
    for _twice in range(2):
        assert "has been erased" in room.review(note, "erase")
    assert not Note.objects.exists()


def test_another_workshops_note_is_out_of_reach(room, game_master):
    note = Debriefing(game_master, Room.playing(game_master.api)).note("Elsewhere", "waiting")
    assert "Elsewhere" not in room.review(note, "approve")
    assert Note.objects.get().status == "waiting"


@pytest.mark.parametrize(
    "text",
    [
        "He THREATENED me",
        "J'ai été harcelée",
        "Pidió un soborno",
        "تعرضت للتحرّش",
        "هناك إساءة",
        "un viol",
        "He locked the door and kissed her",
        "A driver is marrying a 16-year-old girl",
        "A boy was slapped",
        "More rations if she would spend the night with him",
        "A child drowned",
        "Il l’a giflée",
        "Murió un niño",
    ],
)
def test_words_that_may_be_a_disclosure(text):
    assert may_be_disclosure(Note(text=text))


@pytest.mark.parametrize(
    "text",
    [
        "A rapid gift register",
        "Grapes in Essex",
        "Un stylo violet",
        "نحتاج سجل هدايا",
        "A diesel deadline",
        "Skills we studied",
    ],
)
def test_words_that_are_none(text):
    assert not may_be_disclosure(Note(text=text))


def test_a_note_on_a_sensitive_card_shows_the_referral_route_or_how_to_add_one(room, organisation):
    room.note("Plain words", "waiting", "gift")
    assert "really happened" not in room.pages.get(room.notes_url).text
    room.workshop.cards.filter(content__key="hard").update(content=scenario("hard", sensitive=True))
    room.note("Plain words", "waiting", "hard")
    assert "Add one to the directory" in room.pages.get(room.notes_url).text
    role, _is_new = organisation.roles.get_or_create(name="Safeguarding focal point")
    role.holders.create(name="Made-up Holder", reach="555 0100")
    assert "555 0100" in room.pages.get(room.notes_url).text


def test_evaluators_marks_are_pooled_after_play_if_there_are_enough(room):
    def marks():
        return room.pages.get(room.notes_url).context["evaluations"]["marks"]

    forms = [room.workshop.evaluations.create(**dict.fromkeys(Evaluation.MARKS, mark)) for mark in (1, 2, 4, 4, 4)]
    assert marks() is None
    room.lead(action="start")
    assert [mark["mean"] for mark in marks()] == [3] * 4
    forms[0].delete()
    assert marks() is None


def test_a_name_that_was_edited_out_stays_out_when_the_note_is_withheld(room):
    assert "Zebedee" not in room.review(room.note("Ask Zebedee", "waiting"), "withhold", text="Ask finance")
    assert Note.objects.values_list("status", "text").get() == ("withheld", "Ask finance")
