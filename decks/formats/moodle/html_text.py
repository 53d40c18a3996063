"""The words in a piece of HTML, as Moodle's editor writes it."""

import re
from html import unescape

from decks.formats.moodle import multilang
from decks.formats.raised_text import POSITIONS, positioned

# Not html.parser, which takes quadratic time over unclosed tags in some supported versions of Python.
TAG = re.compile(r"<(/?)([a-z][a-z0-9:]{0,20})(?:[\s/][^<>]*)?>|<!--[^<>]*>", re.IGNORECASE)
ENTITY = re.compile(r"&#?\w{1,30};")
MEDIA = re.compile(r"<(?:img|audio|video|object|iframe)\b", re.IGNORECASE)
BREAKS = {"p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre"}
UNSEEN = {"script", "style"}
KNOWN_TAG = re.compile(
    rf"</?(?:{'|'.join(BREAKS)}|a|b|i|u|em|strong|span|font|su[bp]|img|[uo]l|table|code)(?: [^<>=]*=[^<>]*)? ?/?>", re.I
)
MULTILANG = re.compile(r"""(?=.*\bclass=["']?multilang).*\blang=["']?([\w-]+)""")


def html_to_text(html: str) -> str:
    return multilang.in_language(in_all_languages(html))


def in_all_languages(html: str) -> str:
    source = " ".join(html.split())
    pieces, start, inside = [], 0, ""
    span_ends: list[str] = []
    for tag in TAG.finditer(source):
        words, name = ENTITY.sub(_character, source[start : tag.start()]), (tag[2] or "").lower()
        if inside not in UNSEEN:
            pieces.append(positioned(words, inside))
        pieces.append("\n" if name in BREAKS else " " if name in {"td", "th"} else "")
        if name == "span" and not tag[1]:
            language = MULTILANG.match(tag[0][:200])
            pieces.append(multilang.opening(language[1]) if language else "")
            span_ends.append(multilang.END if language else "")
        elif name == "span" and span_ends:
            pieces.append(span_ends.pop())
        if name in UNSEEN or name in POSITIONS:
            inside = "" if tag[1] else name
        start = tag.end()
    pieces.append(ENTITY.sub(_character, source[start:]))
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(line for line in lines if line)


def is_html(text: str) -> bool:
    """For a text that does not say so. “x<y and y>z” is not."""
    return bool(KNOWN_TAG.search(text) or ENTITY.search(text))


def has_media(html: str) -> bool:
    return MEDIA.search(html) is not None


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0])
