"""Once a card has been played, people read its right contact. A pulse asks it again, so must not say who that is."""

from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from reports.pulse import collecting
from sessions.models import Workshop
from tests.cards import deck, whom_scenario
from tests.programmes.holding import address, new_programme, seated
from tests.reports.debrief.debriefing import Debriefing

NAMED, UNNAMED = "Stay, and call Secret-role", "Stay, and call whom it may concern"


def test_the_debrief_and_the_reports_name_it_but_a_pulse_and_the_api_do_not(game_master):
    programme = new_programme(game_master, {"Coast": 5}, deck(whom_scenario()))
    room = seated(game_master, programme, "Coast", 5)
    drawer, *others = room.devices
    drawer.play("draw")
    for device in room.devices:
        device.play("own_answer", option=1)
    drawer.play("name_contact", contact=None)
    drawer.play("choose", option=1)
    for device in others:
        device.play("bet", option=1, stake=1)
    drawer.play("reveal")
    debrief = Debriefing(game_master, room)
    debrief.lead(action="start")
    assert NAMED in strip_tags(debrief.screen)

    room.end()
    Workshop.objects.update(ended_at=timezone.now() - timedelta(days=30))
    pulse = collecting.open_pulse(Workshop.objects.get(), 30)
    asked = Client().get(reverse("pulse-link", args=[pulse.key])).text
    assert (UNNAMED in asked, "Secret-role" in asked) == (True, False)

    for _person in range(5):
        collecting.answer(pulse, [2])
    collecting.close(pulse)
    report = debrief.report_url
    for page in (f"{report}cards/", f"{report}pulses/", address(game_master, programme, "cards/0/")):
        said = strip_tags(game_master.pages.get(page).text)
        assert (NAMED in said, UNNAMED in said) == (True, False), page
    for_programs = game_master.api.get(f"{room.path}report/")
    assert for_programs["cards"][0]["options"][1] == "Stay, and call {whom}"
    assert for_programs["pulses"][0]["cards"][0]["options"][1] == UNNAMED
    assert NAMED not in str(for_programs)
