"""Making a workshop."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.directory import lookup
from accounts.models import Member, Organisation
from accounts.write_lock import bulk
from sessions.models import Programme, Workshop, WorkshopCard
from sessions.people import codes
from sessions.refusals import Malformed
from sessions.set_up import plans
from sessions.set_up.plans import Plan
from sessions.set_up.selection import Selection
from sessions.set_up.ways import IN_A_ROOM, Way

TABLE_COUNTS = range(1, 51)
LENGTHS = range(4, 61)
MINUTES = range(1, 24 * 60 + 1)


def create_workshop(
    organisation: Organisation,
    title: str,
    game: str,
    selection: Selection,
    tables: int,
    settings: Mapping[str, Any],
    site: str,
    same_order: bool,
    as_colleague: bool,
) -> Workshop:
    plan = plans.draw_up(game, selection, settings, same_order=same_order, as_colleague=as_colleague)
    return create_from_plan(organisation, title, plan, tables, site)


def create_from_plan(
    organisation: Organisation,
    title: str,
    plan: Plan,
    tables: int,
    site: str,
    programme: Programme | None = None,
    way: Way = IN_A_ROOM,
) -> Workshop:
    workshop = Workshop(
        organisation=organisation,
        title=title,
        site=site,
        programme=programme,
        **plan.columns,
        **way.columns(organisation, plan),
    )
    cards = bulk.NewRows(
        [
            WorkshopCard(
                workshop=workshop,
                number=number,
                pile=chosen.pile,
                version=chosen.version,
                content=chosen.card,
                language=chosen.version.document["language"],
            )
            for number, chosen in enumerate(plan.cards)
        ]
    )
    with transaction.atomic():
        if site and site not in lookup.sites(organisation):
            raise no_such_site(site)
        workshop.save()
        cards.insert()
        if workshop.has_tables:
            add_tables(workshop, range(1, tables + 1))
    return workshop


def add_tables(workshop: Workshop, numbers: range) -> None:
    for number in numbers:
        workshop.tables.create(number=number, code=codes.new_code())


def site_for(member: Member, asked: str) -> str:
    """Where this member's new workshop is. To a limited member, a site of someone else's does not exist."""
    own = member.site_names
    if own is None:
        return asked
    if theirs := lookup.spelt_as_in(own, asked):
        return theirs
    if asked:
        raise no_such_site(asked)
    if len(own) > 1:
        raise Malformed("invalid", _("site: Choose one of your sites."))
    return own[0]


def no_such_site(name: str, place: str = "site") -> Malformed:
    return Malformed("invalid", f"{place}: " + _("You have no site called “%(name)s”.") % {"name": name[:100]})
