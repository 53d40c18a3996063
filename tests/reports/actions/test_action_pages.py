import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from reports.actions import owner_links
from reports.debrief import proposals
from reports.models import EvidenceFile
from sessions.models import Workshop
from tests.api import Room
from tests.reports.actions.acting import PUBLIC_URL, ended_workshop, new_action, page_of, step
from tests.reports.debrief.debriefing import Debriefing

TEN_MB = 10 * 1024 * 1024
PLAN = {"title": "Open a gift register", "owner_name": "", "owner_email": "finance@example.org", "due": "2090-03-01"}


@pytest.fixture
def hosted(settings):
    settings.PUBLIC_URL = PUBLIC_URL


@pytest.fixture
def workshop(game_master):
    return ended_workshop(game_master)


@pytest.fixture
def action(game_master, workshop):
    return new_action(game_master, workshop)


@pytest.fixture
def link(hosted, action):
    return owner_links.link_to(action)


def steps(client, url):
    return [form.name for form in client.get(url).context["steps"]]


def status(action):
    action.refresh_from_db()
    return action.status


def test_a_proposed_change_leads_from_the_report_to_an_action(manager, organisation, workshop):
    organisation.roles.create(name="Finance manager").holders.create(name="Mina", reach="0700, mina@example.org.")
    note = workshop.notes.create(kind="idea", text="Gifts go unrecorded", status="approved")
    proposals.propose(note, "Keep a register")
    url = f"{page_of('new-action', workshop)}?origin=note:{note.pk}"
    assert "Give it an owner" in manager.pages.get(page_of("report", workshop)).text
    form = manager.pages.get(url).text
    assert all(words in form for words in ('value="Keep a register"', note.text, 'data-email="mina@example.org"'))
    assert "Give it an owner" not in manager.pages.post(url, PLAN, follow=True).text
    page = page_of("action", workshop.actions.get())
    assert note.text in manager.pages.get(page).text
    workshop.notes.update(status="withheld")
    assert note.text not in manager.pages.get(page).text + manager.pages.get(url).text


def test_a_finding_that_quotes_a_note_is_withheld_with_it(game_master):
    debriefing = Debriefing(game_master, Room.playing(game_master.api, seats=5))
    note = debriefing.note("Gifts go unrecorded")
    debriefing.note("Less wanted")
    debriefing.lead(action="start")
    debriefing.lead(step="vote:0")
    debriefing.lead(action="open_vote")
    for index in range(5):
        debriefing.vote(index, note)
    debriefing.lead(action="close_vote")
    debriefing.room.end()
    page = page_of("action", new_action(game_master, debriefing.workshop, origin="finding:dots"))
    assert note.text in game_master.pages.get(page).text
    debriefing.review(note, "withhold")
    assert note.text not in game_master.pages.get(page).text


def test_a_refused_plan_keeps_its_words_and_changes_nothing(manager, workshop, action):
    nobody = PLAN | {"title": "Typed words", "owner_email": "", "step": "edit"}
    for url in (page_of("new-action", workshop), page_of("action", action)):
        page = manager.pages.post(url, nobody).text
        assert "An action needs an owner" in page
        assert 'value="Typed words"' in page
    assert workshop.actions.get().title == "Open a gift register"


def test_each_member_is_offered_what_they_may_do(game_master, manager, owner, action):
    url = page_of("action", action)
    assert steps(manager.pages, url) == ["complete", "reply", "edit", "drop"]
    owner.pages.post(url, {"step": "complete", "text": "Done"})
    assert steps(manager.pages, url) == ["verify", "send_back", "reply", "drop"]
    for person, why in ((game_master, "Only a manager can verify"), (owner, "You marked this action done")):
        assert steps(person.pages, url) == ["record_check", "reply", "drop"]
        assert why in person.pages.post(url, {"step": "verify"}).text
    assert status(action) == "done"
    manager.pages.post(url, {"step": "verify"})
    assert (steps(manager.pages, url), steps(game_master.pages, url)) == (["withdraw_check"], [])


@pytest.mark.parametrize(("verdict", "result"), [("verified", "verified"), ("sent_back", "open")])
def test_a_recorded_check_shows_who_recorded_it(game_master, manager, action, verdict, result):
    step(manager, action, "complete", evidence="Done")
    action.history.update(at="2025-01-09 12:00Z")
    check = {"step": "record_check", "by": "Director", "on": "2025-01-10", "verdict": verdict, "remark": "Looked"}
    page = game_master.pages.post(page_of("action", action), check, follow=True).text
    assert "<bdi>Director</bdi> · 10 Jan 2025" in page
    assert "Recorded by <bdi>gm@example.org</bdi>" in page
    assert status(action) == result


def test_words_are_kept_when_someone_else_got_there_first(manager, action):
    step(manager, action, "drop", reason="No money")
    page = manager.pages.post(page_of("action", action), {"step": "complete", "text": "A long account"}).text
    assert "A long account" in page
    assert "status is “Dropped”" in page


def test_a_file_may_be_ten_megabytes_and_no_more(client, link, action):
    def send(size):
        return client.post(link, {"step": "complete", "text": "My words", "file": SimpleUploadedFile("a", b"x" * size)})

    refused = send(TEN_MB + 1)
    assert "over 10 MB" in refused.context["steps"][0].non_field_errors()[0]
    assert "My words" in refused.text
    assert status(action) == "open"
    send(TEN_MB)
    assert len(EvidenceFile.objects.get().content) == TEN_MB


