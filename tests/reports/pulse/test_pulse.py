import re
from datetime import date, timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import QuotaUse
from reports.actions import lifecycle
from reports.models import Pulse
from reports.pulse import collecting, schedule
from reports.results import store_results
from sessions.models import Workshop
from sessions.refusals import Conflict
from tests.api import Room, play_scenario
from tests.cards import deck, scenario
from tests.forms import fields_of
from tests.reports.actions.acting import ended_workshop, new_action, page_of

# The policy is option 2, so 4, 1, 3 and 2 of five are in line. The pulse asks about b, d and c.
WOULD = {"a": [2, 2, 2, 2, 1], "b": [1, 1, 1, 2, 3], "c": [2, 2, 2, 4, 4], "d": [2, 2, 1, 1, 1]}


class Ended:
    """A workshop with one action, so question 1 is that change and questions 2 to 4 are scenarios."""

    def __init__(self, person, room):
        self.person, self.room = person, room
        self.workshop = Workshop.objects.get(pk=self.room.workshop["id"])
        self.age(30)
        self.action = self.add_action("Open a <b>gift</b> register")
        self.url = reverse("pulse", args=["relief", self.workshop.pk, 30])

    def age(self, days):
        self.workshop.ended_at = timezone.now() - timedelta(days=days)
        self.workshop.save()

    def add_action(self, title):
        return lifecycle.create(self.workshop, self.person.member, lifecycle.Plan(title, date(2030, 1, 1), "Finance"))

    def do(self, do, **fields):
        return self.person.pages.post(self.url, {"do": do, "returned": 0} | fields, follow=True)

    @property
    def link(self):
        return reverse("pulse-link", args=[Pulse.objects.get().key])

    def answer(self, times=1, **options):
        for _ in range(times):
            once = re.search(r'name="once" value="(\w+)"', Client().get(self.link).text)[1]
            response = Client().post(self.link, {"once": once} | options, follow=True)
        return response

    @property
    def pulses(self):
        return self.person.api.get(f"{self.room.path}report/")["pulses"]

    @property
    def prompts(self):
        return [(prompt.day, prompt.is_open) for prompt in schedule.prompts(self.workshop.organisation)]


@pytest.fixture(scope="module")
def room(lasting_game_master):
    room = Room.playing(lasting_game_master.api, deck(*map(scenario, WOULD)), seats=5)
    for would in WOULD.values():
        play_scenario(room.devices, would=would)
    room.end()
    return room


@pytest.fixture
def ended(game_master, room):
    return Ended(game_master, room)


@pytest.fixture
def opened(ended):
    ended.do("open")
    return ended


def test_before_and_after_add_paper_to_online_answers(opened, manager):
    opened.answer(4, q1=1, q2=2, q3=1, q4=2)
    opened.answer(2, q1=3, q2=1, q3=2)
    opened.do("save", returned=9, q1_2=9)
    assert opened.pulses == []
    opened.do("close", returned=3, q1_1=1, q1_2=2, q2_2=3)
    (pulse,) = opened.pulses
    assert (pulse["day"], pulse["people"], pulse["closed_on"]) == (30, 9, timezone.localdate().isoformat())
    assert pulse["changes"] == [{"title": opened.action.title, "noticed": {"yes": 5, "no": 2, "unsure": 2}}]
    assert [(card["text"][:11], card["before"], card["after"]) for card in pulse["cards"]] == [
        ("Situation b", [3, 1, 1, 0], [2, 7, 0, 0]),
        ("Situation d", [3, 2, 0, 0], [4, 2, 0, 0]),
        ("Situation c", [0, 3, 0, 2], None),
    ]
    page = manager.pages.get(f"{manager.home}{opened.room.path}report/pulses/").text
    for words in (
        "<b>7</b> of 9",
        "From only 9 people",
        "fewer than 5 people answered these",
        "recalling the guidance",
    ):
        assert words in page
    assert "<b>gift</b>" not in page


def test_paper_counts_cannot_be_subtracted_to_find_a_few_online_answers(opened):
    opened.answer(q1=2, q2=4)
    opened.do("close", returned=5, q1_1=5, q2_1=4)
    assert opened.pulses[0]["changes"][0]["noticed"] == {"yes": 5, "no": 0, "unsure": 0}
    assert opened.pulses[0]["cards"][0]["after"] is None
    stored = Pulse.objects.get()
    assert (stored.online, stored.paper, stored.shown) == ([], [], [[5, 0, 0], None, None, None])


