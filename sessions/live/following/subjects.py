"""What a page can follow. A subject's revision is a digest of a few stored values, so no writer has to report a change.

Never name a value that a private answer or a dot changes, such as a table's `revision`: its timing would show.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, Sum
from django.utils.crypto import salted_hmac

from sessions.models import Table, Workshop

Row = Sequence[Any]  # it begins with the ID of what it belongs to
Revisions = dict[tuple[str, str], str]  # by a subject's name and an ID

SUBJECTS: dict[str, "Subject"] = {}
OF_A_WORKSHOP = (
    *("pk", "title", "site", "address", "projector_key", "phone_got_through", "is_prepared", "rehearsal"),
    *("keeps_register", "closes", "play_ended_at", "ended_at", "followed_through"),
)


@dataclass(frozen=True)
class Subject:
    name: str
    rows: Callable[[Collection[str]], Iterable[Row]]  # for many IDs at once, in a steady order
    seconds_between_reads: float = 0

    def __post_init__(self) -> None:
        SUBJECTS[self.name] = self

    def read(self, *ids: UUID | str) -> Revisions:
        """Call it before reading what the page shows. A change in between then costs a look, and is never missed."""
        wanted = [str(each) for each in ids]
        return self._revisions(wanted, self.rows(wanted))

    def as_loaded(self, row: Row) -> Revisions:
        """For a row that the page has read already."""
        return self._revisions([str(row[0])], [row])

    def _revisions(self, ids: list[str], rows: Iterable[Row]) -> Revisions:
        values: dict[UUID, list[Row]] = {UUID(each): [] for each in ids}
        for row in rows:
            values[row[0]].append(tuple(row[1:]))
        return {(self.name, str(each)): revision_of(found) for each, found in values.items()}


def revision_of(values: object) -> str:
    """Keyed, so that whoever holds it cannot try out guesses at the values."""
    return salted_hmac("revision", repr(values), algorithm="sha256").hexdigest()[:16]


def _workshops(ids: Collection[str]) -> Iterable[Row]:
    return Workshop.objects.filter(pk__in=ids).order_by().values_list(*OF_A_WORKSHOP)


def _tables(ids: Collection[str]) -> Iterable[Row]:
    return Table.objects.filter(pk__in=ids).order_by().values_list("pk", "version")


def _rooms(ids: Collection[str]) -> Iterable[Row]:
    tables = Table.objects.filter(workshop__in=ids).order_by()
    return tables.values_list("workshop").annotate(Count("pk"), Sum("version"))


WORKSHOP = Subject("workshop", _workshops)
TABLE = Subject("table", _tables)
ROOM = Subject("room", _rooms)  # all the tables of a workshop


def of_workshop(workshop: Workshop) -> Revisions:
    return WORKSHOP.as_loaded([getattr(workshop, name) for name in OF_A_WORKSHOP])


def of_table(table: Table) -> Revisions:
    return TABLE.as_loaded([table.pk, table.version])
