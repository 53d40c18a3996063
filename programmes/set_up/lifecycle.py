"""A programme from its making to its next run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import MAXYEAR, date, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Deed, Member, Organisation, Site
from accounts.write_lock import bulk
from sessions.models import Programme, ProgrammeCard
from sessions.refusals import Conflict, Malformed
from sessions.set_up import plans
from sessions.set_up.plans import Plan

YEARS = range(2000, 2200)  # anything else is a slip of the hand
YEAR_IN_A_TITLE = re.compile(r"\b2[01]\d\d\b")
LONGEST_TITLE = 200


@dataclass(frozen=True)
class Period:
    starts_on: date
    ends_on: date

    @classmethod
    def year_from(cls, day: date) -> "Period":
        return cls(day, _years_later(day, 1) - timedelta(days=1))


def create_programme(
    organisation: Organisation,
    title: str,
    plan: Plan,
    sites: Iterable[Site] = (),
    period: Period | None = None,
    usual_tables: int = 1,
    previous: Programme | None = None,
) -> Programme:
    """With no period, it runs for a year from today."""
    days = vars(period or Period.year_from(organisation.today()))
    programme = Programme(
        organisation=organisation, title=title, usual_tables=usual_tables, previous=previous, **days, **plan.columns
    )
    cards = bulk.NewRows(
        [
            ProgrammeCard(programme=programme, number=number, pile=each.pile, version=each.version, content=each.card)
            for number, each in enumerate(plan.cards)
        ]
    )
    with transaction.atomic():
        programme.save()
        programme.sites.set(sites)
        cards.insert()
    return programme


def run_again(
    programme: Programme,
    title: str = "",
    sites: Iterable[Site] | None = None,
    period: Period | None = None,
    *,
    newest_cards: bool = False,
) -> Programme:
    """The order of cards stays too, so that both runs play the same ones and can be compared."""
    plan = plans.plan_of(programme)
    return create_programme(
        programme.organisation,
        title or next_title(programme),
        plans.with_newest_cards(plan) if newest_cards else plan,
        programme.sites.all() if sites is None else sites,
        period or next_period(programme),
        programme.usual_tables,
        previous=programme,
    )


def next_period(programme: Programme) -> Period:
    """The same time of the first year in which it does not overlap this run."""
    years = 1
    while _years_later(programme.starts_on, years) <= programme.ends_on:
        years += 1
    return Period(_years_later(programme.starts_on, years), _years_later(programme.ends_on, years))


def next_title(programme: Programme) -> str:
    year = next_period(programme).starts_on.year
    title, found = YEAR_IN_A_TITLE.subn(lambda old: str(int(old[0]) + year - programme.starts_on.year), programme.title)
    return title if found else f"{title[: LONGEST_TITLE - 5]} {year}"


def problem_with(period: Period) -> str | None:
    if not {period.starts_on.year, period.ends_on.year} <= set(YEARS):
        return _("A programme's years must be from %(low)d to %(high)d.") % {"low": YEARS[0], "high": YEARS[-1]}
    return _("The last day is before the first day.") if period.ends_on < period.starts_on else None


@transaction.atomic
def change_sites(programme: Programme, added: Iterable[Site], removed: Iterable[Site]) -> None:
    programme.lock()
    for site in removed:
        if programme.workshops.filter(site=site.name, rehearsal=False).exists():
            sentence = _("%(site)s has a workshop in this programme. Take that out first, or keep the site.")
            raise Malformed("site_in_use", sentence % {"site": site})
        programme.sites.remove(site)
    programme.sites.add(*added)


def can_be_deleted(programme: Programme) -> bool:
    return not (programme.workshops.filter(rehearsal=False).exists() or programme.actions.exists())


@transaction.atomic
def delete_programme(programme: Programme, by: Member) -> None:
    programme.lock()
    if not can_be_deleted(programme):
        raise Conflict("in_use", _("A programme that has workshops or actions cannot be deleted."))
    audit.record(programme.organisation, by, Deed.PROGRAMME_DELETED, programme.title)
    programme.later_runs.update(previous=programme.previous)
    programme.delete()


def _years_later(day: date, years: int) -> date:
    """29 February becomes 1 March in a year that lacks it."""
    return date(min(day.year + years, MAXYEAR), day.month, 1) + timedelta(days=day.day - 1)
