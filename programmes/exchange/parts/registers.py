"""A workshop's register in a file. A row that is erased anywhere stays erased, and only its random ID travels on."""

from uuid import UUID

from accounts.write_lock import transactions
from programmes.exchange import ledger, shapes
from programmes.exchange.ledger import Shelf
from programmes.exchange.transfer import Incoming, Outgoing
from register import erasing, names, signing
from register.names import Named
from sessions.models import Workshop

SIGNED, ERASED = 1, 2  # a row's eras


def pack(outgoing: Outgoing, workshop: Workshop) -> tuple[list[shapes.Signature], list[UUID]]:
    rows, signatures = outgoing.shelf("register", workshop), []
    _notice_erasures(rows, workshop)
    entries = workshop.register_entries.order_by("sort_name", "person") if outgoing.with_register else ()
    for entry in transactions.in_turns(entries):
        ledger.set_era(row := rows.of_local(entry.pk), SIGNED)
        signatures.append(shapes.Signature(row.global_id, entry.name, entry.staff_id, entry.acknowledged))
    return signatures, sorted(row.global_id for row in rows if row.is_gone)  # their own order is alphabetical


def take(incoming: Incoming, workshop: Workshop, given: shapes.Workshop) -> bool:
    rows = incoming.shelf("register", workshop)
    _notice_erasures(rows, workshop)
    before = _signed(workshop)
    erased = [
        rows.of_global(row_id, workshop.register_entries.all()) for row_id in transactions.in_turns(given.erased_rows)
    ]
    for row in transactions.in_turns(erased):
        ledger.set_era(row, ERASED)
    entries = workshop.register_entries.filter(pk__in={row.local_id for row in erased} & before.keys())
    erasing.erase_entries(incoming.organisation, entries)
    if given.register:
        _add(rows, workshop, given.register)
    return _signed(workshop) != before


def _add(rows: Shelf, workshop: Workshop, signatures: list[shapes.Signature]) -> None:
    here, is_expired, wanted = _signed(workshop), erasing.is_expired(workshop), {}
    for each in transactions.in_turns(signatures):
        row = rows.of_global(each.id, workshop.register_entries.all())
        if row.era == 0 and is_expired:
            ledger.set_era(row, SIGNED, removed_here=True)  # or a longer period would let it in later
        elif row.era == 0 or (each.acknowledged and here.get(row.local_id) is False):
            wanted[each] = Named(names.clean_name(each.name), names.clean_number(each.staff_id))
    for acknowledged in {each.acknowledged for each in wanted}:
        people = [who for each, who in wanted.items() if each.acknowledged == acknowledged]
        transactions.give_way()
        signing.sign(workshop, people, acknowledged=acknowledged)
    stored = {entry.own_key: entry.pk for entry in workshop.register_entries.all()}
    for each, who in transactions.in_turns(wanted.items()):  # someone who signed in both places has one row
        ledger.set_era(rows.link(each.id, stored.get(who.key) or rows.local_id(each.id)), SIGNED)


def _signed(workshop: Workshop) -> dict[UUID, bool]:
    return dict(workshop.register_entries.values_list("pk", "acknowledged"))


def _notice_erasures(rows: Shelf, workshop: Workshop) -> None:
    """How long names are kept is each installation's own rule: a laptop's short one must not erase head office's."""
    here = _signed(workshop)
    missing = [row for row in rows if row.era == SIGNED and row.local_id not in here and not row.removed_here]
    is_expired = bool(missing) and erasing.is_expired(workshop)
    for row in transactions.in_turns(missing):
        ledger.set_era(row, SIGNED if is_expired else ERASED, removed_here=True)
