"""Rows of cells as people, with what is wrong in each row."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import StringIO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.directory import site_records
from accounts.directory.lookup import same_name
from decks.formats.reading import Unreadable, excerpt
from decks.formats.sheets.headers import Row
from register import names
from register.staff_list import columns
from register.staff_list.columns import Columns

MOST_SITES = 500
ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
WHOLE_WITH_A_POINT = re.compile(r"\A(\d+)[.,]0\Z")  # as programs write a column of numbers that has gaps
GROUPING = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)")  # the spaces that a spreadsheet puts between thousands
TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|count|المجموع|الإجمالي)\b[\W\d]*", re.IGNORECASE)


@dataclass(frozen=True)
class Listed:
    row: int
    who: names.Named
    site: str


@dataclass
class PeopleList:
    columns: Columns
    people: list[Listed] = field(default_factory=list)  # each once
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # of the rows and cells that are left out

    @property
    def sites(self) -> list[str]:
        """Each once, as it was first spelt."""
        spellings: dict[str, str] = {}
        for each in self.people:
            spellings.setdefault(same_name(each.site), each.site)
        return list(filter(None, spellings.values()))

    def leave_out(self, row: int, cells: list[str]) -> None:
        self.notes.append(_("Row %(row)d: “%(cells)s” is left out.") % {"row": row, "cells": excerpt(" ".join(cells))})

    def as_text(self) -> str:
        """Only the columns that were read. It reads back as the same people."""
        text = StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        has_sites = self.columns.site is not None
        writer.writerow([_("Name"), _("Staff number"), _("Site")][: 2 + has_sites])
        writer.writerows([each.who.name, each.who.staff_id, each.site][: 2 + has_sites] for each in self.people)
        return text.getvalue()


def read(rows: Sequence[Row]) -> PeopleList:
    tidy = [(number, [names.tidy(GROUPING.sub("", cell)) for cell in cells]) for number, cells in rows]
    if not (filled := [row for row in tidy if any(row[1])]):
        raise Unreadable(_("There are no names in this list."))
    found = PeopleList(columns.of(filled))
    header_row, header = found.columns.header or (0, [])
    unheaded = [place for place, title in enumerate(header) if not title]  # each is named once, by its first cell
    seen: dict[str, Listed] = {}
    for number, cells in filled:
        if cells == header:
            continue
        if number < header_row or TOTAL.fullmatch(next(filter(None, cells))):
            found.leave_out(number, cells)
            continue
        if places := [place for place in unheaded if any(cells[place : place + 1])]:
            found.leave_out(number, [cells[place] for place in places])
            unheaded = [place for place in unheaded if place not in places]
        try:
            listed = _person(number, cells, found.columns)
            _require_no_clash(seen.setdefault(listed.who.key, listed), listed)
        except ValidationError as error:
            found.errors.append(_("Row %(row)d: %(problem)s") % {"row": number, "problem": error.message})
    found.people = list(seen.values())
    if not found.people and not found.errors:
        raise Unreadable(_("There are no names in this list."))
    if len(found.sites) > MOST_SITES:
        sentence = _("This list has more than %(most)d sites. Check which column has the heading Site.")
        raise Unreadable(sentence % {"most": MOST_SITES})
    return found


def _person(number: int, cells: list[str], places: Columns) -> Listed:
    def cell(place: int | None) -> str:
        return cells[place] if place is not None and place < len(cells) else ""

    staff_id, site = names.clean_number(WHOLE_WITH_A_POINT.sub(r"\1", cell(places.number))), cell(places.site)
    if places.header:
        has_spilt = any(cells[len(places.header[1]) :])
    else:
        has_spilt = bool(staff_id) and not any(map(str.isdecimal, staff_id))
    if has_spilt:
        raise ValidationError(_("A comma seems to split a cell in two. Remove it, or put the cell in quotation marks."))
    if ROUNDED.fullmatch(staff_id):
        sentence = _("A spreadsheet has rounded the staff number to %(number)s. Format that column as text.")
        raise ValidationError(sentence % {"number": staff_id})
    if len(site) > site_records.LONGEST_NAME:
        raise ValidationError(_("A site's name can have %(most)d characters.") % {"most": site_records.LONGEST_NAME})
    return Listed(number, names.Named(names.clean_name(" ".join(map(cell, places.name))), staff_id), site)


def _require_no_clash(first: Listed, again: Listed) -> None:
    """A row that is only repeated is read once."""
    if first is again:
        return
    if names.likeness(first.who.name) != names.likeness(again.who.name):
        sentence = _("Row %(row)d has the same staff number, with another name.")
    elif same_name(first.site) != same_name(again.site):
        sentence = _("Row %(row)d has this person at another site. Keep one row, or give each its own staff number.")
    else:
        return
    raise ValidationError(sentence % {"row": first.row})
