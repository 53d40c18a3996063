import csv
from datetime import date
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reports.actions import lifecycle, owner_links
from reports.models import Action
from tests.reports.actions.acting import page_of
from tests.reports.reminders.reminding import AMINA, ended_workshop, plan

HOME = "/o/relief/follow-up/"

pytestmark = pytest.mark.usefixtures("clock")


def chases(person):
    return list(person.pages.get(HOME).context["chases"])


def press_sent(person, chase):
    keys = [reminder.key for reminder in chase.reminders]
    return person.pages.post(f"{HOME}chased/", {"reminder": keys}, follow=True)


def test_a_manager_lands_on_it(manager, game_master):
    assert game_master.pages.get("/").url == "/o/relief/"
    assert manager.pages.get("/").url == HOME
    assert "Nothing to follow up yet" in manager.pages.get(HOME).text


def test_it_lists_what_is_overdue_what_waits_and_the_progress(assign, organisation, manager, outsider, clock):
    late, _due_today = assign(due=date(2021, 3, 9)), assign(due=date(2021, 3, 10))
    waiting, own, verified, dropped = assign(), assign(email="manager@example.org"), assign(), assign()
    for action in (waiting, own, verified):
        lifecycle.complete(action, None, lifecycle.Evidence("Done."))
    lifecycle.verify(verified, manager.member)
    lifecycle.drop(dropped, manager.member, "Not needed.")
    for elsewhere in (
        ended_workshop(organisation, code="BBBBBB", rehearsal=True),
        ended_workshop(outsider.member.organisation, code="CCCCCC"),
    ):
        lifecycle.create(elsewhere, outsider.member, plan("Elsewhere", date(2021, 1, 1)))
    clock.set("03-10 01:00")  # still the 9th in UTC
    page = manager.pages.get(HOME)
    assert list(page.context["overdue"]) == [late]
    assert list(page.context["to_verify"]) == [own]
    assert list(page.context["yours"]) == [waiting]
    assert "1 of 5 verified" in page.text
    assert "Elsewhere" not in page.text


def test_it_starts_with_what_is_theirs_and_leaves_out_empty_lists(assign, organisation, manager):
    assign(title="Not theirs", due=date(2021, 4, 1))
    page = manager.pages.get(HOME).text
    assert "No action is waiting for you" in page
    assert not any(heading in page for heading in ("For you", "Overdue", "Waiting to be verified"))

    organisation.roles.create(name="Head of office").holders.create(name="M", reach="manager@example.org")
    later = assign(name="Head of office", email="", due=date(2021, 4, 1))
    late, done = assign(email="manager@example.org", due=date(2021, 2, 2)), assign()
    lifecycle.complete(done, None, lifecycle.Evidence("Done."))
    anothers = assign(due=date(2021, 2, 1))
    page = manager.pages.get(HOME)
    assert (list(page.context["yours"]), list(page.context["overdue"])) == ([late, done, later], [anothers])
    assert page.text.index("For you") < page.text.index("Check it") < page.text.index("Overdue")


def test_an_owner_is_chased_once_for_each_reminder(assign, game_master, clock):
    assign(title="Poster", name="Amina  K", email="")
    assign(title="Hotline", name="amina k", email="", due=date(2021, 4, 30))
    (chase,) = chases(game_master)
    assert "Hello Amina K," in chase.text
    assert "Poster\nIt is due on 20 March 2021." in chase.text
    assert "Hotline" in chase.text
    assert "http" not in chase.text
    press_sent(game_master, chase)
    clock.set("03-12 23:00")
    assert chases(game_master) == []
    clock.set("03-13 00:10")
    (chase,) = chases(game_master)
    assert "Due soon: Poster" in chase.text
    assert "Hotline" not in chase.text


def test_a_text_that_is_out_of_date_is_not_recorded(assign, game_master):
    action = assign()
    (chase,) = chases(game_master)
    lifecycle.change(action, game_master.member, plan(due=date(2021, 3, 25)))
    assert "Something has changed" in press_sent(game_master, chase).text
    assert "25 March" in chases(game_master)[0].text


