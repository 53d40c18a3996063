from django.urls import path

from reports import pages
from reports.views import (
    action_lists,
    actions,
    exports,
    home,
    leading,
    leaving,
    notes,
    own_pace,
    paper,
    pulse,
    report,
    screens,
)

WORKSHOP = "o/<slug:organisation>/workshops/<uuid:workshop_id>/"
ACTION = "o/<slug:organisation>/actions/<uuid:action_id>/"

workshop_routes = [
    path(f"{WORKSHOP}report/", report.report, name="report"),
    *(path(f"{WORKSHOP}report/{name}/", report.page, {"name": name}, name=f"report-{name}") for name in pages.NAMES),
    path(f"{WORKSHOP}report/cards/pictures/<picture>", report.picture, name="report-picture"),
    path(f"{WORKSHOP}contacts/", report.match_contacts, name="match-contacts"),
    path(f"{WORKSHOP}notes/", notes.review, name="notes"),
    path(f"{WORKSHOP}paper/record/", paper.record, name="paper-record"),
    path(f"{WORKSHOP}debrief/", leading.lead, name="debrief"),
    path("play/debrief/", screens.phone, name="debrief-phone"),
    path("projector/<slug:key>/debrief/", screens.screen, name="debrief-screen"),
    path("play/debrief/pictures/<picture>", screens.picture_on_phone, name="debrief-phone-picture"),
    path("projector/<slug:key>/debrief/pictures/<picture>", screens.picture_on_screen, name="debrief-screen-picture"),
]
action_routes = [
    path(f"{WORKSHOP}actions/new/", actions.new, name="new-action"),
    path(f"{WORKSHOP}actions/revise/", actions.revise_clause, name="revise-clause"),
    path(f"{WORKSHOP}actions/sheet/", action_lists.sheet, name="action-sheet"),
    path(f"{WORKSHOP}actions/earlier/", action_lists.left_from_before, name="open-actions"),
    path(f"{WORKSHOP}close/", action_lists.close, name="close-workshop"),
    path(ACTION, actions.detail, name="action"),
    path(f"{ACTION}files/<int:entry_id>/", actions.evidence, name="action-file"),
    path("action/<str:token>/", actions.for_owner, name="action-link"),
    path("action/<str:token>/files/<int:entry_id>/", actions.evidence_for_owner, name="action-link-file"),
    path("agreed/<slug:key>/", action_lists.agreed, name="agreed"),
    path("j/<code>/results/", own_pace.results, name="own-pace-results"),
    path("play/agreed/", action_lists.agreed_for_phone, name="agreed-phone"),
]
home_routes = [
    path("o/<slug:organisation>/follow-up/", home.follow_up, name="follow-up"),
    path("o/<slug:organisation>/follow-up/trends/", home.trends, name="trends"),
    path("o/<slug:organisation>/follow-up/chased/", home.chased, name="chased"),
    path("o/<slug:organisation>/follow-up/actions.csv", exports.export_actions, name="export-actions"),
    path("o/<slug:organisation>/members/<uuid:member_id>/remove/", leaving.remove_member, name="remove-member"),
]
pulse_routes = [
    path(f"{WORKSHOP}pulse/<int:day>/", pulse.run, name="pulse"),
    path(f"{WORKSHOP}pulse/<int:day>/sheet/", pulse.sheet, name="pulse-sheet"),
    path("pulse/<slug:key>/", pulse.answer, name="pulse-link"),
    path("pulse/<slug:key>/pictures/<picture>", pulse.picture, name="pulse-picture"),
]
export_routes = [path(f"{WORKSHOP}report.<slug:extension>", exports.export_report, name="export-report")]

urlpatterns = [*workshop_routes, *action_routes, *home_routes, *pulse_routes, *export_routes]
