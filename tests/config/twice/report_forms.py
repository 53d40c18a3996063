from datetime import timedelta
from urllib.parse import urlsplit

from django.test import override_settings
from django.utils import timezone

from accounts.models import FirstAnswer
from reports.actions import completion, owner_links
from reports.debrief import dot_vote, leading
from reports.models import Action, Pulse
from reports.pulse import collecting
from sessions.models import Evaluation, Player, TypedText, Workshop
from sessions.room import ending
from tests.cards import deck, dilemma_decks, whom_scenario
from tests.config.twice.site import sends
from tests.config.twice.workshop_forms import phone_of
from tests.programmes.every_site import programme_at
from tests.reports import clauses
from tests.reports.actions.acting import new_action


def debriefing(site, step="notes:0"):
    room, workshop = site.playing()
    workshop.notes.create(kind="idea", text="Open a register", status="approved")
    ending.end_play(workshop)
    debrief = leading.debrief_of(Workshop.objects.get(pk=workshop.pk))
    leading.go_to(debrief, step)
    return room, debrief


@sends("reports/debrief/start.html")
def start_the_debrief(site):
    workshop = site.playing()[1]
    site.twice(site.url("debrief", workshop), "Start the debrief")
    assert Workshop.objects.get(pk=workshop.pk).play_ended_at


@sends("reports/debrief/lead.html")
def end_from_the_debrief(site):
    workshop = debriefing(site, "changes:0")[1].workshop
    site.twice(site.url("debrief", workshop), "Add the change", change="Lock the store")
    assert workshop.proposed_changes.count() == 1
    assert site.twice(site.url("debrief", workshop), "End and open") == site.url("report", workshop)


@sends("reports/debrief/candidate.html")
def propose_a_change(site):
    workshop = debriefing(site, "changes:0")[1].workshop
    site.twice(site.url("debrief", workshop), "Propose this change")
    assert workshop.proposed_changes.count() == 1


@sends("reports/debrief/ballot.html")
def pass_in_the_dot_vote(site):
    room, debrief = debriefing(site, "vote:0")
    dot_vote.open_vote(debrief)
    phone = phone_of(site, room)
    site.both(phone, *site.form("/play/debrief/", "Pass", phone), htmx=True)
    assert debrief.receipts.count() == 1


@sends("reports/debrief/next_voter.html")
def pick_up_a_phone_to_vote(site):
    room, debrief = debriefing(site, "vote:0")
    first, second, *_others = players = Player.objects.filter(table__workshop=debrief.workshop)
    players.update(device=first.device)
    dot_vote.open_vote(debrief)
    dot_vote.cast(debrief, first, [])
    site.twice("/play/debrief/", f"I am {second.name}", phone_of(site, room))
    assert debrief.receipts.count() == 1


@sends("sessions/notes/in_debrief.html")
def send_an_evaluation(site):
    room, debrief = debriefing(site)
    Player.objects.filter(table__workshop=debrief.workshop).update(part="evaluator")
    site.twice("/play/debrief/", "Send the evaluation", phone_of(site, room), **dict.fromkeys(Evaluation.MARKS, 3))
    assert debrief.workshop.evaluations.count() == 1


@sends("sessions/console/people.html")
def lock_joining_in_the_debrief(site):
    workshop = debriefing(site)[1].workshop
    site.twice(site.url("people", workshop), "Lock joining")
    assert workshop.tables.get().locked


@sends("sessions/console/player.html")
def give_a_vote(site):
    room, debrief = debriefing(site)
    room.join("Late", part="observer")
    late = Player.objects.filter(table__workshop=debrief.workshop, name="Late")
    site.twice(site.url("player", late.get()), "Give them a vote")
    assert late.get().has_a_vote


@sends("sessions/notes/in_debrief.html")
def write_a_note(site):
    room, debrief = debriefing(site)
    phone = phone_of(site, room)
    site.both(phone, *site.form("/play/debrief/", "Send the note", phone, text="An idea"), htmx=True)
    assert debrief.workshop.notes.filter(text="An idea").count() == 1


