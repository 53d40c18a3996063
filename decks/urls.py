from django.urls import URLPattern, URLResolver, include, path

from decks.views import decks, files, first_run, imports, inbox, incidents, library, printing, studio, warnings

of_organisation: list[URLPattern | URLResolver] = [
    path("decks/", decks.deck_list, name="decks"),
    path("decks/new/", decks.deck_details, name="new-deck"),
    path("decks/<uuid:deck_id>/", decks.deck_page, name="deck"),
    path("decks/<uuid:deck_id>/details/", decks.deck_details, name="deck-details"),
    path("decks/<uuid:deck_id>/copy/", decks.copy_deck, name="copy-deck"),
    path("decks/<uuid:deck_id>/archive/", decks.archive_deck, name="archive-deck"),
    path("decks/<uuid:deck_id>/settle/", warnings.settle_in_deck, name="settle-in-deck"),
    path("decks/<uuid:deck_id>/publish/", decks.publish_deck, name="publish-deck"),
    path("decks/<uuid:deck_id>/versions/<int:number>/", decks.deck_version, name="deck-version"),
    path("decks/<uuid:deck_id>/print/", printing.print_deck, name="print-deck"),
    path("decks/<uuid:deck_id>/add/<slug:card_type>/", studio.new_card, name="new-card"),
    path("decks/import/", imports.import_deck, name="import-deck"),
    path("decks/incidents/", incidents.import_incidents, name="import-incidents"),
    path("decks/<uuid:deck_id>/incidents/", incidents.incident_list, name="incidents"),
    path("decks/<uuid:deck_id>/incidents/<uuid:incident_id>/", incidents.incident_page, name="incident"),
    path("decks/<uuid:deck_id>/imports/<uuid:import_id>/", imports.past_import, name="past-import"),
    path("decks/<uuid:deck_id>/export.<slug:extension>", files.export_deck, name="export-deck"),
    path("decks/templates/<slug:kind>.<slug:extension>", files.deck_template, name="deck-template"),
    path("cards/", library.search_cards, name="search-cards"),
    path("cards/roles/", library.map_roles, name="map-roles"),
    path("cards/<uuid:card_id>/", studio.edit_card, name="card"),
    path("cards/<uuid:card_id>/arrange/", studio.arrange_card, name="arrange-card"),
    path("cards/<uuid:card_id>/settle/", warnings.settle_in_card, name="settle-in-card"),
    path("cards/<uuid:card_id>/picture/", studio.change_picture, name="change-picture"),
    path("cards/pictures/<picture>", files.picture, name="card-picture"),
    path("cards/<uuid:deleted_id>/restore/", studio.restore_card, name="restore-card"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<uuid:suggestion_id>/", inbox.settle_suggestion, name="settle-suggestion"),
]

urlpatterns = [
    path("first-run/<secret>/", first_run.first_run, name="first-run"),
    path("suggest/<slug:key>/", inbox.suggest, name="suggest"),
    path("o/<slug:organisation>/", include(of_organisation)),
]
