"""Who may check an action, on which day, and how a wrong check is corrected."""

import pytest

from reports.actions import lifecycle
from tests.reports.actions.acting import page_of, step
from tests.reports.reminders.reminding import named

pytestmark = pytest.mark.usefixtures("clock")


def done(action, member=None):
    lifecycle.complete(action, member, lifecycle.Evidence("It is up."))
    return action


def is_complete(action):
    action.workshop.refresh_from_db()
    return action.workshop.followed_through


@pytest.mark.parametrize(
    ("reach", "owner_name"),
    [
        ("+254 700 000, Manager@example.org", "Finance manager"),
        ("desk@example.org / 'manager@example.org'", "Finance manager"),
        ("0700 <manager@example.org>.", "M. Okoro"),
        ("", "Mina (manager@example.org)"),
    ],
)
def test_an_address_among_other_words_says_who_owns_it(assign, organisation, manager, reach, owner_name):
    named(manager, "Mina Okoro")
    organisation.roles.create(name="Finance manager").holders.create(name="M. Okoro", reach=reach)
    assert step(manager, done(assign(name=owner_name, email="")), "verify", 403)["code"] == "not_independent"


def test_a_recorded_check_cannot_use_the_directorys_name_for_the_owner(assign, organisation, game_master):
    organisation.roles.create(name="Driver").holders.create(name="A. Khan", reach="0700, amina@example.org")
    step(game_master, done(assign()), "verify", 400, by="A. Khan", on="2021-03-01")


def test_sharing_an_offices_mailbox_is_not_owning(assign, organisation, manager):
    named(manager, "Mina")
    for role, name in [("Finance manager", "Mina"), ("Driver", "Bo")]:
        organisation.roles.create(name=role).holders.create(name=name, reach="office@example.org")
    step(manager, done(assign(name="Driver", email="")), "verify")


def test_a_check_is_not_dated_before_the_work(assign, game_master, clock):
    action = assign()
    clock.set("03-10 01:00")  # still the 9th in UTC
    done(action)
    for day in ("2021-03-09", "0026-03-10"):
        assert "10 Mar 2021" in step(game_master, action, "verify", 400, by="Director", on=day)["detail"]
        step(game_master, action, "send-back", 400, by="Director", on=day, reason="No")
    step(game_master, action, "verify", by="Director", on="2021-03-10")


def test_a_paper_sheet_is_typed_in_with_its_own_days(assign, game_master, clock):
    action = assign()
    clock.set("03-10 10:00")
    for impossible in ("2021-02-28", "2021-03-11"):
        step(game_master, action, "complete", 400, evidence="Photo", done_on=impossible)
    game_master.pages.post(page_of("action", action), {"step": "complete", "text": "Photo", "done_on": "2021-03-04"})
    step(game_master, action, "send-back", 400, by="Director", on="2021-03-03", reason="No")
    step(game_master, action, "send-back", by="Director", on="2021-03-05", reason="No")
    step(game_master, action, "complete", 400, evidence="Another", done_on="2021-03-04")


def test_withdrawing_a_check_opens_a_complete_workshop_and_keeps_the_history(assign, game_master, manager):
    action = done(assign())
    step(game_master, action, "verify", by="The wrong director", on="2021-03-01")
    assert is_complete(action)
    page = game_master.pages.post(
        page_of("action", action), {"step": "withdraw_check", "reason": "Wrong line"}, follow=True
    )
    assert all(words in page.text for words in ("The wrong director", "Check withdrawn", "Wrong line"))
    assert not is_complete(action)
    assert "wrong director" not in manager.pages.get(f"{manager.home}follow-up/actions.csv").text
    step(manager, action, "withdraw-check", 409, reason="Again")
    history = step(manager, action, "verify")["history"]
    assert [entry["happening"] for entry in history[2:]] == ["verified", "check_withdrawn", "verified"]
    assert is_complete(action)


def test_only_someone_who_could_have_made_a_check_withdraws_it(assign, game_master, manager, owner):
    action = done(assign(), owner.member)
    step(manager, action, "send-back", reason="No photo")
    for person in (game_master, owner):
        step(person, action, "withdraw-check", 403, reason="It was fine")
    step(manager, action, "withdraw-check", 400, reason=" ")
    assert step(manager, action, "withdraw-check", reason="I missed the photo")["status"] == "done"
    step(owner, action, "verify", 403)  # they are still the one who completed it


def test_an_old_page_does_not_withdraw_a_newer_check(assign, manager):
    action = done(assign())
    step(manager, action, "verify")
    old_page = {"step": "withdraw_check", "reason": "Too soon", "check": action.standing_check.pk}
    step(manager, action, "withdraw-check", reason="Too soon")
    step(manager, action, "verify")
    assert "newer check" in manager.pages.post(page_of("action", action), old_page).text
    assert is_complete(action)


def test_dropped_changes_are_not_called_verified(assign, manager, client):
    action = done(assign())
    lifecycle.drop(assign(), manager.member, "No money")
    lifecycle.verify(action, manager.member)
    for page in (
        manager.pages.get(page_of("action", action)),
        manager.pages.get(page_of("report-changes", action.workshop)),
        client.get(f"/agreed/{action.workshop.follow_up.players_key}/"),
    ):
        assert "Every change is verified" not in page.text
        assert "complete, with 1 verified change. 1 change was dropped." in " ".join(page.text.split())
