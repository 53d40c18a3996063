from django.test import Client

from installation.demo import history
from reports.report import report_of
from sessions.models import Programme, Table, Workshop
from sessions.play import storage


def test_the_demo_is_a_marked_year_that_replays_and_whose_every_report_opens(db):
    browser = Client()
    browser.force_login(history.create())
    workshops = list(Workshop.objects.all())
    assert {report_of(workshop)["people"] for workshop in workshops} >= {4, 6, 23}
    assert {workshop.status for workshop in workshops} == {"follow_up", "complete"}
    assert (workshops[0].ended_at - workshops[-1].ended_at).days > 270
    latest = report_of(workshops[0])
    assert (latest["voters"], latest["evaluations"]["forms"]) == (23, 5)
    assert sum(item["dots"] for item in latest["notes"] + latest["conclusions"]) == 69
    assert "finding:contacts" in {action["origin"] for action in latest["actions"]}
    for table in Table.objects.all():
        assert table.workshop.rules.replay(storage.events_of(table)) == storage.state_of(table)
    for page in ["follow-up/", *(f"workshops/{workshop.pk}/report/" for workshop in workshops)]:
        assert "made up" in browser.get(f"/o/demo/{page}").text
    this_run = Programme.objects.get(previous__isnull=False)
    assert this_run.sites.count() == 5
    brief = browser.get(f"/o/demo/programmes/{this_run.pk}/").text
    for part in ("50 of 80 staff, 6 of 9 changes verified", "Delta has not played yet.", "The run before", "made up"):
        assert part in brief
