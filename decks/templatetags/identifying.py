from collections.abc import Mapping
from typing import Any

from django import template

from decks.studio.identifying.in_cards import Checker, Sighting, should_be_sensitive

register = template.Library()
register.filter(should_be_sensitive)


@register.simple_tag(takes_context=True)
def sightings_in(context: template.Context, texts: Mapping[str, Any]) -> list[Sighting]:
    """Names and incidents are read once for a page, and only as its member may. A view may give its own checker."""
    request, member = context["request"], context["member"]
    if not hasattr(request, "checker"):
        request.checker = context.get("checker") or Checker.of(member)
    language = context.get("language") or getattr(context.get("deck"), "language", "en")
    checker: Checker = request.checker
    return checker.in_language(language).sightings(texts or {})
