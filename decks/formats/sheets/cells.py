"""How values are written in a cell so that they read back the same. Each rule stands beside its inverse."""

import re
from collections.abc import Mapping

FORMULA_START = re.compile(r"'*[=+\-@]")
# A spreadsheet program would save 007, 1.50, 1/2, 12e3 and True in its own spelling. A short whole number survives.
RESPELLED = re.compile(
    r"'*+(?!(?:0|[1-9]\d{0,10})\Z)(?:[$€£(]?[.,]?\d[\d.,/:-]*(?:e\d+|%|\))?|true|false)", re.IGNORECASE
)
TAG = re.compile(r'\s*+"(?P<quoted>(?:[^"]|"")*+)"\s*+(?:[,;]|\Z)|(?P<plain>[^,;\n]+)')
CLAUSE = re.compile(r"(?P<policy>.+)\n(?P<number>.+)\n(?P<heading>.*)\n(?P<text>(?s:.+))\n\[(?P<id>[0-9a-f-]{36})\]")
# XLSX writes the characters that XML cannot hold as _x000B_, and the underscore of such a text as _x005F_.
NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
XML_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


def guard_formula(cell: str) -> str:
    """In a CSV file, only an apostrophe keeps a spreadsheet program from running “=…”."""
    return f"'{cell}" if FORMULA_START.match(cell) else cell


def unguard_formula(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA_START.match(cell) else cell


def guard_spelling(cell: str) -> str:
    return f"'{cell}" if RESPELLED.fullmatch(cell) else cell


def unguard_spelling(cell: str) -> str:
    return cell.removeprefix("'") if RESPELLED.fullmatch(cell) else cell


def join_tags(tags: list[str]) -> str:
    return ", ".join('"' + tag.replace('"', '""') + '"' if re.search(r'[,;\n"]', tag) else tag for tag in tags)


def split_tags(cell: str) -> list[str]:
    tags = (match["plain"] or match["quoted"].replace('""', '"') for match in TAG.finditer(cell))
    return [tag.strip() for tag in tags if tag.strip()]


def join_clause(clause: Mapping[str, str]) -> str:
    return "{policy}\n{number}\n{heading}\n{text}\n[{id}]".format_map(clause)


def split_clause(cell: str) -> dict[str, str] | None:
    found = CLAUSE.fullmatch(cell.replace("\r\n", "\n"))
    return found.groupdict() if found else None


def escape_for_xlsx(cell: str) -> str:
    return NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", cell)


def unescape_from_xlsx(cell: str) -> str:
    return XML_ESCAPE.sub(lambda match: chr(int(match[1], 16)), cell)
