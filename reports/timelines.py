"""What a trend can follow: one site over time, or a whole programme from run to run. Never a mix of groups."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import cast
from uuid import UUID

from accounts.models import Member, Organisation
from reports.results import with_private_answers
from sessions.models import Programme, Workshop

LATEST = 12  # occasions


@dataclass(frozen=True)
class Occasion:
    """One workshop, or the workshops of one run of a programme."""

    title: str
    workshops: list[Workshop]  # the oldest first

    @property
    def last(self) -> Workshop:
        return self.workshops[-1]


@dataclass(frozen=True)
class Timeline:
    key: str
    name: str
    occasions: list[Occasion]  # the oldest first
    is_programme: bool = False


def timelines_of(organisation: Organisation, reader: Member | None = None) -> list[Timeline]:
    """Those with at least two occasions: sites and then programmes, the latest to have played first."""
    ended = organisation.workshops.filter(rehearsal=False, ended_at__isnull=False)
    workshops = list(with_private_answers(ended).order_by("ended_at"))
    programmes = organisation.programmes.in_bulk()
    allowed = set((ended.open_to(reader) if reader else ended).values_list("pk", flat=True))
    by_site = defaultdict(list)
    for workshop in workshops:
        if workshop.pk in allowed:
            by_site[workshop.site].append(workshop)
    if organisation.sites.exists() or any(by_site):
        by_site.pop("", None)  # they may have been anywhere
    sites = [
        Timeline(f"site:{site}", site or organisation.name, _occasions(there, programmes))
        for site, there in by_site.items()
    ]
    return [*_latest_first(sites), *_latest_first(_of_programmes(workshops, programmes))]


def _occasions(workshops: list[Workshop], programmes: dict[UUID, Programme]) -> list[Occasion]:
    together = defaultdict(list)
    for workshop in workshops:
        together[workshop.programme_id or workshop.pk].append(workshop)
    occasions = [Occasion(programmes.get(key, same[0]).title, same) for key, same in together.items()]
    return sorted(occasions, key=_ended)[-LATEST:]


def _of_programmes(workshops: list[Workshop], programmes: dict[UUID, Programme]) -> Iterable[Timeline]:
    """Every site counts, since every member may see a programme's totals."""
    by_run = defaultdict(list)
    for workshop in workshops:
        if workshop.programme_id:
            by_run[workshop.programme_id].append(workshop)
    played = {run: _played_runs(programmes[run], programmes, by_run) for run in by_run}
    run_again = {earlier for runs in played.values() for earlier in runs[:-1]}
    for run, runs in played.items():
        if programmes[run] not in run_again:
            occasions = [Occasion(each.title, by_run[each.pk]) for each in runs[-LATEST:]]
            yield Timeline(f"programme:{run}", programmes[run].title, occasions, is_programme=True)


def _played_runs(
    latest: Programme, programmes: dict[UUID, Programme], by_run: dict[UUID, list[Workshop]]
) -> list[Programme]:
    runs = [latest]
    while previous := runs[0].previous_id:
        runs.insert(0, programmes[previous])
    return [run for run in runs if run.pk in by_run]


def _latest_first(timelines: Iterable[Timeline]) -> list[Timeline]:
    long_enough = [timeline for timeline in timelines if len(timeline.occasions) > 1]
    return sorted(long_enough, key=lambda timeline: _ended(timeline.occasions[-1]), reverse=True)


def _ended(occasion: Occasion) -> datetime:
    return cast(datetime, occasion.last.ended_at)
