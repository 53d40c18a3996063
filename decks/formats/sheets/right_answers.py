"""Which options a column marks as right. Whether it gives numbers, letters or texts is decided for all of it."""

import re
import unicodedata
from collections.abc import Callable

from django.utils.translation import gettext as _

from decks.formats.reading import Choice, Decisions, Problem, Reading, excerpt
from decks.formats.sheets.columns import Column
from decks.formats.sheets.headers import LETTERS
from decks.formats.sheets.records import Record

Options = dict[int, str]
Marked = frozenset[int]  # the numbers of options; empty where a cell cannot be read in that style

FILLER = re.compile(r"\b(?:and|et|y|und|og|or|ou|oder|eller|options?|opción|answer|réponse|respuesta|antwort|svar)\b")
# Our own template, Kahoot's and Blooket's ask for numbers in this column's header; Quizizz's in the row below.
ASKS_FOR_NUMBERS = re.compile(r"policy.?options|choose at least one|#|number", re.IGNORECASE)
QUIZIZZ_HEADERS = {"question text", "question type", "option 1"}


def _tokens(cell: str) -> list[str]:
    return re.findall(r"-?\d+|[^\W\d]+", FILLER.sub(" ", re.sub(r"(?<=\d)\.0+\b", "", cell.casefold())))


def _by_number(cell: str, options: Options) -> Marked:
    return _among(options, [int(token) if token.isdecimal() and len(token) < 3 else 0 for token in _tokens(cell)])


def _by_letter(cell: str, options: Options) -> Marked:
    return _among(options, [LETTERS.find(token) + 1 if len(token) == 1 else 0 for token in _tokens(cell)])


def _by_text(cell: str, options: Options) -> Marked:
    numbers = {_comparable(option): number for number, option in options.items()}
    numbers |= {option: number for number, option in options.items()}
    for parts in ([cell], re.split(r"[;|\n]", cell), cell.split(",")):
        if marked := _among(options, [numbers.get(part) or numbers.get(_comparable(part), 0) for part in parts]):
            return marked
    return frozenset()


def _comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def _among(options: Options, numbers: list[int]) -> Marked:
    return frozenset(numbers) if all(number in options for number in numbers) else frozenset()


STYLES: dict[str, Callable[[str, Options], Marked]] = {"number": _by_number, "letter": _by_letter, "text": _by_text}


def read_right_answers(
    column: Column, columns: list[Column], records: list[Record], decisions: Decisions, reading: Reading
) -> dict[int, Marked]:
    """By row. Adds the column's style to the choices, and an error for each cell that does not follow it."""
    cells = {record.row: record.fields[column.meaning.name] for record in records}
    readings = {
        style: {record.row: read(cells[record.row], record.options) for record in records}
        for style, read in STYLES.items()
    }
    name = "answer_style" if column.meaning.name == "answer" else "policy_style"
    styles = [decisions[name]] if decisions.get(name) in STYLES else _best_styles(readings)
    if "number" in styles and _asks_for_numbers(column, columns):
        styles = ["number"]

    labels = {"number": _("the option’s number"), "letter": _("the option’s letter"), "text": _("the option’s text")}
    marks: dict[int, Marked] = {}
    doubtful = []
    for row, cell in cells.items():
        marked, *others = {readings[style][row] for style in styles}
        details = {"cell": excerpt(cell), "styles": _(" or ").join(labels[style] for style in styles)}
        if others:
            doubtful.append(cell)
            message = _("“%(cell)s” is ambiguous: this column could give %(styles)s. Choose which.")
            reading.problems.append(Problem(row, message % details))
        elif not marked:
            message = _("There is no option “%(cell)s” on this card. This column must give %(styles)s.")
            reading.problems.append(Problem(row, message % details))
        else:
            marks[row] = marked
    label = _("“%(column)s” gives") % {"column": excerpt(column.header) or column.meaning.label}
    example = excerpt((doubtful or list(cells.values()))[0])
    reading.choices.append(Choice(name, label, labels, None if doubtful else styles[0], example))
    return marks


def _best_styles(readings: dict[str, dict[int, Marked]]) -> list[str]:
    fits = {style: sum(map(bool, marks.values())) for style, marks in readings.items()}
    return [style for style, fit in fits.items() if fit == max(fits.values())]


def _asks_for_numbers(column: Column, columns: list[Column]) -> bool:
    return (
        bool(ASKS_FOR_NUMBERS.search(column.header)) or {other.header.lower() for other in columns} >= QUIZIZZ_HEADERS
    )
