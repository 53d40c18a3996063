"""What pasted entries would add to the directory, and what they would replace. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from accounts.directory.lookup import same_name, sites
from accounts.models import Holder, Organisation

Entry = dict[str, str]  # a row's cells by field. A field that has no cell is missing, and stays as it is.
Details = dict[str, str]  # a holder's `FIELDS`

FIELDS = ("name", "reach", "site")


@dataclass
class HolderChange:
    after: Details
    before: Details | None = None  # none for a new holder
    id: int | None = None
    adds_site: bool = False

    def parts(self) -> list[dict[str, str]]:
        """For each field that has or had words: those that are `kept`, or those that are `lost` and `gained`."""
        pairs = [((self.before or self.after)[name], self.after[name]) for name in FIELDS]
        return [{"kept": new} if old == new else {"lost": old, "gained": new} for old, new in pairs if old or new]


@dataclass
class RoleChange:
    name: str
    is_new: bool
    id: str = ""
    holders: list[HolderChange] = field(default_factory=list)


def changes_for(
    organisation: Organisation, entries: list[Entry], *, exactly: bool = False, within: list[str] | None = None
) -> list[RoleChange]:
    """Only the roles that would change. With `exactly`, a holder's name and site are never filled in or cleared.

    `within` is a member's limit: no holder outside those sites is changed.
    """
    known_sites = sites(organisation)
    stored = {same_name(role.name): role for role in organisation.roles.prefetch_related("holders")}
    by_role: dict[str, dict[tuple[str, ...], Entry]] = defaultdict(dict)
    for entry in _spelt_alike(entries, known_sites):
        of_role = by_role[same_name(entry["role"])]
        of_role[identity(entry)] = of_role.get(identity(entry), {}) | entry
    tests = [_is_unchanged, _has_name_and_site] + ([] if exactly else [_agrees_where_given, _gains_or_loses_a_field])
    changes = []
    for name, of_role in by_role.items():
        role, rows = stored.get(name), list(of_role.values())
        change = RoleChange(role.name, False, str(role.pk)) if role else RoleChange(rows[0]["role"], True)
        holders = [each for each in role.holders.all() if within is None or each.site in within] if role else []
        matched = _match(rows, holders, tests)
        found = (_holder_change(entry, matched.get(place)) for place, entry in enumerate(rows))
        change.holders = [holder for holder in found if holder]
        for holder in change.holders:
            holder.adds_site = holder.after["site"] not in {"", *known_sites}
        if change.is_new or change.holders:
            changes.append(change)
    return changes


def identity(entry: Entry) -> tuple[str, ...]:
    """Two rows with one identity are about one holder. One with no name is known by how to reach it."""
    return tuple(same_name(entry.get(name, "")) for name in ("role", "name" if entry.get("name") else "reach", "site"))


def details_of(holder: Holder) -> Details:
    return {name: getattr(holder, name) for name in FIELDS}


def _spelt_alike(entries: list[Entry], known_sites: list[str]) -> Iterator[Entry]:
    """A site is spelt as its record is, or else as the first row that names it."""
    spellings = {same_name(name): name for name in known_sites}
    for entry in entries:
        site = " ".join(entry.get("site", "").split())
        yield entry | {"site": spellings.setdefault(same_name(site), site)} if "site" in entry else entry


def _holder_change(entry: Entry, holder: Holder | None) -> HolderChange | None:
    before = details_of(holder) if holder else None
    after = (before or dict.fromkeys(FIELDS, "")) | {name: entry[name] for name in FIELDS if name in entry}
    if after == before or not (after["name"] or after["reach"]):
        return None
    return HolderChange(after, before, holder.pk if holder else None)


def _match(
    entries: list[Entry], holders: list[Holder], tests: Sequence[Callable[[Entry, Details], bool]]
) -> dict[int, Holder]:
    """By each entry's place. The surest test comes first, and no holder goes to two entries."""
    free = {holder: _comparable(details_of(holder)) for holder in holders}
    waiting = {place: _comparable(entry) for place, entry in enumerate(entries) if entry.keys() & {"name", "reach"}}
    matched = {}
    for test in tests:
        for place, entry in list(waiting.items()):
            fitting = [holder for holder, details in free.items() if test(entry, details)]
            if len(fitting) == 1 or (fitting and test in {_is_unchanged, _has_name_and_site}):
                matched[place] = fitting[0]
                del free[fitting[0]], waiting[place]
    return matched


def _comparable(fields: dict[str, str]) -> dict[str, str]:
    return {name: same_name(fields[name]) for name in FIELDS if name in fields}


def _is_unchanged(entry: Entry, holder: Details) -> bool:
    return entry.items() <= holder.items()


def _has_name_and_site(entry: Entry, holder: Details) -> bool:
    return entry.get("name", "") == holder["name"] and entry.get("site", "") == holder["site"]


def _agrees_where_given(entry: Entry, holder: Details) -> bool:
    return all(entry[name] == holder[name] for name in ("name", "site") if name in entry)


def _gains_or_loses_a_field(entry: Entry, holder: Details) -> bool:
    """The same person with a site or without, or the same number with a name or without. Another site is another."""
    same = any(holder[name] and entry.get(name) == holder[name] for name in ("name", "reach"))
    return same and all(entry.get(name, "") in {"", holder[name]} or not holder[name] for name in ("name", "site"))
