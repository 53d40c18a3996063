"""Which rows are one person. A staff number decides. A name decides only where it can mean nobody else."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from accounts.models import Organisation
from accounts.write_lock import bulk
from register import names
from register.models import Entry, StaffMember
from sessions.models import Workshop

MOST_LOOKED_UP = 5000  # a query can have only so many values


def link(organisation: Organisation, likenesses: Collection[str]) -> int:
    """Sets `person` on the entries with these names, and says how many changed. Lock the organisation first."""
    changed = relinked(organisation, likenesses)
    store(changed)
    return len(changed)


def store(changed: list[Entry]) -> None:
    bulk.update(changed, ["person"])


def relinked(
    organisation: Organisation,
    likenesses: Collection[str],
    *,
    staff: Iterable[StaffMember] | None = None,
    register: tuple[Workshop, Iterable[Entry]] | None = None,
) -> list[Entry]:
    """Those that change. A `staff` list or one workshop's `register` that is about to be stored can be given."""
    only = {"likeness__in": likenesses} if len(likenesses) <= MOST_LOOKED_UP else {}
    stored = Entry.objects.filter(workshop__organisation=organisation, **only)
    entries = [*stored.exclude(workshop=register[0]), *register[1]] if register else stored
    places = dict(organisation.workshops.values_list("pk", "site"))
    site_names = dict(organisation.sites.values_list("pk", "name"))
    signed: dict[str, list[Entry]] = defaultdict(list)
    sites: dict[object, str | None] = {}
    for entry in entries:
        if entry.likeness in likenesses:
            signed[entry.likeness].append(entry)
            sites[entry.pk] = places[entry.workshop_id]
    listed: dict[str, list[StaffMember]] = defaultdict(list)
    for row in organisation.staff_list.filter(**only) if staff is None else staff:
        listed[row.likeness].append(row)
        sites[row.pk] = site_names[row.site_id] if row.site_id else None
    changed = []
    for likeness, namesakes in signed.items():
        for namesake, person in _people(namesakes, listed[likeness], sites).items():
            if namesake.person != person:
                namesake.person = person
                changed.append(namesake)
    return changed


def _people(signed: list[Entry], listed: list[StaffMember], sites: dict[object, str | None]) -> dict[Entry, str]:
    """For rows that all have one name."""
    on_the_list = {row.person for row in listed}
    unlisted_numbers = {entry.own_key for entry in signed if entry.staff_id} - on_the_list
    people = {}
    for entry in signed:
        if entry.staff_id:
            could_be = {row.person for row in listed if _could_have(row, entry.staff_id, len(unlisted_numbers))}
            people[entry] = entry.own_key if entry.own_key in on_the_list else _only(could_be) or entry.own_key
    known = [(row.person, sites[row.pk]) for row in listed] + [(who, sites[row.pk]) for row, who in people.items()]
    for entry in signed:
        if not entry.staff_id:
            here = {person for person, site in known if site == sites[entry.pk]}
            people[entry] = _only(here or {person for person, _site in known}) or entry.own_key
    return people


def _could_have(row: StaffMember, staff_id: str, unlisted_numbers: int) -> bool:
    if row.staff_id:
        return names.bare_number(row.staff_id) == names.bare_number(staff_id)
    return unlisted_numbers == 1  # two numbers are two people, and nothing says which of them is on the list


def _only(people: set[str]) -> str | None:
    return next(iter(people)) if len(people) == 1 else None
