"""Starting a programme's workshops, and adding ones that have ended."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.directory.lookup import same_name
from accounts.models import Organisation, Site
from accounts.write_lock import transactions
from programmes.models import Travelled, programmes_from_kits
from programmes.set_up.lifecycle import LONGEST_TITLE
from sessions.models import Programme, Workshop
from sessions.refusals import Conflict
from sessions.set_up import plans, proposals, workshops
from sessions.set_up.ways import IN_A_ROOM, Way


def start_workshop(
    programme: Programme, site: str = "", title: str = "", tables: int | None = None, way: Way = IN_A_ROOM
) -> Workshop:
    """`site` is a name. That site becomes one of the programme's."""
    with transactions.late(f"programme {programme.pk}"):
        programme.lock()
        place = site_called(programme.organisation, site) if site else None
        site = place.name if place else ""
        plan = plans.plan_of(programme)
        title, tables = title or _title_at(programme, site), tables or _tables_at(programme, place)
        workshop = workshops.create_from_plan(programme.organisation, title, plan, tables, site, programme, way)
        programme.lock()  # again, since SQLite has kept other writers out only from the line above
        _take_in(programme, site)
    return workshop


def addable(programme: Programme) -> QuerySet[Workshop]:
    """A kit brings workshops of other programmes too. Adding one would take it out of its own at head office."""
    ours = programme.organisation.workshops.all()
    if programmes_from_kits(programme.organisation).contains(programme):
        elsewhere = Travelled.objects.filter(organisation=programme.organisation, kind="workshop", kept__isnull=False)
        ours = ours.exclude(pk__in=elsewhere.values("local_id"))
    return ours.filter(game=programme.game, programme=None, rehearsal=False, ended_at__isnull=False)


@transaction.atomic
def add_workshop(programme: Programme, workshop: Workshop, site: str = "") -> None:
    """`site` is for a workshop that has none."""
    programme.lock()
    stored = workshop.lock()
    if stored.programme_id == programme.pk:
        return
    if not addable(programme).filter(pk=workshop.pk).exists():
        sentence = _("Only an ended workshop of the same game can be added. It must not be in another programme.")
        raise Conflict("not_addable", sentence)
    workshop.programme, workshop.site = programme, stored.site or site
    _take_in(programme, workshop.site)
    workshop.save(update_fields=["programme", "site"])


def take_out(programme: Programme, workshop: Workshop) -> None:
    """It keeps its site, its report and its actions."""
    programme.workshops.filter(pk=workshop.pk).update(programme=None)


def site_called(organisation: Organisation, name: str, place: str = "site") -> Site:
    for site in organisation.sites.all():
        if same_name(site.name) == same_name(name):
            return site
    raise workshops.no_such_site(name, place)


def _take_in(programme: Programme, name: str) -> Site | None:
    if not name:
        return None
    site = site_called(programme.organisation, name)
    programme.sites.add(site)
    return site


def _title_at(programme: Programme, site: str) -> str:
    earlier = programme.workshops.filter(site=site, rehearsal=False).count()
    ending = (f" · {site}" if site else "") + (f" ({earlier + 1})" if earlier else "")
    return programme.title[: LONGEST_TITLE - len(ending)] + ending


def _tables_at(programme: Programme, site: Site | None) -> int:
    """A small site gets no more tables than its staff can fill."""
    if site and site.staff:
        return min(programme.usual_tables, proposals.tables_for(programme.rules, site.staff))
    return programme.usual_tables