def test_with_mail_only_those_with_no_address_are_chased(assign, game_master, manager, settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://play.example.org"
    assign()
    assign(name="The driver", email="")
    (chase,) = chases(game_master)
    assert "Hello The driver," in chase.text
    assert "https://play.example.org/" in chase.text
    assert "https://" not in chases(manager)[0].text  # they could complete it as the owner, and then verify it


def test_made_up_data_says_so(organisation, manager):
    assert "made up" not in manager.pages.get(HOME).text
    organisation.made_up = True
    organisation.save()
    assert "made up" in manager.pages.get(HOME).text


def test_queries_and_the_page_do_not_grow_with_history(organisation, owner):
    def grow(numbers):
        Action.objects.bulk_create(
            Action(workshop=workshop, title="Poster", owner_name=workshop.code, due=date(2021, 2, 1), status=status)
            for workshop in [ended_workshop(organisation, code=f"{number:06}") for number in numbers]
            for status in ("open", "done", "verified")
        )
        with CaptureQueriesContext(connection) as queries:
            page = owner.pages.get(HOME, {"overdue": "nonsense", "workshops": "999"})
        return len(queries), page

    few, _page = grow(range(2))
    many, page = grow(range(2, 500))
    assert many == few
    assert "1 to 8 of 500" in page.text
    assert "497 to 500 of 500" in page.text
    assert len(page.content) < 60_000


def test_one_person_is_chased_once_under_all_their_names(assign, organisation, game_master):
    organisation.roles.create(name="Driver").holders.create(name="Amina")
    for name, email in [("Amina", ""), ("Amina", AMINA), ("Driver", ""), ("", AMINA)]:
        assign(name=name, email=email)
    for email in ("bo@example.org", "another.bo@example.org"):
        assign(name="Bo", email=email, due=date(2021, 4, 1))
    found = {chase.address: len(chase.reminders) for chase in chases(game_master)}
    assert found == {AMINA: 4, "bo@example.org": 1, "another.bo@example.org": 1}


def test_sent_is_in_the_history_once(assign, game_master):
    action = assign()
    (chase,) = chases(game_master)
    press_sent(game_master, chase)
    press_sent(game_master, chase)
    assert list(action.history.values_list("happening", "by"))[1:] == [("reminded", "gm@example.org")]


def test_with_no_mail_former_owners_are_listed_to_be_told(assign, game_master):
    lifecycle.drop(assign(title="Poster"), game_master.member, "No money")
    lifecycle.change(assign(title="Hotline"), game_master.member, plan("Helpline", name="Bo", email=""))
    texts = {chase.name: chase for chase in chases(game_master)}
    told = texts["Amina"].text
    assert all(words in told for words in ("Dropped: Poster", "No money", "Handed on to someone else: Hotline"))
    assert "How is it going" not in told
    press_sent(game_master, texts["Amina"])
    assert [chase.name for chase in chases(game_master)] == ["Bo"]


def test_the_latest_reply_stands_on_follow_up_until_the_work_is_done(assign, manager):
    action = assign()
    for words in ("Starting soon", "I am <b>blocked"):
        lifecycle.reply(action, None, words)
    page = manager.pages.get(HOME).text
    assert ("I am &lt;b&gt;blocked" in page, "Starting soon" in page) == (True, False)
    lifecycle.complete(action, None, lifecycle.Evidence("Done."))
    assert "blocked" not in manager.pages.get(HOME).text


def test_the_sheet_and_the_owners_page_say_why_it_was_sent_back(assign, manager, client, settings):
    settings.PUBLIC_URL = "http://testserver"
    action = assign()
    lifecycle.complete(action, None, lifecycle.Evidence("Done."))
    lifecycle.send_back(action, manager.member, "The number is wrong.")
    lifecycle.reply(action, None, "I will mend it.")
    sheet = manager.pages.get(page_of("action-sheet", action.workshop)).text
    assert sheet.count("The number is wrong.") == 2  # in print, and as text
    assert "It was sent back:" in client.get(owner_links.link_to(action)).text


def test_all_actions_are_exported_with_their_words_as_text(
    assign, organisation, manager, outsider, django_assert_num_queries
):
    def export():
        return list(csv.DictReader(StringIO(manager.pages.get(f"{HOME}actions.csv").content.decode("utf-8-sig"))))

    assign(title="=1+1", name="@Amina")
    with CaptureQueriesContext(connection) as few:
        export()
    queries = len(few)
    for workshop in (
        ended_workshop(organisation, "+Office", "BBBBBB"),
        ended_workshop(organisation, code="CCCCCC", rehearsal=True),
        ended_workshop(outsider.member.organisation, code="DDDDDD"),
    ):
        lifecycle.create(workshop, manager.member, plan("ملصق", date(2021, 4, 1)))
    with django_assert_num_queries(queries):
        rows = [(row["Change"], row["Owner"], row["Workshop"]) for row in export()]
    assert rows == [("'=1+1", "'@Amina", "Field team"), ("ملصق", "Amina", "'+Office")]
    assert f"{HOME}actions.csv" in manager.pages.get(HOME).text
