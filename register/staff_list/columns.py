"""Which row of a list is its header, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from decks.formats.reading import Unreadable
from decks.formats.sheets.headers import Row
from decks.formats.sheets.vocabulary import squash

SEARCHED_ROWS = 30
ASIDE = re.compile(r"[/(\[|\n]|\s[-–—]\s")  # a second language, or an instruction
# In English, French, Spanish, Arabic, German and Danish. Where a list has two of a kind, the earlier word wins.
WORDS = {
    "name": "full name, staff name, employee name, student name, participant name, name and surname, nom complet, "
    "nom et prénom, nom et prénoms, nom prénom, prénom et nom, nombre completo, nombre y apellidos, nombre y apellido, "
    "nombres y apellidos, apellidos y nombre, الاسم الكامل, اسم الموظف, name, names, nom, nombre, الاسم, navn, "
    "display name, staff member, employee, participant, student, person, employé, empleado, الموظف, Mitarbeiter",
    "first": "first name, first names, given name, given names, forename, prénom, prénoms, nombres, الاسم الأول, "
    "Vorname, fornavn",
    "middle": "middle name, middle names, father's name, postnom, اسم الأب",
    "last": "last name, surname, family name, nom de famille, apellidos, apellido, اسم العائلة, الكنية, Nachname, "
    "Familienname, efternavn",
    "number": "staff number, staff no, staff nr, staff num, staff id, staff code, employee number, employee no, "
    "employee id, employee code, emp id, emp no, personnel number, personnel no, payroll number, payroll no, "
    "student number, student no, student id, id number, id no, index number, badge number, matricule, "
    "numéro de matricule, numéro de personnel, numéro d'employé, número de empleado, nº de empleado, "
    "número de personal, id de empleado, matrícula, legajo, الرقم الوظيفي, رقم الموظف, Personalnummer, Personalnr, "
    "medarbejdernummer, id, identifiant, code, código, number, numéro, número, الرقم, Nummer",
    "site": "site, duty station, office, field office, country office, location, work location, base, branch, "
    "seminar group, group, bureau, lieu d'affectation, lieu, sede, oficina, sitio, ubicación, الموقع, المكتب, "
    "مكان العمل, مقر العمل, الفرع, Standort, kontor, sted",
}
RANKED = {squash(word): (rank, kind) for kind, words in WORDS.items() for rank, word in enumerate(words.split(","))} | {
    "staff#": (0, "number"),
    "employee#": (0, "number"),
}


@dataclass(frozen=True)
class Columns:
    """By their places. A name may be spread over several."""

    name: list[int]
    number: int | None = None
    site: int | None = None
    header: Row | None = None

    def unread(self) -> list[str]:
        used = {*self.name, self.number, self.site}
        return [cell for place, cell in enumerate(self.header[1] if self.header else []) if cell and place not in used]


def headers_in(rows: Sequence[Row]) -> int:
    return max((len(_places(cells)) for _number, cells in rows), default=0)


def of(rows: Sequence[Row]) -> Columns:
    header = max(rows[:SEARCHED_ROWS], key=lambda row: len(_places(row[1])))
    if not (places := _places(header[1])):
        return _by_place(rows)
    if "name" in places and ("first" in places) == ("last" in places):
        parts = ["name"]
    else:  # beside “Prénom”, “Nom” is the last name; beside “Apellidos”, “Nombre” is the first
        parts = ["first" if "first" in places else "name", "middle", "last" if "last" in places else "name"]
    name = list(dict.fromkeys(places[part] for part in parts if part in places))
    return Columns(name, places.get("number"), places.get("site"), header)


def _places(cells: list[str]) -> dict[str, int]:
    """Empty, unless one of the cells heads names."""
    found = sorted((meaning, place) for place, cell in enumerate(cells) if (meaning := _meaning(cell)))
    places = {kind: place for (_rank, kind), place in reversed(found)}
    return places if places.keys() & {"name", "first", "last"} else {}


def _meaning(header: str) -> tuple[int, str] | None:
    words = (squash(part) + "#" * part.rstrip().endswith("#") for part in ASIDE.split(header[:100]))
    return next((RANKED[word] for word in words if word in RANKED), None)


def _by_place(rows: Sequence[Row]) -> Columns:
    """With no header: the name, the staff number and the site. The number may come first, or be left out."""
    filled = sorted({place for _number, cells in rows for place, cell in enumerate(cells) if cell})
    if len(filled) > 3:
        raise Unreadable(_("Nothing says which column holds the names. Add a first row: Name, Staff number, Site."))

    def holds_numbers(place: int) -> bool:
        cells = [cells[place] for _number, cells in rows if cells[place:] and cells[place]]
        return 2 * sum(any(map(str.isdecimal, cell)) for cell in cells) >= len(cells)

    number = next(filter(holds_numbers, filled[:2]), None) if filled[1:] else None
    name, *others = (place for place in filled if place != number)
    if others[1:]:
        raise Unreadable(_("Nothing says which column holds the names. Add a first row: Name, Staff number, Site."))
    return Columns([name], number, others[0] if others else None)
