"""A page for each person who took part. Every word is put here; the template only lays it out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.paginator import Paginator
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import logos
from accounts.models import Organisation
from decks.printing import fonts, typesetting
from decks.printing.passages import passage
from register.roll import Person, Signature

TEMPLATE = Path(__file__).parent / "typst" / "certificates.typ"
PER_FILE = 500
MOST_WORKSHOPS = 3
LONGEST_TITLE = 90


def batches(people: Sequence[object]) -> list[Any]:
    """One file for each. Typesetting many thousands of pages at once would take a laptop's memory."""
    return list(Paginator(people, PER_FILE, allow_empty_first_page=False))


def write(organisation: Organisation, people: list[Person]) -> bytes:
    unprintable = set(fonts.missing_from("".join(person.name for person in people)))
    data = {
        "organisation": passage(organisation.name),
        "logo": list(logos.png_of(organisation) or b""),
        "people": [_page(person, unprintable) for person in people],
        "words": {
            "title": _("Certificate of participation"),
            "took_part": _("took part in"),
            "staff_number": _("Staff number"),
            "acknowledged": _("This person acknowledged the organisation's code of conduct."),
            "basis": _("From the register, on %(day)s. It records taking part, and is no assessment.")
            % {"day": date_format(organisation.today())},
            "signature": _("For the organisation"),
            "made_up": _("Made up") if organisation.made_up else None,
        },
    }
    return typesetting.pdf(TEMPLATE, typesetting.as_input(data, get_language()))


def _page(person: Person, unprintable: set[str]) -> dict[str, Any]:
    """A name that no font can print gets a line, to be written by hand."""
    return {
        "name": passage(person.name) if unprintable.isdisjoint(person.name) else None,
        "staff_id": passage(person.staff_id) if person.staff_id else None,
        "acknowledged": person.acknowledged,
        "workshops": [_workshop(signed) for signed in person.signatures[:MOST_WORKSHOPS]],
    }


def _workshop(signed: Signature) -> dict[str, Any]:
    title = Truncator(signed.title).chars(LONGEST_TITLE)
    site = [] if signed.site in title else [signed.site]  # a programme's workshops are named after their sites
    return {"title": passage(title), "facts": [passage(fact) for fact in (*site, date_format(signed.day))]}
