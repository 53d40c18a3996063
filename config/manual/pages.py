"""The manual's Markdown files, as HTML whose links and pictures work on this server."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

# The contents start with these. Any other page follows by its name.
FIRST = (
    "game-master",
    "manager",
    "programmes",
    "kits-and-results",
    "register",
    "rules",
    "policies",
    "writing-cards",
    "assistant",
    "printing",
    "privacy",
)
# A link may lead to these, but the contents do not.
FOR_PROGRAMMERS = ("architecture", "compatibility", "contributing", "faults", "performance")

MARKDOWN = MarkdownIt().enable("table").use(anchors_plugin, max_level=4)


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    sections: dict[str, str]  # headings, by their anchors
    html: SafeString


@cache
def names() -> tuple[str, ...]:
    found = {file.stem for file in settings.MANUAL_DIR.glob("*.md")}
    return (*(name for name in FIRST if name in found), *sorted(found.difference(FIRST)))


def contents() -> list[Page]:
    return [page_named(name) for name in names() if name not in FOR_PROGRAMMERS]


@cache
def page_named(name: str) -> Page:
    tokens = MARKDOWN.parse((settings.MANUAL_DIR / f"{name}.md").read_text(encoding="utf-8"))
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content policy forbids
        if token.type == "table_open":
            token.attrSet("tabindex", 0)  # a wide one scrolls
        if token.children:
            token.children = list(_with_served_links(token.children))
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    [title] = _headings(tokens, "h1").values()
    pictures = f'src="{static("manual/")}'
    return Page(name, title, _headings(tokens, "h2"), mark_safe(html.replace('src="images/', pictures)))


def address_of(place: str) -> str:
    """From a place as the docs write it, such as `manager.md#actions`."""
    file, mark, anchor = place.partition("#")
    return reverse("manual-page", args=[file.removesuffix(".md")]) + mark + anchor


def _headings(tokens: list[Token], tag: str) -> dict[str, str]:
    return {
        str(token.attrs["id"]): "".join(part.content for part in tokens[index + 1].children or [])
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.tag == tag
    }


def _with_served_links(tokens: list[Token]) -> Iterator[Token]:
    """A link to the source code leaves only its words."""
    is_served = True
    for token in tokens:
        if token.type == "link_open":
            target = str(token.attrs["href"])
            is_served = not target.startswith("../")
            if is_served and not urlsplit(target).scheme and not target.startswith("#"):
                token.attrSet("href", address_of(target))
        if is_served or token.type not in ("link_open", "link_close"):
            yield token
