"""Names and staff numbers as people type them, and the forms in which they are compared."""

import re
import unicodedata
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.directory.lookup import same_name
from sessions.people.player_names import UNSEEN

LONGEST_NAME = 100
LONGEST_NUMBER = 40
NOT_SHOWN = re.compile(rf"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\ufeff{''.join(UNSEEN)}]")
ACCENTS = re.compile(r"[\u0300-\u036f\u0640\u064b-\u065f]")  # with Arabic's vowel marks and its stretching line
PUNCTUATION = re.compile(r"[-.,،'’]")
# Taken for a number, one of these would make one person of all who typed it.
NO_NUMBER = {"", "na", "no", "none", "nil", "null", "unknown", "aucun", "néant", "ninguno", "sn", "لا", "لايوجد"}


@dataclass(frozen=True)
class Named:
    name: str
    staff_id: str = ""

    @property
    def key(self) -> str:
        return key_of(self.name, self.staff_id)


def tidy(typed: str) -> str:
    return " ".join(NOT_SHOWN.sub("", " ".join(unicodedata.normalize("NFC", typed).split())).split())


def clean_name(typed: str) -> str:
    name = tidy(typed)
    if not any(map(str.isalpha, name)):
        raise ValidationError(_("A name needs at least one letter."))
    if len(name) > LONGEST_NAME:
        lengths = {"most": LONGEST_NAME, "given": len(name)}
        raise ValidationError(_("A name can have %(most)d characters, and this has %(given)d.") % lengths)
    return name


def clean_number(typed: str) -> str:
    number = tidy(typed)
    if len(number) > LONGEST_NUMBER:
        lengths = {"most": LONGEST_NUMBER, "given": len(number)}
        raise ValidationError(_("A staff number can have %(most)d characters, and this has %(given)d.") % lengths)
    return "" if "".join(filter(str.isalnum, number.casefold())) in NO_NUMBER else number


def key_of(name: str, staff_id: str) -> str:
    """The staff number or, with none, the name. Case, spacing and the script of the digits make no difference."""
    if staff_id:
        return "#" + "".join(str(unicodedata.decimal(sign, sign)) for sign in _plain(staff_id) if sign != " ")
    return "=" + _plain(name)


def bare_number(staff_id: str) -> str:
    """Without punctuation, and without the leading zeros that a spreadsheet drops."""
    return "".join(filter(str.isalnum, key_of("", staff_id))).lstrip("0")


def sort_name(name: str) -> str:
    """Émile stands among the Es, whatever the database's own order is."""
    return same_name(ACCENTS.sub("", unicodedata.normalize("NFKD", name)))


def likeness(name: str) -> str:
    """The same for “Tomás Núñez” and “NUNEZ, Tomas”."""
    return " ".join(sorted(PUNCTUATION.sub(" ", sort_name(name)).split()))


def _plain(text: str) -> str:
    return same_name(unicodedata.normalize("NFKC", text))
