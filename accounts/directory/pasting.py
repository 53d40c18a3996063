"""Reads the directory from cells pasted out of a spreadsheet."""

from dataclasses import asdict, dataclass, field
from functools import partial

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.directory import saving, site_records
from accounts.directory.cells import Cells, rows_of
from accounts.directory.changes import Entry, changes_for, identity
from accounts.directory.columns import NUMBER_OR_ADDRESS, Columns, Guesser, is_header
from accounts.models import Member, Organisation
from accounts.write_lock import transactions

LONGEST = {"role": 100, "name": 100, "reach": 200, "site": 100}


@dataclass(frozen=True)
class Row:
    role: str = ""
    name: str = ""
    reach: str = ""
    site: str = ""


@dataclass(frozen=True, order=True)
class Problem:
    row: int
    message: str


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)  # it can be saved, but only once someone has seen these
    notes: list[Problem] = field(default_factory=list)


def read_rows(pasted: str, within: list[str] | None = None) -> list[Row]:
    """For a paste that nobody previews, so it raises every error and doubt at once.

    With no header, the columns are role, holder, how to reach them and site.
    """
    if not (rows := rows_of(pasted)):
        return []
    guesser = Guesser(rows, role_names=())
    header_row = guesser.header() or 0
    reading = read(rows, header_row, guesser.columns(header_row), within)
    if problems := sorted(reading.errors + reading.doubts):
        raise ValidationError([problem.message for problem in problems])
    return [Row(**entry) for entry in reading.entries]


def add_rows(organisation: Organisation, rows: list[Row], by: Member | None = None) -> None:
    """For rows that nobody previews, so an empty cell clears nothing. Nobody is removed."""
    entries = [{name: cell for name, cell in asdict(row).items() if cell or name != "reach"} for row in rows]
    find_changes = partial(changes_for, organisation, entries, exactly=True, within=by.site_names if by else None)
    with transactions.worked_out(find_changes, organisation.lock) as changes:
        saving.save(organisation, changes, by)


def read(rows: list[Cells], header_row: int, columns: Columns, within: list[str] | None = None) -> Reading:
    """`within` is a member's limit: each holder must be at one of those sites."""
    reading = Reading()
    if list(columns.values()).count("role") != 1:
        sentence = _("Row %(row)d: name one column “Role”, or choose the one column that holds the roles.")
        reading.errors.append(Problem(header_row, sentence % {"row": header_row or rows[0][0]}))
        return reading
    header = dict(rows).get(header_row, [])
    _check_above(rows, header_row, reading)
    body = [(number, cells) for number, cells in rows if number > header_row]
    _check_left_out(header, body, [place for place, meaning in columns.items() if not meaning], reading)
    first_rows: dict[tuple[str, ...], int] = {}
    for number, cells in body:
        entry = _entry(columns, cells)
        if cells == header or (is_header(cells) and is_header([entry.get("role", "")])):
            sentence = _("Row %(row)d is another header, and is left out. Check that its columns are the same.")
            (reading.notes if cells == header else reading.doubts).append(_problem(number, sentence))
        elif error := _error(entry):
            reading.errors.append(_problem(number, error))
        elif within and (cause := _place_within(entry, within)):
            reading.errors.append(_problem(number, _("Row %(row)d: %(cause)s"), cause=cause))
        else:
            reading.entries.append(entry)
            if doubt := _doubt(entry):
                reading.doubts.append(_problem(number, doubt))
            if (first := first_rows.setdefault(identity(entry), number)) != number and entry.get("name"):
                sentence = _("Row %(row)d has the same role, holder and site as row %(first)d, and replaces it.")
                reading.notes.append(_problem(number, sentence, first=first))
    return reading


def excerpt(text: str) -> str:
    return Truncator(text[:200]).chars(40)


def _problem(row: int, sentence: str, **values: object) -> Problem:
    return Problem(row, sentence % {"row": row, **values})


def _check_above(rows: list[Cells], header_row: int, reading: Reading) -> None:
    for number, cells in rows:
        if number < header_row:
            sentence = _("Row %(row)d stands above the header, and is left out: “%(cells)s”.")
            filled = [cell for cell in cells if cell]
            problem = _problem(number, sentence, cells=excerpt(", ".join(filled)))
            (reading.doubts if len(filled) > 1 else reading.notes).append(problem)
        elif number == header_row and not is_header(cells):
            sentence = _("Row %(row)d is taken as the header, and is not saved. Check what each column holds.")
            reading.doubts.append(_problem(number, sentence))


def _check_left_out(header: list[str], body: list[Cells], places: list[int], reading: Reading) -> None:
    for place in places:
        for number, cells in body:
            if any(cells[place : place + 1]):
                title = "".join(header[place : place + 1])
                sentence = (
                    _("The column “%(title)s” is left out. It starts with “%(cell)s”.")
                    if title
                    else _("Row %(row)d: column %(column)d is left out. It starts with “%(cell)s”.")
                )
                words = {"title": excerpt(title), "column": place + 1, "cell": excerpt(cells[place])}
                reading.doubts.append(_problem(number, sentence, **words))
                break


def _entry(columns: Columns, cells: list[str]) -> Entry:
    """Several columns may hold one field: a phone and an email, or a first and a last name."""
    parts: dict[str, list[str]] = {}
    for place, meaning in columns.items():
        if meaning and place < len(cells):
            parts.setdefault(meaning, []).append(cells[place])
    return {name: (" " if name == "name" else ", ").join(filter(None, each)) for name, each in parts.items()}


def _error(entry: Entry) -> str:
    if not entry.get("role"):
        return _("Row %(row)d has no role.")
    if any(len(cell) > LONGEST[name] for name, cell in entry.items()):
        return _("Row %(row)d has a cell that is too long: 100 characters, or 200 for how to reach someone.")
    return ""


def _place_within(entry: Entry, within: list[str]) -> str:
    """Fills in the holder's site, or says why it cannot."""
    try:
        if entry.get("name") or entry.get("reach") or entry.get("site"):
            entry["site"] = site_records.own_site(within, entry.get("site", ""))
    except ValidationError as error:
        return error.messages[0]
    return ""


def _is_no_name(cell: str) -> bool:
    """A holder may have an address after their name."""
    return not any(any(map(str.isalpha, word)) and "@" not in word for word in cell.split())


def _doubt(entry: Entry) -> str:
    if any(cell.startswith('"') and cell.count('"') == 1 for cell in entry.values()):
        return _("Row %(row)d: a cell opens a quotation mark and never closes it.")
    if "@" in entry["role"] or _is_no_name(entry["role"]):
        return _("Row %(row)d has a number or an address as its role. Check what each column holds.")
    if NUMBER_OR_ADDRESS.search(name := entry.get("name", "")) and _is_no_name(name):
        return _("Row %(row)d has a number or an address as its holder. Check what each column holds.")
    return ""
