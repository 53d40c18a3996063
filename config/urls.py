from django.urls import URLPattern, URLResolver, include, path, re_path

from config import api_errors
from config.languages import choose_language
from config.manual import views as manual
from config.schema_view import schema
from config.server import error_pages, health

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.sites_api")),
    path("", include("decks.api")),
    path("", include("sessions.api.urls")),
    path("", include("reports.api.report")),
    path("", include("reports.api.actions")),
    path("", include("programmes.api.report")),
    path("", include("programmes.api.set_up")),
    path("", include("register.api")),
    path("schema/", schema, name="api-schema"),
    re_path("", api_errors.no_such_route, name="api-no-such-route"),
]

handler400, handler500 = error_pages.bad_request, error_pages.server_error

urlpatterns = [
    path("healthz", health.health, name="health"),
    path("language/", choose_language, name="set_language"),
    path("manual/", manual.contents, name="manual"),
    path("manual/<slug:name>/", manual.page, name="manual-page"),
    path("api/v1/", include(api)),
    path("", include("accounts.urls")),
    path("", include("decks.urls")),
    path("", include("sessions.urls")),
    path("", include("reports.urls")),
    path("", include("register.urls")),
    path("", include("programmes.urls")),
    path("", include("installation.urls")),
]
