"""The room's screen while people join. Many tables take turns, since 300 names on one screen cannot be read."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from sessions.screens.race import Lane

TABLES_IN_A_ROW = 4
TABLES_ON_A_PAGE = 12
SECONDS_FOR_A_PAGE = 8


@dataclass(frozen=True)
class SeatingPlan:
    tables: list[Lane]  # on this page
    page: int
    pages: range
    columns: int
    rows: int


def seating_plan(tables: list[Lane], now: datetime) -> SeatingPlan:
    count = max(len(tables), 1)
    pages = ceil(count / TABLES_ON_A_PAGE)
    size = ceil(count / pages)
    page = int(now.timestamp()) // SECONDS_FOR_A_PAGE % pages
    rows = ceil(size / TABLES_IN_A_ROW)
    return SeatingPlan(tables[page * size :][:size], page, range(pages), ceil(size / rows), rows)


def seconds_to_the_next_page(now: datetime) -> float:
    return SECONDS_FOR_A_PAGE - now.timestamp() % SECONDS_FOR_A_PAGE
