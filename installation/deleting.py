"""Deleting an organisation, with what its keys do not reach."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Deed, Organisation, User
from accounts.write_lock import transactions
from installation.backups import automatic
from reports.models import Action, EvidenceFile
from sessions import write_ahead_log
from sessions.models import Device, Table
from sessions.set_up import changes
from sessions.set_up.changes import release_screens


@transactions.repeatable
def delete(organisation: Organisation) -> None:
    # Locked in the order that play locks them, so that no move adds a row meanwhile.
    list(organisation.workshops.select_for_update(no_key=True).values_list("pk"))
    _delete_the_bulk(organisation)
    release_screens(Table.objects.filter(workshop__in=organisation.workshops.all()))
    removed = organisation.audit_log.filter(deed=Deed.MEMBER_REMOVED).values_list("subject", flat=True)
    addresses = [*organisation.members.values_list("user__email", flat=True), *removed]

    Device.objects.filter(players__table__workshop__organisation=organisation).delete()
    organisation.workshops.all().delete()  # before the deck versions, which their cards protect
    organisation.programmes.all().delete()
    organisation.delete()
    User.objects.filter(email__in=addresses, memberships=None).delete()
    # A phone whose player moved to another says nothing of where it was. One still in touch may be someone else's.
    unclaimed = Q(is_absent=True) if Organisation.objects.exists() else Q()
    Device.objects.filter(unclaimed, players=None).delete()

    transaction.on_commit(write_ahead_log.empty, robust=True)
    transaction.on_commit(automatic.remove_copies, robust=True)


def _delete_the_bulk(organisation: Organisation) -> None:
    """A piece at a time, while others play. The members stay until the end, so after a crash an owner can go on."""
    _one_by_one(EvidenceFile.objects.filter(entry__action__in=Action.objects.of(organisation)))
    for workshop in transactions.in_turns(organisation.workshops.all()):
        changes.erase(workshop)
    for rows in (organisation.programmes, organisation.decks, organisation.pictures):
        _one_by_one(rows.all())


def _one_by_one(rows: QuerySet[Any]) -> None:
    for pk in transactions.in_turns(rows.values_list("pk", flat=True)):
        rows.filter(pk=pk).only("pk").delete()
