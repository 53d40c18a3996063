"""Making a results file."""

from collections.abc import Collection
from contextlib import suppress
from typing import IO
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.directory import lookup
from accounts.models import Deed, Member, Organisation
from accounts.write_lock import transactions
from programmes.exchange import archive, unsent
from programmes.exchange.parts import actions, workshops
from programmes.exchange.transfer import Outgoing, begin, one_file_at_a_time, place_name
from reports import results
from reports.models import Action
from sessions.models import Workshop
from sessions.play.storage import UnreadableTable
from sessions.refusals import Conflict


def write_results(
    file: IO[bytes],
    organisation: Organisation,
    by: Member | None = None,
    only: Collection[UUID] | None = None,
    *,
    evidence: bool = True,
    register: bool = False,
    place: str | None = None,
) -> list[unsent.Parcel]:
    """`only` has the IDs of workshops, and of actions that a programme set. Returns what the file holds.

    `place` gives this installation a new name.
    """
    with one_file_at_a_time(organisation), archive.Writer(file) as writer:
        outgoing = Outgoing(organisation, by, writer, evidence=evidence, register=register)
        with transaction.atomic():
            begin(organisation, usual_place(organisation))
        organisation.place = place or organisation.place
        transactions.let_go()
        wanted = _wanted(outgoing, only)
        ids = {parcel.thing.pk for parcel in wanted}
        with transaction.atomic():
            packed = workshops.pack_all(outgoing, organisation.workshops.filter(pk__in=ids))
            of_sites = Action.objects.of(organisation).filter(pk__in=ids)
            site_actions = actions.pack_of_sites(outgoing, of_sites)
        outgoing.finish(list(packed.values()), site_actions)
        in_the_file = {*packed, *of_sites}
        held = [parcel for parcel in wanted if parcel.thing in in_the_file]
        if only is not None and not held:
            raise Conflict("nothing_to_send", _("There is nothing to send."))
        _note_what_was_sent(outgoing, held, packed)
    return held


def _wanted(outgoing: Outgoing, only: Collection[UUID] | None) -> list[unsent.Parcel]:
    """As they are before they are packed, so that a change which comes meanwhile is still unsent afterwards."""
    for parcel in unsent.parcels(outgoing, only):
        if isinstance(parcel.thing, Workshop):
            with suppress(UnreadableTable):
                results.results_of(parcel.thing)  # packing would count an outdated one again, and so change it
            transactions.let_go()
    return unsent.parcels(outgoing, only)


def _note_what_was_sent(outgoing: Outgoing, held: list[unsent.Parcel], packed: Collection[Workshop]) -> None:
    organisation, by, evidence, register = (
        outgoing.organisation,
        outgoing.by,
        outgoing.with_evidence,
        outgoing.with_register,
    )
    organisation.save(update_fields=["place"])
    for parcel in held:
        parts = {
            unsent.RESULTS: True,
            unsent.EVIDENCE: evidence,
            unsent.REGISTER: register or unsent.REGISTER in parcel.sent,
        }
        unsent.mark_sent(outgoing, parcel, {part for part, is_sent in parts.items() if is_sent})
    audit.record(organisation, by, Deed.RESULTS_EXPORTED, _(", ").join(workshop.title for workshop in packed))
    if register:
        audit.record(organisation, by, Deed.REGISTER_EXPORTED, _("Results file"))


def usual_place(organisation: Organisation) -> str:
    sites = lookup.sites(organisation)
    return place_name(organisation, is_head_office=settings.IS_HOSTED, site=sites[0] if len(sites) == 1 else "")
