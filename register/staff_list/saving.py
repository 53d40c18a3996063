"""What a list changes in the stored one."""

from dataclasses import dataclass, field

from django.db import transaction

from accounts import audit
from accounts.directory import site_records
from accounts.directory.lookup import same_name
from accounts.models import Deed, Member, Organisation
from accounts.write_lock import bulk, transactions
from register import linking
from register.models import Entry, StaffMember
from register.staff_list.reading import PeopleList
from sessions import write_ahead_log


@dataclass
class Plan:
    rows: list[StaffMember] = field(default_factory=list)  # of the list, not yet saved
    new_sites: list[str] = field(default_factory=list)
    left_out: list[StaffMember] = field(default_factory=list)  # stored, and not in the list
    new: int = 0
    changed: int = 0

    @property
    def unchanged(self) -> int:
        return len(self.rows) - self.new - self.changed


def plan(organisation: Organisation, listed: PeopleList) -> Plan:
    stored = {row.person: row for row in organisation.staff_list.all()}
    known = {same_name(site.name): site.pk for site in organisation.sites.all()}
    keys, today = {each.who.key for each in listed.people}, organisation.today()
    planned = Plan(new_sites=[name for name in listed.sites if same_name(name) not in known])
    # A person who was listed with no number is the same one when a list gives them theirs.
    unnumbered = {row.likeness: key for key, row in stored.items() if not row.staff_id and key not in keys}
    for each in listed.people:
        row = StaffMember.of(
            each.who, organisation_id=organisation.pk, site_id=known.get(same_name(each.site)), listed_on=today
        )
        if before := stored.pop(row.person, None) or stored.pop(unnumbered.get(row.likeness, ""), None):
            row.pk = before.pk
            if listed.columns.site is None:
                row.site_id = before.site_id
            is_same = (row.name, row.staff_id, row.site_id) == (before.name, before.staff_id, before.site_id)
            planned.changed += not is_same or bool(each.site and not row.site_id)  # a new site has no ID yet
        else:
            planned.new += 1
        planned.rows.append(row)
    planned.left_out = list(stored.values())
    return planned


def save(by: Member, listed: PeopleList, *, replace: bool) -> Plan:
    organisation = by.organisation

    def prepare() -> tuple[Plan, bulk.NewRows, list[Entry]]:
        planned = plan(organisation, listed)
        rows = planned.rows if replace else planned.rows + planned.left_out
        likenesses = {*organisation.staff_list.values_list("likeness", flat=True), *(row.likeness for row in rows)}
        return planned, bulk.NewRows(rows), linking.relinked(organisation, likenesses, staff=rows)

    with transactions.late(f"register of {organisation.pk}"):
        site_records.named(organisation, listed.sites, by)
        transactions.let_go()
        with transactions.worked_out(prepare, organisation.lock) as (planned, rows, relinked):
            organisation.staff_list.all().delete()
            rows.insert()
            linking.store(relinked)
            if replace and planned.left_out:
                audit.record(organisation, by, Deed.STAFF_REMOVED)
                transaction.on_commit(write_ahead_log.empty, robust=True)
    return planned
