"""Finds the incidents in a log's rows or lines. What is part of none is named in the preview."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from decks.formats.salvage import storable
from decks.formats.sheets.headers import SEARCHED_ROWS, Row, heads_an_account, without_aside
from decks.formats.sheets.vocabulary import squash

LONGEST_HEADER = 60
FEWEST_WORDS = 3  # of an account that is not under a known header
# What a log has beside the account, and a sheet of cards has not.
LOG_COLUMNS = (
    "date, incident date, date of incident, date reported, when, time, place, location, where, site, office, reporter, "
    "reported by, name, action, actions, action taken, actions taken, follow-up, outcome, status, severity, "
    "lieu, bureau, signalé par, déclarant, mesures prises, suivi, statut, fecha, lugar, oficina, reportado por, "
    "medidas tomadas, seguimiento, estado, Datum, Ort, Maßnahmen, dato, sted, "
    "التاريخ, المكان, الموقع, المبلغ, الإجراء المتخذ, الحالة"
)
_LOG_COLUMNS = frozenset(map(squash, LOG_COLUMNS.split(",")))
NAMES_A_LOG = re.compile(r"\b(?:inciden|near.miss|vorf[aä]ll|hændelse|signalement)|حادث|حوادث", re.IGNORECASE)
NUMBER = re.compile(r"(?:[^\W\d]{4,12} #?\d{1,3}(?:[.:)]\s*|\s[-–—]\s|$)|\(?\d{1,3}[.)]\s+)")
BULLET = re.compile(r"[-–—*•▪]\s+")
LABELLED = re.compile(r"(?P<label>[^\W\d][^:.]{1,40}):\s*(?P<words>.*)", re.DOTALL)
SENTENCE_END = re.compile(r"[.!?؟][\"”»’']?$")


@dataclass(frozen=True)
class Entry:
    account: str
    details: list[list[str]] = field(default_factory=list)  # each as [header, words]


@dataclass
class Log:
    entries: list[Entry] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    signs: int = 0  # how many of its headers and titles say that it is a log, and not just any list of texts

    def __add__(self, other: "Log") -> "Log":
        return Log(self.entries + other.entries, self.passed_over + other.passed_over, max(self.signs, other.signs))


def is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    known = sum(map(_is_known, filled))
    return known > 1 or (known == 1 and len(filled) > 1 and all(map(_could_be_a_header, filled)))


def in_table(rows: Sequence[Row]) -> Log:
    table = [tidy for _number, cells in rows if any(tidy := [storable(cell) for cell in cells])]
    if not table:
        return Log()
    if _is_a_form(table):
        return _of_labelled([[*cells, ""][:2] for cells in table])
    if all(sum(map(bool, cells)) == 1 for cells in table):
        return in_lines([line for cells in table for line in ("".join(cells), "")])
    start = _header_place(table)
    header = [] if start is None else table[start]
    above, body = ([], table) if start is None else (table[:start], table[start + 1 :])
    column = _account_column(header, body)
    log = Log(passed_over=[_joined(cells) for cells in above], signs=sum(map(_is_known, header)))
    for cells in body:
        account = "".join(cells[column : column + 1])
        if account and cells != header:
            others = [
                [name, cell]
                for at, (name, cell) in enumerate(zip_longest(header, cells, fillvalue=""))
                if cell and at != column
            ]
            log.entries.append(Entry(account, others))
        elif not _joined(cells).isdecimal():  # a template's numbered row
            log.passed_over.append(_joined(cells))
    return log


def in_lines(typed: Sequence[str]) -> Log:
    """Each numbered item is an incident; or else each bullet, each block between empty lines, or each line."""
    lines = [storable(line) for line in typed]
    titles = (line for line in lines if len(line) <= LONGEST_HEADER and not SENTENCE_END.search(line))
    log = Log(signs=any(map(NAMES_A_LOG.search, titles)))
    mark = next((mark for mark in (NUMBER, BULLET) if sum(bool(mark.match(line)) for line in lines) > 1), None)
    starts_above_a_list = bool(mark and not mark.match(next(filter(None, lines))))
    for place, block in enumerate(_blocks(lines, mark)):
        pairs = [_label_and_words(line) for line in block]
        if any(heads_an_account(label) for label, _words in pairs):
            log += _of_labelled(pairs)
        elif _is_a_heading(text := "\n".join(block), is_first=not place, is_above_a_list=starts_above_a_list):
            log.passed_over.append(text)
        else:
            log.entries.append(Entry(text))
    return log


def _blocks(lines: list[str], mark: re.Pattern[str] | None) -> list[list[str]]:
    if mark:
        blocks: list[list[str]] = [[]]
        for line in lines:
            if opening := mark.match(line):
                blocks.append([])
            blocks[-1].append(line[opening.end() :] if opening else line)
    else:
        blocks = [block.split("\0") for block in "\0".join(lines).split("\0\0")]
        filled = [block for block in blocks if any(block)]
        is_only_a_title_apart = len(filled) == 2 and _is_a_heading(" ".join(filled[0]), is_first=True)
        if (len(filled) == 1 or is_only_a_title_apart) and not any(
            heads_an_account(_label_and_words(line)[0]) for line in lines
        ):
            blocks = _unwrapped(lines)
    return [[line for line in block if line] for block in blocks if any(block)]


def _unwrapped(lines: list[str]) -> list[list[str]]:
    """A line that starts in lower case goes on from the one before, as in an email."""
    blocks: list[list[str]] = []
    for line in lines:
        if blocks and line[:1].islower() and not SENTENCE_END.search(blocks[-1][-1]):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _label_and_words(line: str) -> list[str]:
    match = LABELLED.match(line)
    return [match["label"], match["words"]] if match and _is_known(match["label"]) else ["", line]


def _of_labelled(pairs: list[list[str]]) -> Log:
    """Forms, one after another. A label that comes again starts the next."""
    forms: list[list[list[str]]] = [[]]
    for label, words in pairs:
        if label and any(label == earlier for earlier, _words in forms[-1]):
            forms.append([])
        if label or not forms[-1]:
            forms[-1].append([label, words])
        else:
            forms[-1][-1][1] = f"{forms[-1][-1][1]}\n{words}".strip()
    log = Log(signs=len({label for label, _words in pairs if _is_known(label)}))
    for form in ([pair for pair in form if pair[1]] for form in forms):
        if accounts := [pair for pair in form if heads_an_account(pair[0])]:
            fullest = max(accounts, key=lambda pair: len(pair[1]))
            log.entries.append(Entry(fullest[1], [pair for pair in form if pair is not fullest]))
        else:
            log.passed_over += [words for _label, words in form]
    return log


def _is_a_form(table: list[list[str]]) -> bool:
    """Its labels run down the first column."""
    return (
        not any(any(cells[2:]) for cells in table)
        and is_header([cells[0] for cells in table][:SEARCHED_ROWS])
        and not is_header(table[0])
    )


def _header_place(table: list[list[str]]) -> int | None:
    """A title block may have a date and an office too, so the row that names the account comes first."""
    headers = [place for place, cells in enumerate(table[:SEARCHED_ROWS]) if is_header(cells)]
    if headers:
        return max(headers, key=lambda place: (any(map(heads_an_account, table[place])), sum(map(bool, table[place]))))
    first = next(place for place, cells in enumerate(table) if sum(map(bool, cells)) > 1)
    return first if all(map(_could_be_a_header, table[first])) else None


def _account_column(header: list[str], body: list[list[str]]) -> int:
    """The fullest of those that are headed as an account, or else of those that are not known to be something else."""
    lengths = Counter[int]()
    for cells in body:
        lengths.update({at: len(cell) for at, cell in enumerate(cells) if cell})
    names = dict(enumerate(header))

    def promise(at: int) -> tuple[bool, bool, int]:
        return heads_an_account(names.get(at, "")), not _is_log_column(names.get(at, "")), lengths[at]

    return max(lengths, key=promise, default=0)


def _is_known(header: str) -> bool:
    return heads_an_account(header) or _is_log_column(header)


def _is_log_column(header: str) -> bool:
    return len(header) <= LONGEST_HEADER and squash(without_aside(header)) in _LOG_COLUMNS


def _could_be_a_header(cell: str) -> bool:
    return (
        len(cell) <= LONGEST_HEADER
        and not re.search(r"\d", cell)
        and not (cell.endswith(".") and len(cell.split()) > 2)
    )


def _is_a_heading(text: str, *, is_first: bool, is_above_a_list: bool = False) -> bool:
    if SENTENCE_END.search(text) or len(text) > 2 * LONGEST_HEADER:
        return False
    is_a_title = is_above_a_list or text.endswith(":") or bool(NAMES_A_LOG.search(text))
    return len(text.split()) < FEWEST_WORDS or (is_first and is_a_title)


def _joined(cells: list[str]) -> str:
    return " · ".join(filter(None, cells))
