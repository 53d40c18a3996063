"""Adding names to a workshop's register, so that nothing stored says who signed when, or from where."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.write_lock import bulk, transactions
from register import linking, names
from register.models import Entry
from register.names import Named
from sessions import write_ahead_log
from sessions.models import Workshop
from sessions.refusals import Conflict

OPEN_AFTER_THE_END = timedelta(days=1)
MOST_ENTRIES = 2000


def require_a_register(workshop: Workshop) -> None:
    if not workshop.keeps_register:
        raise Conflict("no_register", _("This workshop keeps no register."))


def require_open_to_players(workshop: Workshop) -> None:
    require_a_register(workshop)
    if workshop.ended_at and timezone.now() > workshop.ended_at + OPEN_AFTER_THE_END:
        raise Conflict("register_closed", _("This register is closed. Ask the game master to add your name."))


def sign(workshop: Workshop, people: Iterable[Named], *, acknowledged: bool = False) -> int:
    """Gives the number of new rows. A player must not learn it, since it says who has signed."""
    require_a_register(workshop)
    organisation, merge = workshop.organisation, partial(_merged, workshop, list(people), acknowledged)
    # A room signs at once. Taking turns keeps each from making another's work outdated.
    with (
        transactions.late(f"register of {organisation.pk}"),
        transactions.worked_out(merge, organisation.lock) as (rows, relinked, added),
    ):
        linking.store(relinked)
        workshop.register_entries.all().delete()
        rows.insert()
        if workshop.ended_at:  # until then, ending the workshop will do it
            transaction.on_commit(write_ahead_log.empty, robust=True)
    return added


def _merged(workshop: Workshop, people: list[Named], acknowledged: bool) -> tuple[bulk.NewRows, list[Entry], int]:
    """The whole register, the other registers' rows that change with it, and how much it grows."""
    entries = {entry.own_key: entry for entry in workshop.register_entries.all()}
    before = len(entries)
    signed = [Entry.of(who, workshop=workshop, acknowledged=acknowledged) for who in people]
    if before + len(signed) > MOST_ENTRIES:
        raise Conflict("register_full", _("A workshop's register can have %(most)d names.") % {"most": MOST_ENTRIES})
    for new in signed:
        entry = entries.setdefault(new.own_key, new)
        entry.acknowledged |= acknowledged and entry.likeness == new.likeness
    _drop_doubles(entries)
    likenesses = {entry.likeness for entry in signed}
    relinked = linking.relinked(workshop.organisation, likenesses, register=(workshop, entries.values()))
    # All are stored anew: a database keeps rows in the order of their coming, which would match the order of the seats.
    rows = bulk.NewRows([entries[key] for key in sorted(entries, key=lambda key: (entries[key].sort_name, key))])
    return rows, [entry for entry in relinked if entry.workshop_id != workshop.pk], len(entries) - before


def _drop_doubles(entries: dict[str, Entry]) -> None:
    """Someone who signs with their number and without it has one row, whichever came first."""
    numbered: dict[str, list[Entry]] = {}
    for entry in entries.values():
        if entry.staff_id:
            numbered.setdefault(names.key_of(entry.name, ""), []).append(entry)
    for key, (first, *namesakes) in numbered.items():
        if (double := entries.pop(key, None)) and not namesakes:
            first.acknowledged |= double.acknowledged
