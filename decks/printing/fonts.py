"""The fonts that come with the product, and the machine's own for the scripts that they lack."""

import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import fontpkg_noto_sans
import fontpkg_noto_sans_arabic

if TYPE_CHECKING:
    import typst

BUNDLED = (fontpkg_noto_sans.ROOT, fontpkg_noto_sans_arabic.ROOT)


def for_text(text: str) -> "typst.Fonts":
    return _fonts(system=_needs_the_machines(text))


def options_for(text: str) -> dict[str, Any]:
    """With which another process can make the same `typst.Fonts`."""
    return _options(system=_needs_the_machines(text))


def missing_from(text: str) -> str:
    """Each character of the text that no font has, once."""
    return "".join(sorted(_lacking(_lacking(_drawn(text), system=False), system=True)))


def name_of(character: str) -> str:
    """For a screen that may have no font for it either."""
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def _needs_the_machines(text: str) -> bool:
    """The machine's fonts are left out unless they are needed, so that most decks print the same everywhere."""
    return bool(_lacking(_drawn(text), system=False))


def _drawn(text: str) -> frozenset[str]:
    """Spaces, joiners, direction marks and variation selectors need no glyph."""
    return frozenset(
        character
        for character in set(text)
        if unicodedata.category(character) not in {"Cf", "Zs", "Zl", "Zp"}
        and "VARIATION SELECTOR" not in unicodedata.name(character, "")
    )


@cache
def _fonts(*, system: bool) -> "typst.Fonts":
    import typst  # Windows on ARM starts without it

    return typst.Fonts(**_options(system=system))


def _options(*, system: bool) -> dict[str, Any]:
    return {"include_system_fonts": system, "include_embedded_fonts": False, "font_paths": list(map(str, BUNDLED))}


@lru_cache(maxsize=64)
def _lacking(characters: frozenset[str], *, system: bool) -> frozenset[str]:
    if not characters:
        return characters
    for path, index in _files(system=system):
        characters -= _characters_in(path, index)
        if not characters:
            break
    return characters


def _files(*, system: bool) -> list[tuple[str, int]]:
    """Typst is loaded only to list the machine's, since a server would keep it."""
    if not system:
        return [(str(file), 0) for folder in BUNDLED for file in folder.rglob("*.ttf")]
    # macOS has a font that claims every character, and draws a box for it.
    found = _fonts(system=True).fonts()
    return [(font.path, font.index) for font in found if font.path and "LastResort" not in font.family]


def _characters_in(path: str, index: int) -> set[str]:
    from fontTools.ttLib import TTFont, TTLibError  # only printing needs it

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            font.setGlyphOrder([])  # reading the glyphs' names would take most of the time
            return set(map(chr, font.getBestCmap() or ()))
    except (OSError, TTLibError):  # one damaged font on the machine must not stop the printing
        return set()
