"""Words as they are compared with each other, however they were typed."""

import unicodedata

TATWEEL = "\N{ARABIC TATWEEL}"


def unaccented(text: str) -> str:
    """With no case, accent, vowel mark, hamza or stretching line."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter != TATWEEL)
