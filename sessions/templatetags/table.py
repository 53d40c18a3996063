"""Seats, pieces and codes in templates. The tags read the seats' `names` from the context."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

import segno
from django import template
from django.template import Context, Engine, Template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from decks.cards.wording import listed
from decks.pieces import SHAPES
from sessions.models import NoteKind, Workshop
from sessions.room.notes import FOR_ANYONE
from sessions.room.safeguarding import safeguarding_contact
from sessions.screens.game_parts import game_part
from sessions.screens.render_cache import CardPart, RegionContext, card_part_html

register = template.Library()
register.filter(game_part)


@register.simple_tag(takes_context=True, name="shared")
def include_shared(context: RegionContext, part: str | Template, **values: Any) -> SafeString:
    """Includes a part of a region that is the same for many. It gets these values and the table's, and no others."""
    return context.render_shared(Engine.get_default().get_template(part) if isinstance(part, str) else part, values)


@register.simple_tag(takes_context=True)
def card_part(context: Context, name: str, card: dict[str, Any], **values: Any) -> SafeString:
    """Includes a template that gets the card and these values, and nothing of the table."""
    part = Engine.get_default().get_template(name)
    given = {"card": card, "pictures_at": context.get("pictures_at", ""), **values}
    return card_part_html(CardPart(part, get_language(), card["text"], given))


@register.simple_tag(takes_context=True)
def piece_shape(context: Context, seat: int) -> SafeString:
    name = context["names"][seat]
    initial = next((character for character in name if character.isalnum()), name[0]).upper()
    if context.get("ended"):  # the names are gone
        initial = str(seat + 1)
    return mark_safe(f'<g class="seat-{seat}"><path d="{SHAPES[seat]}"/><text y="10">{escape(initial)}</text></g>')


@register.simple_tag(takes_context=True)
def piece(context: Context, seat: int) -> SafeString:
    return mark_safe(
        f'<svg class="piece" viewBox="-36 -36 72 72" aria-hidden="true">{piece_shape(context, seat)}</svg>'
    )


@register.simple_tag(takes_context=True)
def who(context: Context, seats: int | Iterable[int] | None) -> SafeString:
    """The name of a seat, or a list of several."""
    numbers = [seats] if isinstance(seats, int) else seats or []
    names = context["names"]
    return mark_safe(listed(isolated(short_name(names[seat])) for seat in numbers))


@register.filter
def isolated(name: str) -> SafeString:
    """A name in another script must not reorder the sentence around it."""
    return mark_safe(f"<bdi>{escape(name)}</bdi>")


@register.filter
def listed_names(names: Iterable[str]) -> SafeString:
    return mark_safe(listed(map(isolated, names)))


@register.filter
def short_name(name: str) -> str:
    """Keeps the end too, since that is where two players with one name differ."""
    return name if len(name) <= 18 else f"{name[:13].rstrip()}…{name[-3:]}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


@register.filter
def distance(advance: dict[str, int] | None) -> int:
    """How far the piece really went: negative if it went back."""
    return advance["by"] - advance["unused"] if advance else 0


@register.filter
def of_seat(items: Iterable[dict[str, Any]], seat: int) -> dict[str, Any] | None:
    return next((item for item in items if item["seat"] == seat), None)


@register.filter
def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


@register.filter
def without_scheme(url: str) -> str:
    return url.removeprefix("https://").removeprefix("http://")


@register.simple_tag
@lru_cache(maxsize=64)  # drawing one takes longer than the rest of its page
def qr_code(address: str, route: str, code: str) -> SafeString:
    url = address + reverse(route, args=[code])
    drawing = segno.make(url, micro=False).svg_inline(omitsize=True, dark="#16303a", light="#fff", border=3)
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', url, mark_safe(drawing))


@register.simple_tag
def kinds_of_note() -> tuple[NoteKind, ...]:
    return FOR_ANYONE


@register.simple_tag
def safeguarding_of(workshop: Workshop) -> dict[str, Any] | None:
    return safeguarding_contact(workshop)
