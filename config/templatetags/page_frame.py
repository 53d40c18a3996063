"""What the base templates need to say where the reader is."""

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from config.manual import help_links, pages

register = template.Library()

# The parts of the navigation, by the words that follow the organisation in the addresses of their pages.
SECTIONS = {
    "workshops": {"workshops", "tables", "players", "laptop"},
    "programmes": {"programmes"},
    "follow-up": {"follow-up", "actions"},
    "register": {"register"},
    "decks": {"decks", "cards", "policies", "clauses", "inbox"},
    "directory": {"directory"},
    "organisation": {"organisation", "invitations", "logo", "audit-log", "data", "members", "sites"},
    "account": {"account"},
}


@register.simple_block_tag
def capture(content: str) -> str:
    """A block can stand in one place only, and a page's heading is also its title."""
    return content


@register.simple_tag
def section_link(request: HttpRequest, slug: str, section: str, label: str) -> str:
    url = reverse(section, args=[slug])
    word = request.path.removeprefix(reverse("workshops", args=[slug])).partition("/")[0]
    current = "page" if request.path == url else "true" if word in SECTIONS[section] else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
def help_address(route: str) -> str:
    place = help_links.place_for(route)
    return pages.address_of(place) if place else reverse("manual")
