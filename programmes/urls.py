from django.urls import path

from programmes.views import changes, report

PROGRAMMES = "o/<slug:organisation>/programmes/"
PROGRAMME = f"{PROGRAMMES}<uuid:programme_id>/"

report_routes = [
    path(PROGRAMME, report.brief, name="programme"),
    path(f"{PROGRAMME}standard/", report.standard, name="programme-standard"),
    path(f"{PROGRAMME}cards/", report.cards, name="programme-cards"),
    path(f"{PROGRAMME}cards/<int:card_number>/", report.card, name="programme-card"),
    path(f"{PROGRAMME}contacts/", report.contacts, name="programme-contacts"),
    path(f"{PROGRAMME}method/", report.method, name="programme-method"),
    path(f"{PROGRAMME}report.<slug:extension>", report.export, name="export-programme"),
]
change_routes = [
    path(f"{PROGRAMME}changes/", changes.overview, name="programme-changes"),
    path(f"{PROGRAMME}changes/new/", changes.new, name="new-programme-change"),
    path(f"{PROGRAMME}changes/<uuid:common_id>/", changes.edit, name="programme-change"),
]

urlpatterns = [*report_routes, *change_routes]
