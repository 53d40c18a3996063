"""The directory in a kit. A newer kit replaces the contacts that an older one brought, and leaves the laptop's own."""

from collections import defaultdict
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.directory import site_records
from accounts.directory.lookup import Directory, same_name
from accounts.models import Holder, Role, Site
from accounts.write_lock import transactions
from programmes.exchange import ledger, shapes
from programmes.exchange.parts import sites
from programmes.exchange.transfer import Incoming, Outgoing, State
from programmes.models import Travelled

EVERY_SITE = UUID(int=0)


def pack(outgoing: Outgoing, chosen: list[Site]) -> tuple[list[shapes.Role], list[shapes.Holder], list[shapes.Site]]:
    roles, holders = [], defaultdict(list)
    for role in transactions.in_turns(Directory(outgoing.organisation.pk).roles.values()):
        role_id = outgoing.shelf("role").global_id(role.pk)
        roles.append(shapes.Role(role_id, role.name, sorted(alias.name for alias in role.aliases.all())))
        for holder in role.holders.all():
            holders[holder.site].append(shapes.Holder(role_id, holder.name, holder.reach))
    site_id = outgoing.shelf("site").global_id
    return roles, holders[""], [shapes.Site(site_id(at.pk), at.name, at.staff, holders[at.name]) for at in chosen]


def shared_part(incoming: Incoming) -> Travelled:
    """Of what every kit has: the roles, the contacts for every site, the logo and the organisation's settings."""
    return incoming.shelf("directory").of_local(EVERY_SITE)


def take(incoming: Incoming, kit: shapes.Kit) -> dict[UUID, Site]:
    """Returns the kit's sites. An older kit for another site still adds that site."""
    before, shared = _as_it_is(incoming), shared_part(incoming)
    is_newest = kit.revision > ledger.revision_of(shared, "kit")
    parts = [(site, incoming.shelf("directory").of_local(site.id)) for site in kit.sites]
    newer = [(site, row) for site, row in parts if kit.revision > ledger.revision_of(row, "kit")]
    roles = (
        {role.id: _take_role(incoming, role, is_newest) for role in transactions.in_turns(kit.roles)}
        if is_newest or newer
        else {}
    )
    for given, row in transactions.in_turns(newer):
        _take_holders(incoming, row, _take_site(incoming, given).name, given.holders, roles)
        ledger.took(row, {"kit": kit.revision}, {})
    if is_newest:
        _take_holders(incoming, shared, "", kit.holders, roles)
        _drop_roles(incoming, list(roles.values()))
        ledger.took(shared, {"kit": kit.revision}, {})
    found = {site.id: sites.found_or_added(incoming, site.id, site.name) for site in transactions.in_turns(kit.sites)}
    is_changed = before != _as_it_is(incoming)
    incoming.tell(State.of(is_new=is_changed and not any(before), is_changed=is_changed), _("Directory"))
    return found


def _as_it_is(incoming: Incoming) -> tuple[set[object], set[object]]:
    roles = incoming.organisation.roles.values_list("name", "aliases__name", "holders__pk")
    return set(roles), set(incoming.organisation.sites.values_list("name", "staff"))


def _take_site(incoming: Incoming, given: shapes.Site) -> Site:
    site = sites.found_or_added(incoming, given.id, given.name)
    incoming.shelf("site").link(given.id, site.pk)
    namesake = sites.found(incoming, None, given.name)
    site_records.change(site, given.name if namesake in (None, site) else site.name, given.staff, incoming.by)
    return site


def _take_role(incoming: Incoming, given: shapes.Role, is_newest: bool) -> Role:
    ours, shelf = incoming.organisation.roles, incoming.shelf("role")
    namesake = next((role for role in ours.all() if same_name(role.name) == same_name(given.name)), None)
    role = ours.filter(pk=shelf.local_id(given.id)).first() or namesake
    if role is None:
        role = ours.create(name=given.name)
        ledger.set_era(shelf.link(given.id, role.pk), 1)  # a kit brought it, so a kit can take it away
    shelf.link(given.id, role.pk)
    if is_newest:
        if namesake in (None, role):
            role.name = given.name
            role.save(update_fields=["name"])
        for alias in given.aliases:
            role.aliases.get_or_create(name=alias)
    return role


def _take_holders(
    incoming: Incoming, row: Travelled, site: str, given: list[shapes.Holder], roles: dict[UUID, Role]
) -> None:
    holders = Holder.objects.filter(role__organisation=incoming.organisation, site=site)
    brought = [
        holders.filter(role=roles[each.role], name=each.name, reach=each.reach).first()
        or roles[each.role].holders.create(name=each.name, reach=each.reach, site=site)
        for each in transactions.in_turns(given)
    ]
    marks = sorted(map(_mark, brought))
    outdated = set(row.kept or ()) - set(marks)
    holders.filter(pk__in=[holder.pk for holder in holders if _mark(holder) in outdated]).delete()
    ledger.keep(row, marks)


def _mark(holder: Holder) -> str:
    return ledger.digest_of([str(holder.role_id), holder.name, holder.reach])


def _drop_roles(incoming: Incoming, wanted: list[Role]) -> None:
    """Not once a workshop has been set up here: its log names roles, and its figures would change."""
    if not incoming.organisation.workshops.filter(received_from="").exists():
        brought = {row.local_id for row in incoming.shelf("role") if row.is_there} - {role.pk for role in wanted}
        incoming.organisation.roles.filter(pk__in=brought, holders=None).delete()
