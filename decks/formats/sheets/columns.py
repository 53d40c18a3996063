"""Settles what each column of a sheet holds: by its header, unless the person importing has decided otherwise."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from decks.formats.meanings import DECK_TITLE, IGNORE, KEY, LISTS, OFFERED, REPEATABLE, TEXT, Meaning
from decks.formats.reading import Choice, Decisions, Problem, Reading, Unreadable, excerpt
from decks.formats.sheets.headers import Row, heads_an_account, meaning_of
from decks.formats.sheets.vocabulary import ANSWERS, LETTER, TYPES, squash

MOST_COLUMNS = 500
OPTION, ANSWER, TYPE = Meaning("option"), Meaning("answer"), Meaning("type")
NAMES_AN_OPTION = re.compile(rf"\d|{LETTER}", re.IGNORECASE)
STEM = re.compile(r"(.*?)[\W_]*(\d)")
ROW_NUMBER = re.compile(r"(?:[a-z]|no|nr|n°|card|row|question)?\W*\d{1,4}(?:[.,]0+)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    meaning: Meaning
    holds_all_options: bool = False

    def cell(self, cells: list[str]) -> str:
        return cells[self.index] if self.index < len(cells) else ""

    def filled(self, body: list[Row]) -> list[str]:
        return [cell for _row, cells in body if (cell := self.cell(cells)) and cell != self.header]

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
    guessed = [Column(index, titles.get(index, ""), guesses.get(index, IGNORE)) for index in indexes]
    counters = [column.index for column in guessed if _numbers_the_rows(column, guessed, body)]
    for by_content in (_as_incident_list, _types, _unknown_options):
        guesses |= by_content(guessed, body)
    guesses |= dict.fromkeys(counters, IGNORE)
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
        elif column.meaning.name == "tags" and meaning_of(column.header) == TYPE and column.index not in decided:
            message = _("%(column)s names no type of card, so it was read as tags.")
            reading.problems.append(Problem(None, message % {"column": label}, is_error=False))
    return [_with_lists(column, meanings) for column in columns if column.meaning != IGNORE]


def _with_lists(column: Column, meanings: dict[int, Meaning]) -> Column:
    """The only column of options has them all, unless its header gives a number."""
    options = [other for other in meanings.values() if replace(other, number=0) == replace(column.meaning, number=0)]
    is_list = column.meaning.name == "option" and len(options) == 1 and not meaning_of(column.header).number
    return replace(column, holds_all_options=is_list)


def _guess(titles: dict[int, str]) -> dict[int, Meaning]:
    guesses = {index: meaning_of(title) for index, title in titles.items()}
    counts: Counter[Meaning] = Counter()
    is_trimmed_export = {TEXT, DECK_TITLE} & set(guesses.values()) and "key" in map(squash, titles.values())
    named = set(guesses.values())
    originals = {meaning for meaning in named if not meaning.language}
    first_language = next((meaning.language for meaning in guesses.values() if meaning.name == "text"), "")
    answers = [index for index, meaning in guesses.items() if meaning == ANSWER]
    for index, meaning in guesses.items():
        original = replace(meaning, language="")
        has_original = original in originals or (
            meaning.language != first_language and replace(meaning, language=first_language) in named
        )
        if meaning.language and not has_original and not is_trimmed_export:
            meaning = original  # with no original beside it, “Text (fr)” is the original
        if answers[1:] and index in answers and squash(titles[index]) in ANSWERS:
            meaning = OPTION  # beside “Correct answer”, “Answers” are those to choose from
        if meaning.name in LISTS and not meaning.number:
            counts[meaning] += 1
            meaning = replace(meaning, number=counts[meaning])
        guesses[index] = meaning
    return guesses


def _numbers_the_rows(column: Column, columns: list[Column], body: list[Row]) -> bool:
    """Every other sheet counts 1, 2, 3 too, so as keys these would name its cards. An export's keys are real."""
    if column.meaning != KEY or (column.holds_our_keys and any(other.meaning == DECK_TITLE for other in columns)):
        return False
    filled = column.filled(body)
    numbers = [cell for cell in filled if ROW_NUMBER.fullmatch(cell)]
    if column.holds_our_keys:  # under that header, a letter before the number is meant to tell cards apart
        numbers = [cell for cell in numbers if not cell[0].isalpha()]
    return 2 * len(numbers) > len(filled)


def _as_incident_list(columns: list[Column], body: list[Row]) -> dict[int, Meaning]:
    """Without a column for the cards' text, the fullest account of the incident is it."""
    texts = [column for column in columns if column.meaning == TEXT]
    accounts = [column for column in texts if heads_an_account(column.header)]
    meanings = {column.index: IGNORE for column in accounts}
    if not accounts or accounts != texts:
        return meanings
    meanings[max(accounts, key=lambda column: sum(len(column.cell(cells)) for _row, cells in body)).index] = TEXT
    return meanings


def _types(columns: list[Column], body: list[Row]) -> dict[int, Meaning]:
    """A Type such as “Theft” or “Warm-up” is a theme. Blooket marks a typed answer in a column with no header."""
    meanings = {}
    for column in columns:
        if column.meaning == TYPE or not column.header:
            types = [TYPES.get(squash(cell[:100])) for cell in column.filled(body)]
            if column.meaning == TYPE and 2 * sum(map(bool, types)) < len(types):
                meanings[column.index] = Meaning("tags")
            elif set(types) == {"typed"}:
                meanings[column.index] = TYPE
    return meanings


def _unknown_options(columns: list[Column], body: list[Row]) -> dict[int, Meaning]:
    """If every answer is a bare number or letter, headers that count from 1 are the options, in any language."""
    answers = [cell for column in columns if column.meaning == ANSWER for cell in column.filled(body)]
    if not answers or not all(map(NAMES_AN_OPTION.fullmatch, answers)):
        return {}
    if any(column.meaning.name in ("option", "wrong") for column in columns):
        return {}
    stems: dict[str, dict[int, Meaning]] = defaultdict(dict)
    for column in columns:
        stem = STEM.fullmatch(column.header[:100])
        if column.meaning == IGNORE and stem and int(stem[2]) == len(stems[stem[1]]) + 1:
            stems[stem[1]][column.index] = Meaning("option", int(stem[2]))
    return next((options for options in stems.values() if len(options) > 1), {})


def _without_doubles(meanings: dict[int, Meaning]) -> dict[int, Meaning]:
    """Of two columns with one meaning, the one that comes first in `meanings` keeps it."""
    kept: dict[int, Meaning] = {}
    for index, meaning in meanings.items():
        if meaning != IGNORE and (meaning.name in REPEATABLE or meaning not in kept.values()):
            kept[index] = meaning
    return kept
