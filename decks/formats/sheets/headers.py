"""Finds a sheet's header row, and what each of its cells means."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from django.conf.locale import LANG_INFO

from decks.cards.kinds import KINDS
from decks.cards.languages import MORE
from decks.cards.schema import LANGUAGE_CODE
from decks.formats.meanings import IGNORE, LABELS, LISTS, Meaning
from decks.formats.sheets.vocabulary import ACCOUNTS, HEADERS, LETTER, OPTION_STEMS, PLACES, squash

Row = tuple[int, list[str]]  # its number, and its cells

SEARCHED_ROWS = 50
LONGEST_HEADER = 200
LETTERS = "abcdefgh"
LANGUAGE = re.compile(r"(?:\[([\w-]+)\]|\(([a-z]{2}(?:-\w+)?)\))\s*\Z")
# As a program names its columns: text_fr. With “id” and “no” it means something else.
LANGUAGE_ENDING = re.compile(r"[_ .-](?!id|no)([a-z]{2})(?:[_-]([a-z]{2}))?\Z", re.IGNORECASE)
CAPITAL_CODE = re.compile(r"\[[A-Z]{2}\b")
ROW_COUNTER = re.compile(r"question\W*(#|\((#|no\.?|number)\))", re.IGNORECASE)
ASIDE = re.compile(r"[(\[\n]|\s[-–—]\s")
NUMBERED = re.compile(rf"(?P<word>.*?)(?P<place>[1-9]\d?|{LETTER})")


def find_header(rows: Iterable[Row]) -> Row | None:
    """The first row that names three things, or else the first that names two, or else one that heads an incident list.

    Titles may stand above it.
    """
    fallback = of_incidents = None
    for row in islice(rows, SEARCHED_ROWS):
        named = len({meaning_of(cell) for cell in row[1] if cell} - {IGNORE})
        if named > 2:
            return row
        if named == 2 and fallback is None:
            fallback = row
        elif fallback:
            break
        if of_incidents is None and _heads_incidents(row[1]):
            of_incidents = row
    return fallback or of_incidents


def heads_an_account(header: str) -> bool:
    return len(header) <= LONGEST_HEADER and squash(without_aside(header)) in ACCOUNTS


def _heads_incidents(cells: list[str]) -> bool:
    """A label or a sentence of typed text may start with such a word too."""
    filled = [cell.strip() for cell in cells if cell]
    is_prose = any(cell.endswith(":") or (cell.endswith(".") and len(cell.split()) > 2) for cell in filled)
    return len(filled) > 1 and not is_prose and any(map(heads_an_account, filled))


def meaning_of(header: str) -> Meaning:
    header = unicodedata.normalize("NFKC", header).strip()
    if len(header) > LONGEST_HEADER or ROW_COUNTER.fullmatch(header):
        return IGNORE
    suffix = LANGUAGE.search(CAPITAL_CODE.sub(lambda code: code[0].lower(), header))
    if suffix and LANGUAGE_CODE.match(language := suffix[1] or suffix[2]):
        meaning = _look_up(header[: suffix.start()])
        return meaning if meaning == IGNORE else replace(meaning, language=language)
    if (meaning := _look_up(header)) != IGNORE:
        return meaning
    ending = LANGUAGE_ENDING.search(header)
    code = ending[1].lower() if ending else ""
    if ending and (code in LANG_INFO or code in MORE) and (meaning := _look_up(header[: ending.start()])) != IGNORE:
        return replace(meaning, language=f"{code}-{ending[2].upper()}" if ending[2] else code)
    return _look_up(without_aside(header))


def without_aside(header: str) -> str:
    """Templates add instructions to their headers: “Answer 1 - max 75 characters”."""
    return ASIDE.split(header.strip())[0]


def _look_up(header: str) -> Meaning:
    if (name := HEADERS.get(word := squash(header)) or _unlisted_field(word)) and name != "position":
        return Meaning(name)
    numbered = NUMBERED.fullmatch("".join(filter(str.isalnum, header.casefold())))
    if not numbered:
        return IGNORE
    place = numbered["place"]
    number = int(place) if place.isdecimal() else PLACES[place]
    name = HEADERS.get(squash(numbered["word"]))
    is_letter_alone = not numbered["word"] and place.isalpha() and number <= len(LETTERS)
    if name == "answer" or squash(numbered["word"]) in OPTION_STEMS or is_letter_alone:
        return Meaning("option", number)
    if name == "position" and number <= 2:
        return Meaning(f"position_{LETTERS[number - 1]}")
    if name in LISTS:
        return Meaning(name, number)
    return Meaning(name) if name in ("wrong", "tags") else IGNORE


def _unlisted_field(word: str) -> str | None:
    """A field that the vocabulary lacks is still known by its name and by its label."""
    schemas = (card_type.schema for kind in KINDS.values() if kind.in_sheets for card_type in kind.card_types)
    unlisted = ((name, label) for schema in schemas for name, label in schema.labels.items() if name not in LABELS)
    return next((name for name, label in unlisted if word in (squash(name), squash(str(label)))), None)
