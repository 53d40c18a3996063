"""Settles what each column of a sheet holds: by its header, unless the person importing has decided otherwise."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from decks.formats.meanings import DECK_TITLE, IGNORE, KEY, LISTS, OFFERED, REPEATABLE, TEXT, Meaning
from decks.formats.reading import Choice, Decisions, Problem, Reading, Unreadable, excerpt
from decks.formats.sheets.headers import Row, heads_an_account, meaning_of
from decks.formats.sheets.vocabulary import TYPES, squash

MOST_COLUMNS = 500
ROW_NUMBER = re.compile(r"(?:[a-z]|no|nr|n°|card|row|question)?\W*\d{1,4}(?:[.,]0+)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    meaning: Meaning

    def cell(self, cells: list[str]) -> str:
        return cells[self.index] if self.index < len(cells) else ""

    @property
    def holds_our_keys(self) -> bool:
        """Under the header that our exports and templates have, as opposed to an ID of the author's."""
        return self.meaning == KEY and squash(self.header) == "key"


def settle_columns(header: list[str], body: list[Row], decisions: Decisions, reading: Reading) -> list[Column]:
    """The columns that are imported. Each column becomes a choice, and a filled one that is left out a warning."""
    from openpyxl.utils import get_column_letter  # openpyxl is large, and loads Pillow

    first_cells: dict[int, tuple[int, str]] = {}
    for number, cells in reversed(body):
        first_cells |= {index: (number, cell) for index, cell in enumerate(cells) if cell}
    titles = {index: title for index, title in enumerate(header) if title}
    indexes = sorted(first_cells.keys() | titles.keys())
    if len(indexes) > MOST_COLUMNS:
        raise Unreadable(_("This sheet has more than the limit of 500 filled columns."))

    guesses = _guess(titles)
    guessed = [Column(index, titles[index], guess) for index, guess in guesses.items()]
    counters = [column.index for column in guessed if _numbers_the_rows(column, guessed, body)]
    guesses |= _as_incident_list(guessed, body) | dict.fromkeys(counters, IGNORE)
    translations = [meaning for meaning in map(meaning_of, titles.values()) if meaning.language]
    offered = {meaning.value: meaning for meaning in (*OFFERED, *guesses.values(), *translations)}
    labels = {value: meaning.label for value, meaning in offered.items()}
    names = {index: f"column_{get_column_letter(index + 1)}" for index in indexes}
    decided = {index: offered[decisions[name]] for index, name in names.items() if decisions.get(name) in offered}
    meanings = _without_doubles(decided | {index: guesses[index] for index in guesses if index not in decided})

    columns = [Column(index, titles.get(index, ""), meanings.get(index, IGNORE)) for index in indexes]
    for column in columns:
        label = _("Column %(letter)s") % {"letter": get_column_letter(column.index + 1)}
        label += f" ({excerpt(column.header)})" if column.header else ""
        row, example = first_cells.get(column.index, (None, ""))
        reading.choices.append(Choice(names[column.index], label, labels, column.meaning.value, excerpt(example)))
        if column.meaning == IGNORE and example and meanings:
            message = _("%(column)s was not imported. It starts with “%(cell)s”.")
            if column.index in counters:
                message = _("%(column)s only numbers the rows, so each card is recognised by its text.")
            message %= {"column": label, "cell": excerpt(example)}
            reading.problems.append(Problem(None if column.header else row, message, is_error=False))
    return [column for column in columns if column.meaning != IGNORE]


def _guess(titles: dict[int, str]) -> dict[int, Meaning]:
    guesses = {index: meaning_of(title) for index, title in titles.items()}
    counts: Counter[Meaning] = Counter()
    is_trimmed_export = {TEXT, DECK_TITLE} & set(guesses.values()) and "key" in map(squash, titles.values())
    for index, meaning in guesses.items():
        if meaning.language and replace(meaning, language="") not in guesses.values() and not is_trimmed_export:
            meaning = replace(meaning, language="")  # with no original beside it, “Text (fr)” is the original
        if meaning.name in LISTS and not meaning.number:
            counts[meaning] += 1
            meaning = replace(meaning, number=counts[meaning])
        guesses[index] = meaning
    return guesses


def _numbers_the_rows(column: Column, columns: list[Column], body: list[Row]) -> bool:
    """Every other sheet counts 1, 2, 3 too, so as keys these would name its cards. An export's keys are real."""
    if column.meaning != KEY or (column.holds_our_keys and any(other.meaning == DECK_TITLE for other in columns)):
        return False
    filled = [cell for _row, cells in body if (cell := column.cell(cells)) and cell != column.header]
    numbers = [cell for cell in filled if ROW_NUMBER.fullmatch(cell)]
    if column.holds_our_keys:  # under that header, a letter before the number is meant to tell cards apart
        numbers = [cell for cell in numbers if not cell[0].isalpha()]
    return 2 * len(numbers) > len(filled)


def _as_incident_list(columns: list[Column], body: list[Row]) -> dict[int, Meaning]:
    """Without a column for the cards' text, the fullest account of the incident is it, and its type is a theme."""
    texts = [column for column in columns if column.meaning == TEXT]
    accounts = [column for column in texts if heads_an_account(column.header)]
    meanings = {column.index: IGNORE for column in accounts}
    if not accounts or accounts != texts:
        return meanings
    meanings[max(accounts, key=lambda column: sum(len(column.cell(cells)) for _row, cells in body)).index] = TEXT
    for column in columns:
        named = (squash(column.cell(cells)[:100]) in TYPES for _row, cells in body)
        if column.meaning.name == "type" and not any(named):
            meanings[column.index] = Meaning("tags")
    return meanings


def _without_doubles(meanings: dict[int, Meaning]) -> dict[int, Meaning]:
    """Of two columns with one meaning, the one that comes first in `meanings` keeps it."""
    kept: dict[int, Meaning] = {}
    for index, meaning in meanings.items():
        if meaning != IGNORE and (meaning.name in REPEATABLE or meaning not in kept.values()):
            kept[index] = meaning
    return kept