def test_a_file_is_only_a_download_for_members_and_its_own_link(client, manager, outsider, workshop, link, action):
    client.post(link, {"step": "complete", "file": SimpleUploadedFile("reçu.html", b"<b>hi</b>", "text/html")})
    tail = f"files/{EvidenceFile.objects.get().pk}/"
    for reader, page in ((client, link), (manager.pages, page_of("action", action))):
        assert f"{page.removeprefix(PUBLIC_URL)}{tail}" in reader.get(page).text
        file = reader.get(page + tail)
        assert file.content == b"<b>hi</b>"
        assert file["Content-Disposition"] == "attachment; filename*=utf-8''re%C3%A7u.html"
        assert (file["Content-Type"], file["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert client.get(page_of("action", action) + tail).status_code == 302
    assert client.get(owner_links.link_to(new_action(manager, workshop)) + tail).status_code == 404
    for slug in ("relief", "other"):
        assert outsider.pages.get(reverse("action", args=[slug, action.pk]) + tail).status_code == 404


def test_the_link_opens_that_action_alone_and_changes_nothing(client, manager, workshop, link, action):
    new_action(manager, workshop, title="Another change")
    page = client.get(link, {"step": "complete", "text": "Done"})
    assert action.title in page.text
    assert not any(words in page.text for words in ("Another change", "/o/relief"))
    assert (page["Referrer-Policy"], "no-store" in page["Cache-Control"]) == ("strict-origin", True)
    for name in ("verify", "drop", "edit", "record_check"):
        assert client.post(link, PLAN | {"step": name, "reason": "No"}).status_code == 400
    assert (status(action), action.history.count()) == ("open", 1)


def test_the_owner_replies_and_completes_in_their_own_name(client, link, action):
    client.post(link, {"step": "reply", "text": "<i>Soon</i>"})
    assert "&lt;i&gt;Soon" in client.post(link, {"step": "complete", "text": "Done"}, follow=True).text
    assert list(action.history.values_list("by", "recorded_by"))[1:] == [("finance@example.org", "")] * 2
    assert steps(client, link) == ["reply"]


def test_a_member_who_uses_the_link_cannot_then_verify(manager, link, action):
    manager.pages.post(link, {"step": "complete", "text": "Done"})
    step(manager, action, "verify", 403)


@pytest.mark.parametrize(("days", "expected"), [(59, 200), (61, 404)])
def test_a_link_lasts_sixty_days(client, link, monkeypatch, days, expected):
    later = time.time() + days * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(link).status_code == expected


def test_an_altered_link_opens_nothing(client, manager, workshop, link):
    other = owner_links.link_to(new_action(manager, workshop))
    for wrong in (link[:-3] + "/", f"{other.rsplit(':', 1)[0]}:{link.rsplit(':', 1)[1]}", "/action/é/"):
        page = client.get(wrong)
        assert (page.status_code, "latest reminder" in page.text) == (404, True)


def test_a_link_outlives_a_new_date_but_not_a_new_owner(client, manager, link, action):
    manager.pages.post(page_of("action", action), PLAN | {"step": "edit", "due": "2090-04-01"})
    assert client.get(link).status_code == 200
    manager.pages.post(page_of("action", action), PLAN | {"step": "edit", "owner_email": "new@example.org"})
    assert client.post(link, {"step": "complete", "text": "Done"}).status_code == 404
    assert status(action) == "open"
    assert "finance@" not in client.get(owner_links.link_to(action)).text


@pytest.mark.parametrize("public_url", ["", PUBLIC_URL])
def test_links_are_handed_out_only_if_they_would_open(game_master, settings, public_url):
    settings.PUBLIC_URL = public_url
    room, phone = Room.playing(game_master.api), Client()
    phone.cookies["device"] = room.devices[0].api.token
    assert "agreed/" not in phone.get(reverse("phone")).text + phone.get(reverse("agreed-phone")).url
    room.end()
    workshop = Workshop.objects.get()
    handed_out = [
        "/action/" in game_master.pages.get(page_of("action", new_action(game_master, workshop))).text,
        "/agreed/" in game_master.pages.get(page_of("report-changes", workshop)).text,
        "/agreed/" in phone.get(reverse("phone")).text,
        "/agreed/" in phone.get(reverse("debrief-phone")).text,
        workshop.follow_up.players_key in phone.get(reverse("agreed-phone")).url,
    ]
    assert handed_out == [bool(public_url)] * 5


def test_players_see_how_it_is_going_and_no_more(client, manager, workshop, action):
    step(manager, action, "complete", evidence="Private evidence")
    new_action(manager, workshop, title="Name a focal point", owner_name="typed@example.org", due="2020-01-01")
    page = client.get(reverse("agreed", args=[workshop.follow_up.players_key])).text
    assert all(words in page for words in (action.title, "To verify", "Overdue", "0 of 2 verified"))
    assert not any(words in page for words in ("@", "Private evidence", "/o/relief"))


def test_the_sheet_has_every_action_that_was_not_dropped(manager, workshop, action):
    step(manager, new_action(manager, workshop, title="Given up"), "drop", reason="No money")
    new_action(manager, workshop, title="</textarea>")
    page = manager.pages.get(page_of("action-sheet", workshop)).text
    assert (page.count(action.title), page.count("</textarea>"), "Given up" in page) == (2, 1, False)


def test_unfinished_actions_come_up_at_the_next_workshop(game_master, outsider, workshop, action):
    step(game_master, new_action(game_master, workshop), "drop", reason="No money")
    new_action(outsider, ended_workshop(outsider))
    rehearsal = new_action(game_master, ended_workshop(game_master)).workshop
    Workshop.objects.filter(pk=rehearsal.pk).update(rehearsal=True)
    following = Workshop.objects.get(pk=Room.set_up(game_master.api).workshop["id"])
    assert page_of("open-actions", following) in game_master.pages.get(page_of("console", following)).text
    assert list(game_master.pages.get(page_of("open-actions", following)).context["actions"]) == [action]