def test_online_answers_that_were_too_few_are_said_to_be_left_out(opened, manager):
    opened.answer(4, q1=2)
    opened.do("close", returned=5, q1_1=5)
    (pulse,) = opened.pulses
    assert (pulse["people"], pulse["left_out"], pulse["changes"][0]["paper_only"]) == (9, 4, True)
    page = manager.pages.get(f"{manager.home}{opened.room.path}report/pulses/").text
    assert "4 people answered online, and are left out of the figures" in page


def test_a_figure_from_paper_alone_says_so_but_not_how_many_answered_it_online(opened, manager):
    opened.answer(4, q1=1, q2=1)
    opened.answer(q1=1)
    opened.do("close", returned=5, q1_1=5, q2_2=5, q3_2=5)
    (pulse,) = opened.pulses
    assert pulse["left_out"] == 0
    assert [asked.get("paper_only") for asked in pulse["changes"] + pulse["cards"]] == [None, True, True, None]
    page = manager.pages.get(f"{manager.home}{opened.room.path}report/pulses/").text
    assert page.count("Paper forms only: too few answered online.") == 2


def test_a_pulse_on_paper_alone_leaves_nobody_out(opened):
    opened.do("close", returned=5, q1_1=5)
    assert (opened.pulses[0]["left_out"], "paper_only" in opened.pulses[0]["changes"][0]) == (0, False)


def test_closing_in_an_older_tab_keeps_the_counts_that_were_saved_in_another(opened):
    older = fields_of(opened.person.pages.get(opened.url), "returned")
    opened.do("save", returned=6, q1_1=4, q1_2=2)
    opened.do("close", **older)
    assert opened.pulses[0]["changes"][0]["noticed"] == {"yes": 4, "no": 2, "unsure": 0}
    again = opened.do("close", **older)
    assert (again.status_code, "had been closed already" in again.text) == (200, True)


def test_a_count_that_two_tabs_changed_is_asked_about_before_closing(opened):
    older = fields_of(opened.person.pages.get(opened.url), "returned")
    opened.do("save", returned=6, q1_1=4, q1_2=2)
    asked = opened.do("close", **older | {"returned": 7})
    assert ("changed this to “6”" in asked.text, opened.pulses) == (True, [])
    opened.do("close", **fields_of(asked, "returned"))
    assert (opened.pulses[0]["people"], opened.pulses[0]["changes"][0]["noticed"]["yes"]) == (7, 4)


def test_a_form_counts_once_however_much_later_it_is_sent_again(opened, monkeypatch):
    Client().post(opened.link, {"once": "same", "q1": 1})
    next_week = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: next_week)
    assert "sent already" in Client().post(opened.link, {"once": "same", "q1": 1}, follow=True).text
    assert Pulse.objects.get().online_forms == 1


def test_answers_leave_no_key_row_or_order_and_closing_erases_their_receipts(opened):
    def stored_after(keys):
        with transaction.atomic():
            for key in keys:
                Client().post(opened.link, {"once": key, "q1": 1})
            stored = Pulse.objects.values().get()
            assert QuotaUse.objects.count() < len(keys)
            transaction.set_rollback(True)
        return stored

    keys = ["key-a", "key-b", "key-c"]
    assert stored_after(keys) == stored_after(keys[::-1])
    assert "key-" not in str(stored_after(keys))
    opened.answer(q1=1)
    opened.do("close")
    assert Pulse.objects.get().receipts == []


def test_watching_an_open_pulse_shows_only_whether_enough_have_answered(opened, settings):
    settings.PUBLIC_URL = "https://games.example.org"

    def seen():
        return re.sub(r'name="(csrfmiddlewaretoken|once)" value="\w+"', "", opened.person.pages.get(opened.url).text)

    at_first = seen()
    opened.answer(4, q1=1)
    assert seen() == at_first
    opened.answer(q1=1)
    with_five = seen()
    assert "At least 5 have answered" in with_five
    opened.answer(q1=2)
    assert seen() == with_five


def test_those_who_answer_see_no_policy_or_guidance(opened):
    for page in (Client().get(opened.link).text, opened.person.pages.get(f"{opened.url}sheet/").text):
        assert "Situation b" in page
        assert "at least 5 people" in page
        assert not re.search("policy|Secret-guidance|Situation a|<b>gift", page)


