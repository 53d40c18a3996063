from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt  # as every view of the API is
def schema(request: HttpRequest) -> HttpResponseBase:
    """The library copies any `version` into a header, and loads and keeps a catalogue for any `lang`."""
    from drf_spectacular.views import SpectacularJSONAPIView  # it loads YAML and the generator

    query = request.GET.copy()
    query.pop("version", None)
    if query.get("lang") not in dict(settings.LANGUAGES):
        query.pop("lang", None)
    request.GET = query  # type: ignore[assignment]
    return SpectacularJSONAPIView.as_view()(request)
