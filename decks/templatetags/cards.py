from collections.abc import Mapping
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from decks.cards import languages, wording
from decks.cards.outdating import texts_of, translated_texts
from decks.cards.schema import WEB_ADDRESS, CardJSON
from decks.cards.talking_points import talking_points
from decks.printing.passages import opens_against_its_direction, phone_numbers_in_order
from decks.studio.card_forms import form_label
from decks.studio.editing import Part
from games.conduct.cards import WHOM

LONGEST_SHOWN_CLAUSE = 500
RIGHT_TO_LEFT_MARK = "\u200f"

register = template.Library()
register.filter(wording.plain)
register.filter(wording.theme)
register.filter(wording.listed)
register.filter(talking_points)
register.filter(phone_numbers_in_order)


@register.filter
def whom(text: str, card: Mapping[str, Any] | None = None) -> SafeString:
    """Escapes a card's text, and highlights "whom it may concern" or the contact that stands in its place."""
    card = card or {}
    language = language_in(text, card) or get_language()
    text = phone_numbers_in_order(text)
    if languages.is_right_to_left(language) and opens_against_its_direction(text):
        text = RIGHT_TO_LEFT_MARK + text  # a browser takes a text's direction from its first letter
    if WHOM not in text:
        return escape(text)
    with override(languages.interface_language([language]) or get_language()):
        contact = card.get("right_contact") or card.get("contact") or _("whom it may concern")
    highlight = format_html("<mark><bdi>{}</bdi></mark>", contact)
    return mark_safe(highlight.join(escape(part) for part in text.split(WHOM)))


@register.filter
def with_right_contact(card: Mapping[str, Any]) -> dict[str, Any]:
    """After its reveal, a card must not send people to a contact that was named by mistake.

    `contact` stays what the player said, since the guidance compares the two.
    """
    return {**card, "right_contact": card.get("contact_role")}


@register.filter
def language_in(text: str, card: Mapping[str, Any]) -> str | None:
    """That of one of the card's texts, or None if it is the page's."""
    return languages.language_of(text) or (card or {}).get("language")


@register.filter
def text_attributes(language: str | None) -> SafeString:
    """A card's text may be in another language than the page."""
    return mark_safe(f'dir="auto" lang="{escape(language)}"' if language else 'dir="auto"')


@register.filter
def revision(card: CardJSON) -> str:
    """A page sends this back to accept the words that it showed."""
    return Part().revision(card)


@register.filter
def beside(card: CardJSON, language: str) -> list[tuple[str, str, str]]:
    """Each text's label, its original and its translation."""
    translated = translated_texts(card, language)
    return [(form_label(card, name), text, translated.get(name, "")) for name, text in texts_of(card).items()]


@register.filter
def direction(language: str) -> str:
    return "rtl" if languages.is_right_to_left(language) else "ltr"


@register.filter
def is_web_address(text: str | None) -> bool:
    """A draft may hold anything, and only these are safe as links."""
    return bool(WEB_ADDRESS.match(text or ""))


@register.filter
def opening_words(clause: str) -> str:
    """A long clause must leave room for the card, above all on a projector."""
    if len(clause) <= LONGEST_SHOWN_CLAUSE:
        return clause
    return clause[: LONGEST_SHOWN_CLAUSE - 100].rsplit(maxsplit=1)[0] + " …"


@register.filter
def with_address_apart(source: str) -> str:
    """Marks the web address that follows a source's name, which a projector has no room for."""
    name, comma, address = source.rpartition(", ")
    if not name or not is_web_address(address):
        return source
    return format_html('{}<span class="source-address">{}{}</span>', name, comma, address)


@register.simple_tag(takes_context=True)
def picture_url(context: template.Context, name: str) -> str:
    """Below the page's own address, where a view serves the pictures of just the cards that this page shows.

    Pages that share such a view name its place in `pictures_at`. A file that must work offline has `picture_urls`.
    """
    if "picture_urls" in context:
        return str(context["picture_urls"].get(name, ""))
    if (member := context.get("member")) and member.is_game_master:
        return reverse("card-picture", args=[member.organisation.slug, name])
    return f"{context.get('pictures_at', '')}pictures/{name}"
