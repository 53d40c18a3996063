from django.urls import path

from programmes.views import changes, exchange, report, set_up, workshops

PROGRAMMES = "o/<slug:organisation>/programmes/"
PROGRAMME = f"{PROGRAMMES}<uuid:programme_id>/"

report_routes = [
    path(PROGRAMME, report.brief, name="programme"),
    path(f"{PROGRAMME}standard/", report.standard, name="programme-standard"),
    path(f"{PROGRAMME}clauses/", report.clauses, name="programme-clauses"),
    path(f"{PROGRAMME}cards/", report.cards, name="programme-cards"),
    path(f"{PROGRAMME}cards/<int:card_number>/", report.card, name="programme-card"),
    path(f"{PROGRAMME}contacts/", report.contacts, name="programme-contacts"),
    path(f"{PROGRAMME}method/", report.method, name="programme-method"),
    path(f"{PROGRAMME}report.<slug:extension>", report.export, name="export-programme"),
]
change_routes = [
    path(f"{PROGRAMME}changes/", changes.overview, name="programme-changes"),
    path(f"{PROGRAMME}changes/new/", changes.new, name="new-programme-change"),
    path(f"{PROGRAMME}changes/revise/", changes.revise_clause, name="revise-programme-clause"),
    path(f"{PROGRAMME}changes/<uuid:common_id>/", changes.edit, name="programme-change"),
]
set_up_routes = [
    path(PROGRAMMES, set_up.programme_list, name="programmes"),
    path(f"{PROGRAMMES}new/", set_up.new_programme, name="new-programme"),
    path(f"{PROGRAMME}settings/", set_up.settings, name="programme-settings"),
    path(f"{PROGRAMME}again/", set_up.run_again, name="run-programme-again"),
    path(f"{PROGRAMME}delete/", set_up.delete, name="delete-programme"),
    path(f"{PROGRAMME}workshops/", workshops.by_site, name="programme-workshops"),
    path(f"{PROGRAMME}workshops/start/", workshops.start, name="start-programme-workshop"),
    path(f"{PROGRAMME}workshops/add/", workshops.add, name="add-programme-workshop"),
    path(f"{PROGRAMME}workshops/take-out/", workshops.take_out, name="take-out-programme-workshop"),
]

exchange_routes = [
    path(f"{PROGRAMME}kit/", exchange.kit, name="make-kit"),
    path("o/<slug:organisation>/send-results/", exchange.send_results, name="send-results"),
    path("o/<slug:organisation>/bring-in/", exchange.bring_in, name="bring-in"),
    path("first-run/<secret>/bring-in/", exchange.first_run, name="first-run-from-kit"),
]

urlpatterns = [*set_up_routes, *report_routes, *change_routes, *exchange_routes]
