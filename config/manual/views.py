from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.manual import pages


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/contents.html", {"pages": pages.contents()})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages.names():
        raise Http404
    return render(request, "manual/page.html", {"page": pages.page_named(name)})
