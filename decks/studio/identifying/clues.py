"""What in one text may identify a person, and what could stand in its place."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from decks.studio.identifying import words
from decks.studio.identifying.names import Names, Span, names_in, opens_a_sentence
from decks.studio.identifying.patterns import shapes_in

LABELS = {
    "known_name": _("A colleague’s name"),
    "name": _("Perhaps a name"),
    "phone": _("A phone number"),
    "email": _("An email address"),
    "address": _("An address"),
    "plate": _("Perhaps a number plate"),
    "date": _("An exact date"),
    "incident": _("An incident’s own words"),
}
# In the order of LABELS. They go into a card, so they follow its language, and not the interface's.
REPLACEMENTS = {
    "en": ("a colleague", "someone", "[phone number]", "[email]", "[address]", "[number plate]", "one day"),
    "fr": ("un collègue", "quelqu’un", "[téléphone]", "[e-mail]", "[adresse]", "[plaque]", "un jour"),
    "es": ("un colega", "alguien", "[teléfono]", "[correo]", "[dirección]", "[matrícula]", "un día"),
    "ar": ("زميل", "شخص ما", "[رقم هاتف]", "[بريد إلكتروني]", "[عنوان]", "[رقم لوحة]", "ذات يوم"),
}
IN_ANY_LANGUAGE = "[…]"


@dataclass(frozen=True)
class Clue:
    kind: str
    words: str
    replacement: str
    start: int

    @property
    def label(self) -> str:
        return str(LABELS[self.kind])


def clues_in(text: str, names: Names, language: str = "en", copied: Iterable[Span] = ()) -> list[Clue]:
    """In the order of the text. `language` is what the text is said to be in: its own words may overrule that.

    What is `copied` from an incident is one clue, with whatever names it has.
    """
    found = [("incident", start, end, "") for start, end in copied]
    found += [(kind, start, end, "") for kind, start, end in shapes_in(text)]
    found += [("known_name" if at.is_known else "name", at.start, at.end, at.prefix) for at in names_in(text, names)]
    if not found:
        return []
    replacements = dict(zip(LABELS, REPLACEMENTS.get(_language_of(text, language), ()), strict=False))
    clues, taken = [], set[int]()
    for kind, start, end, prefix in found:
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            clues.append(Clue(kind, text[start:end], prefix + replacements.get(kind, IN_ANY_LANGUAGE), start))
    return sorted(clues, key=lambda clue: clue.start)


def replaced(text: str, clues: list[Clue]) -> str:
    """`clues` are some of this text's, in its order."""
    for clue in reversed(clues):
        new = clue.replacement
        new = new[0].upper() + new[1:] if opens_a_sentence(text, clue.start) else new
        text = text[: clue.start] + new + text[clue.start + len(clue.words) :]
    return text


def _language_of(text: str, said: str) -> str:
    """A deck counts as English until someone says otherwise, so only “English” is doubted."""
    said = said.partition("-")[0]
    if said != "en":
        return said
    if 2 * len(words.ARABIC_LETTER.findall(text)) > sum(map(str.isalpha, text)):
        return "ar"
    used = [words.bare(word) for word in words.WORD.findall(text)]
    return max(words.BY_LANGUAGE, key=lambda code: sum(word in words.BY_LANGUAGE[code] for word in used))