def test_a_link_is_handed_out_only_if_it_would_open(opened, settings):
    assert opened.link not in opened.person.pages.get(opened.url).text
    settings.PUBLIC_URL = "https://games.example.org"
    assert f'aria-label="https://games.example.org{opened.link}"' in opened.person.pages.get(opened.url).text


def test_questions_leave_out_dropped_actions_and_are_frozen(ended):
    lifecycle.drop(ended.add_action("Dropped"), ended.person.member, "No need")
    ended.do("open")
    ended.add_action("Later")
    ended.answer(q1=1)
    pulse = collecting.open_pulse(ended.workshop, 30)
    assert (pulse.changes, pulse.online_forms) == ([ended.action.title], 1)


def test_nothing_is_added_after_closing(opened):
    opened.answer(5, q1=1)
    read_before = Pulse.objects.get()
    opened.do("close")
    closed = opened.pulses
    assert Client().post(opened.link, {"once": "late", "q1": 2}).status_code == 409
    assert [opened.do(do, returned=5, q1_2=5).status_code for do in ("save", "close", "open", "skip")] == [409] * 4
    with pytest.raises(Conflict):
        collecting.answer(read_before, [2, None, None, None])
    assert opened.pulses == closed


def test_empty_wrong_and_resent_answers_are_not_counted(opened):
    assert "Answer at least one question" in opened.answer().text
    assert re.search(r'name="q2" value="3"[^>]* checked', opened.answer(q1=4, q2=3).text)
    for _ in range(2):
        page = Client().post(opened.link, {"once": "same", "q1": 1}, follow=True).text
    assert "sent already" in page
    assert Pulse.objects.get().online_forms == 1


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({"q2_1": 4, "q2_3": 3}, "Question 2 adds up to 7, which is more than the number of forms: 6."),
        ({"q2_1": 4, "q1_1": -1}, "greater than or equal to 0"),
        ({"q2_1": 4, "q1_1": "1.5"}, "Enter a whole number"),
    ],
)
def test_wrong_paper_counts_are_explained_and_kept(opened, counts, message):
    page = opened.do("close", returned=6, **counts).text
    assert message in page
    assert 'name="q2_1" value="4"' in page
    assert opened.prompts == [(30, True)]


def test_when_it_is_due(ended):
    for days, day in {29: None, 30: 30, 89: 30, 90: 90, 179: 90, 180: None}.items():
        ended.age(days)
        assert ended.prompts == ([(day, False)] if day else [])
    assert ended.do("open").status_code == 409
    ended.workshop.rehearsal = True
    ended.age(30)
    assert (ended.prompts, ended.do("open").status_code, Pulse.objects.count()) == ([], 409, 0)


def test_a_skipped_pulse_stops_prompting_and_can_still_be_opened(ended):
    report = ended.do("skip").text
    assert ended.url in report
    assert "For you" not in report
    assert (ended.prompts, Client().get(ended.link).status_code) == ([], 404)
    ended.do("open")
    ended.age(90)
    assert ended.prompts == [(30, True), (90, False)]


def test_there_is_no_prompt_with_nothing_to_ask(ended):
    ended.action.delete()
    assert ended.prompts == [(30, False)]
    ended.workshop.frozen_minimum_group = 6
    ended.workshop.save()
    store_results(ended.workshop)
    assert ended.prompts == []
    assert "nothing to ask" in ended.do("open").text


def test_only_its_own_game_masters_run_it(ended, manager, outsider):
    assert [person.pages.post(ended.url, {"do": "open"}).status_code for person in (manager, outsider)] == [403, 404]
    assert ended.person.pages.get(ended.url.replace("/30/", "/31/")).status_code == 404
    assert schedule.prompts(outsider.member.organisation) == []


def test_a_report_offers_a_pulse_only_if_it_would_ask_something(game_master):
    workshop = ended_workshop(game_master)
    Workshop.objects.update(ended_at=timezone.now() - timedelta(days=30))
    assert "Run the 30-day pulse" not in game_master.pages.get(page_of("report", workshop)).text
    new_action(game_master, workshop)
    assert "Run the 30-day pulse" in game_master.pages.get(page_of("report", workshop)).text
