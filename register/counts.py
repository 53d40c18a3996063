"""How many people signed, for reports that show no names."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Aggregate, QuerySet, TextField, Value

from register.models import Entry
from sessions.models import Workshop


@dataclass(frozen=True)
class RegisterCounts:
    people: int
    acknowledged: int  # the code of conduct, at least once
    by_site: dict[str, int]  # by the workshop's site. Someone who signed at two sites is in both.


class _Lines(Aggregate):
    """A group's values as one text. Python makes sets of these faster than SQL counts distinct values."""

    function = "STRING_AGG"

    def __init__(self, column: str) -> None:
        super().__init__(column, Value("\n"), output_field=TextField())

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **options)


def count_people(workshops: QuerySet[Workshop]) -> RegisterCounts:
    """Each person once, however many of the workshops they joined. Rehearsals do not count."""
    entries = Entry.objects.filter(workshop__in=workshops.filter(rehearsal=False).values("pk"))
    by_site: dict[str, set[str]] = defaultdict(set)
    acknowledged: set[str] = set()
    for site, agreed, lines in entries.values_list("workshop__site", "acknowledged").annotate(people=_Lines("person")):
        people = lines.split("\n")
        by_site[site].update(people)
        if agreed:
            acknowledged.update(people)
    everyone = set().union(*by_site.values())
    return RegisterCounts(len(everyone), len(acknowledged), {site: len(people) for site, people in by_site.items()})