@sends("reports/notes/note.html")
def approve_a_note(site):
    workshop = site.ended()
    workshop.notes.create(kind="idea", text="Ask Zebedee")
    site.both(site.browser, *site.form(site.url("notes", workshop), "Approve", text="Ask finance"), htmx=True)
    assert workshop.notes.values_list("status", "text").get() == ("approved", "Ask finance")


@sends("reports/report/findings.html")
def save_the_summary(site):
    workshop = site.ended()
    site.twice(site.url("report-findings", workshop), "Save the summary", summary="It went well.")
    assert completion.follow_up_of(Workshop.objects.get(pk=workshop.pk)).summary == "It went well."


@sends("reports/match_contacts.html")
def match_a_contact(site):
    room, workshop = site.playing(deck(whom_scenario()))
    drawer = room.devices[0]
    drawer.play("draw")
    drawer.play("name_contact", contact="The night guard")
    room.end()
    site.twice(site.url("match-contacts", workshop), "Save the matches", role="")
    assert not TypedText.objects.filter(table__workshop=workshop, text="The night guard").exists()


@sends("reports/report/brief_changes.html")
def close_with_no_changes(site):
    room, workshop = site.playing(*dilemma_decks(), game="dilemma", seats=5)
    room.end()
    site.twice(site.url("report", workshop), "Close with no changes")
    assert Workshop.objects.get(pk=workshop.pk).status == "complete"


@sends("reports/actions/new.html")
def add_an_action(site):
    workshop = site.ended()
    site.twice(site.url("new-action", workshop), "Add the action", title="Open a register", owner_name="Finance")
    assert workshop.actions.count() == 1


@sends("reports/actions/steps.html")
def reply_and_mark_as_done(site):
    action = new_action(site.owner, site.ended())
    with override_settings(PUBLIC_URL="https://play.example.org"):
        link = urlsplit(owner_links.link_to(action)).path
    site.twice(site.url("action", action), "Add the reply", text="Next week")
    site.twice(link, "Mark as done", site.browser_of(), text="It is open")
    assert action.history.count() == 3
    assert link.split("/")[2] not in str(list(FirstAnswer.objects.values()))


@sends("reports/home/chase.html")
def record_a_reminder_as_sent(site):
    new_action(site.owner, site.ended())
    site.twice(site.url("follow-up"), "Sent")
    assert "Whom to chase" not in site.browser.get(site.url("follow-up")).text


def a_month_later(site):
    workshop = site.ended()
    new_action(site.owner, workshop)
    Workshop.objects.filter(pk=workshop.pk).update(ended_at=timezone.now() - timedelta(30))
    return Workshop.objects.get(pk=workshop.pk)


@sends("reports/pulse/preview.html")
def open_a_pulse(site):
    workshop = a_month_later(site)
    site.twice(site.url("pulse", workshop, 30), "Open the pulse")
    assert workshop.pulses.get().status == "open"


@sends("reports/pulse/open.html")
def close_a_pulse(site):
    pulse = collecting.open_pulse(a_month_later(site), 30)
    site.twice(site.url("pulse", pulse.workshop, 30), "Close the pulse")
    assert Pulse.objects.get(pk=pulse.pk).status == "closed"


@sends("reports/pulse/answer.html")
def answer_a_pulse(site):
    pulse = collecting.open_pulse(a_month_later(site), 30)
    site.twice(f"/pulse/{pulse.key}/", "Send my answers", site.browser_of(), q1="1")
    assert Pulse.objects.get(pk=pulse.pk).online_forms == 1


@sends("programmes/changes/form.html")
def set_a_change_for_every_site(site):
    programme = programme_at(site.organisation, "Coast")
    typed = {"title": "Fix the gate", f"name-{programme.sites.get().pk}": "Guard"}
    site.twice(site.url("new-programme-change", programme), "Give it to every site", **typed)
    assert programme.actions.count() == 1


@sends("reports/clauses.html")
def revise_a_clause(site):
    body = {
        "title": "Spring",
        "game": "conduct",
        "decks": [site.owner.api.post("decks/", deck(clauses.CARDS[0]), 201)["id"]],
    }
    workshop = clauses.on_paper(site.owner, "workshops/", 5, body, gift=[4, 1, 0, 0])
    site.twice(site.url("report-clauses", workshop), "Revise this clause")
    assert Action.objects.filter(workshop=workshop).count() == 1
