"""Renders a template once for all the screens that give it the same values, in the same language."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.template import Context, Template
from django.utils.safestring import SafeString, mark_safe

Values = dict[str, Any]
Given = tuple[Values, Values]
Render = tuple[Given, SafeString]
Kept = dict[tuple[Template, str], list[Render]]  # lists, since values cannot be hashed


class RenderCache:
    """Keeps the HTML of a table's last two scenes.

    All that a template is given is compared, whether it was read or not. So no tag can show one seat another's secret.
    """

    def __init__(self) -> None:
        self._current: Kept = {}
        self._earlier: Kept = {}

    def next_scene(self) -> None:
        self._earlier, self._current = self._current, {}

    def html(self, template: Template, language: str, everywhere: Values, own: Values) -> SafeString:
        """`everywhere` also goes to the template's shared parts. Its `own` values do not."""
        key, values = (template, language), (own, everywhere)
        current = self._current.setdefault(key, [])
        if (html := _made_from(values, current)) is not None:
            return html
        if (html := _made_from(values, self._earlier.get(key, []))) is None:
            context = RegionContext(everywhere | own, lambda part, given: self.html(part, language, everywhere, given))
            html = context.html_of(template)
        current.append((values, html))
        return html


class RegionContext(Context):
    """The cache holds every seat's HTML, so the way to it is an attribute, and no variable that a template can read."""

    def __init__(self, values: Values, render_shared: Callable[[Template, Values], SafeString]) -> None:
        """The template's own variables go into `values`. A `push` would leave a cycle, whose collection stops moves."""
        super().__init__(values, use_l10n=False, use_tz=False)
        self.render_shared = render_shared

    def html_of(self, template: Template) -> SafeString:
        return mark_safe(template.render(self).strip())


def _made_from(values: Given, renders: list[Render]) -> SafeString | None:
    for given, html in renders:
        if given == values:
            return html
    return None


@dataclass(frozen=True)
class CardPart:
    template: Template
    language: str
    text: str  # only to find the few renders that are worth comparing
    values: Values = field(hash=False)


@lru_cache(maxsize=256)
def card_part_html(part: CardPart) -> SafeString:
    """A room's tables draw the same cards, so what shows only a card is kept for the whole process."""
    return mark_safe(part.template.render(Context(part.values, use_l10n=False, use_tz=False)).strip())
