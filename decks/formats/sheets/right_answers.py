"""Which options a column marks as right. Whether it gives numbers, letters or texts is decided for all of it."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from decks.formats.reading import Choice, Decisions, Problem, Reading, excerpt
from decks.formats.sheets.columns import Column
from decks.formats.sheets.records import Record
from decks.formats.sheets.vocabulary import NAME_AND_WORDS, PLACES

Options = dict[int, str]
Marked = frozenset[int]  # the numbers of options; empty where a cell cannot be read in that style

FILLER = re.compile(
    r"\b(?:and|et|y|und|og|or|ou|oder|eller|options?|opción|answer|réponse|respuesta|antwort|svar|choice|opt|response|الخيار|و)\b"
)
# Our own template, Kahoot's and Blooket's ask for numbers in this column's header; Quizizz's in the row below.
ASKS_FOR_NUMBERS = re.compile(r"policy.?options|choose at least one|#|number", re.IGNORECASE)
COUNTS_FROM_ZERO = re.compile(r"(?:\b0|zero)[ _-]?(?:based|indexed)|\b0 ?[-–] ?\d|from (?:0|zero)", re.IGNORECASE)
MAY_COUNT_FROM_ZERO = re.compile(r"index|idx|indice|índice", re.IGNORECASE)
QUIZIZZ_HEADERS = {"question text", "question type", "option 1"}


def _tokens(cell: str) -> list[str]:
    return re.findall(
        r"-?\d+|[^\W\d_]+", FILLER.sub(" ", re.sub(r"(?<=\d)\.0+\b", "", cell.casefold()).replace("_", " "))
    )


def _by_name(place_of: Callable[[str], int], cell: str, options: Options) -> Marked:
    """“B” and “A and C”, or “B) Propane” if that is what B says."""
    if marked := _among(options, list(map(place_of, _tokens(cell)))):
        return marked
    named = NAME_AND_WORDS.fullmatch(cell)
    marked = _among(options, [place_of(named["name"].casefold())]) if named else frozenset()
    return marked if named and marked in (_by_text(named["words"], options), _by_text(cell, options)) else frozenset()


def _number(token: str, first: int = 1) -> int:
    return int(token) + 1 - first if token.isdecimal() and len(token) < 3 else 0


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


STYLES: dict[str, Callable[[str, Options], Marked]] = {
    "number": partial(_by_name, _number),
    "number_from_0": partial(_by_name, partial(_number, first=0)),
    "letter": partial(_by_name, lambda token: PLACES.get(token, 0)),
    "text": _by_text,
}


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
    styles = [decisions[name]] if decisions.get(name) in STYLES else _likeliest_styles(readings, cells, column, columns)

    labels = {
        "number": _("the option’s number"),
        "number_from_0": _("the option’s number, counted from 0"),
        "letter": _("the option’s letter"),
        "text": _("the option’s text"),
    }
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


def _likeliest_styles(
    readings: dict[str, dict[int, Marked]], cells: dict[int, str], column: Column, columns: list[Column]
) -> list[str]:
    """Those that fit the most rows. People count from 1, unless a 0 or the header says otherwise."""
    if COUNTS_FROM_ZERO.search(column.header):
        return ["number_from_0"]
    has_zero = any("0" in _tokens(cell) for cell in cells.values())
    fits = {style: sum(map(bool, marks.values())) for style, marks in readings.items()}
    # Under “Policy options”, a 0 is as likely to mean none.
    if not (has_zero or MAY_COUNT_FROM_ZERO.search(column.header)) or column.meaning.name != "answer":
        del fits["number_from_0"]
    best = [style for style, fit in fits.items() if fit == max(fits.values())]
    numbers = [style for style in best if style.startswith("number")]
    return numbers if numbers and _asks_for_numbers(column, columns) else best


def _asks_for_numbers(column: Column, columns: list[Column]) -> bool:
    return (
        bool(ASKS_FOR_NUMBERS.search(column.header)) or {other.header.lower() for other in columns} >= QUIZIZZ_HEADERS
    )
