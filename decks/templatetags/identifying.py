from collections.abc import Mapping
from typing import Any

from django import template

from decks.studio.identifying import known_names
from decks.studio.identifying.in_cards import Checker, Sighting, should_be_sensitive

register = template.Library()
register.filter(should_be_sensitive)


@register.simple_tag(takes_context=True)
def sightings_in(context: template.Context, texts: Mapping[str, Any]) -> list[Sighting]:
    """The names are read once for a page, and are only those that its member may see. A view may give its own."""
    request, member = context["request"], context["member"]
    if not hasattr(request, "known_names"):
        request.known_names = context.get("known_names") or known_names(member.organisation, member.site_names)
    language = context.get("language") or getattr(context.get("deck"), "language", "en")
    return Checker(request.known_names, language).sightings(texts or {})
