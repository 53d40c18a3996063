"""An ended workshop in a file. Its figures come only from where it was played. The rest can be changed anywhere."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.write_lock import transactions
from games.catalogue import GAMES
from programmes.exchange import ledger, shapes
from programmes.exchange.parts import actions, debriefs, records, registers, sites
from programmes.exchange.transfer import Incoming, Outgoing, State, Transfer
from programmes.models import Travelled
from reports.actions import completion
from reports.models import FollowUp, StoredResults
from sessions.api.serializers import SettingsSerializer
from sessions.models import Mode, Programme, Workshop
from sessions.play import storage
from sessions.play.storage import UnreadableTable

DETAILS = ("title", "site", "programme", "summary", "closed_with_no_actions")
PLAY = ("results", "debrief")


def ended(workshops: QuerySet[Workshop]) -> QuerySet[Workshop]:
    return workshops.filter(rehearsal=False, ended_at__isnull=False)


def pack_all(outgoing: Outgoing, workshops: QuerySet[Workshop]) -> dict[Workshop, shapes.Workshop]:
    """One that cannot be counted is left out, and holds up no other."""
    packed = {}
    for workshop in transactions.in_turns(ended(workshops).order_by("ended_at", "pk")):
        with suppress(UnreadableTable):
            packed[workshop] = _pack(outgoing, workshop.lock())
    return packed


def _pack(outgoing: Outgoing, workshop: Workshop) -> shapes.Workshop:
    assert workshop.ended_at
    play: dict[str, Any] = {
        "results": records.pack(outgoing, workshop),
        "debrief": debriefs.pack_debrief(outgoing, workshop),
    }
    row = outgoing.shelf("workshop").of_local(workshop.pk)
    ledger.set_era(row, 1)
    details = _details(outgoing, workshop, row)
    notes, withheld_notes = debriefs.pack_notes(outgoing, workshop)
    register, erased_rows = registers.pack(outgoing, workshop)
    return shapes.Workshop(
        id=row.global_id,
        place=workshop.received_from or outgoing.organisation.place,
        game=workshop.game,
        mode=Mode(workshop.mode),
        settings=workshop.settings,
        as_colleague=workshop.as_colleague,
        keeps_register=workshop.keeps_register,
        created_at=workshop.created_at,
        play_ended_at=workshop.play_ended_at or workshop.ended_at,
        ended_at=workshop.ended_at,
        revisions=ledger.notice(row, details if workshop.received_from else details | play),
        **details,
        **play,
        notes=notes,
        withheld_notes=withheld_notes,
        pulses=debriefs.pack_pulses(outgoing, workshop),
        actions=[actions.pack(outgoing, action) for action in transactions.in_turns(workshop.actions.all())],
        register=register,
        erased_rows=erased_rows,
    )


def take(incoming: Incoming, given: shapes.Workshop) -> None:
    ours = incoming.organisation.workshops.all()
    here = ours.filter(pk=incoming.shelf("workshop").local_id(given.id)).first()
    if not sites.is_within_reach(incoming, given.site) or (here and not incoming.may_see(here.site)):
        incoming.leave_out_of_reach(_("Workshop"))
        return
    row = incoming.shelf("workshop").of_global(given.id, ours)
    if here is None and row.era:
        incoming.tell(State.LEFT_OUT, _("Workshop"), given.title, _("It was deleted here."))
    elif here and (here.rehearsal or not here.ended_at):  # as after a restore
        incoming.tell(State.LEFT_OUT, _("Workshop"), given.title, _("It has not ended here."))
    else:
        workshop = here.lock() if here else _create(incoming, row, given)
        ledger.set_era(row, 1)
        _merge(incoming, workshop, row, given, is_new=here is None)


def join_programme(incoming: Incoming, programme: Programme, global_id: UUID) -> None:
    """Workshops that came before their programme did."""
    waiting = [row.local_id for row in incoming.shelf("workshop") if row.kept == str(global_id)]
    ours = incoming.organisation.workshops
    ours.filter(pk__in=waiting, programme=None, game=programme.game).update(programme=programme)
    for local_id in waiting:
        ledger.keep(incoming.shelf("workshop").of_local(local_id), None)


def agreed_settings(game: str, given: dict[str, Any]) -> Any:
    known = SettingsSerializer().fields
    serializer = SettingsSerializer(data={name: value for name, value in given.items() if name in known})
    serializer.is_valid(raise_exception=True)
    return storage.as_json(GAMES[game].agree_settings(serializer.validated_data))


def _create(incoming: Incoming, row: Travelled, given: shapes.Workshop) -> Workshop:
    workshop = incoming.organisation.workshops.create(
        pk=row.local_id,
        received_from=given.place,
        game=given.game,
        mode=given.mode,
        settings=agreed_settings(given.game, given.settings),
        seed=0,
        as_colleague=given.as_colleague,
        keeps_register=given.keeps_register,
        play_ended_at=given.play_ended_at,
        ended_at=given.ended_at,
    )
    workshop.created_at = given.created_at  # the column sets itself at first
    return workshop


def _merge(incoming: Incoming, workshop: Workshop, row: Travelled, given: shapes.Workshop, *, is_new: bool) -> None:
    before = _details(incoming, workshop, row)
    if not is_new:
        ledger.notice(row, before)
    taken = ledger.newer_parts(row, given.revisions, DETAILS + PLAY if workshop.received_from else DETAILS)
    _take_details(incoming, workshop, row, given, taken)
    if "results" in taken:
        records.take(incoming, workshop, given.results)
    workshop.save()
    after = _details(incoming, workshop, row)
    ledger.took(row, {name: taken[name] for name in taken if name != "debrief"}, after)
    if "debrief" in taken:
        debriefs.take_cards(incoming, workshop, given.debrief)
    changes = {
        _("details"): before != after,
        _("figures"): "results" in taken,
        _("notes"): debriefs.take_notes(incoming, workshop, given) or "debrief" in taken,
        _("pulse"): debriefs.take_pulses(incoming, workshop, given.pulses),
        _("register"): registers.take(incoming, workshop, given),
    }
    if "debrief" in taken:
        debriefs.take_debrief(incoming, workshop, given.debrief)
        ledger.took(row, {"debrief": taken["debrief"]}, {})  # only now, since the import may be cut off and repeated
    changed = [name for name, is_changed in changes.items() if is_changed]
    remark = _about(workshop, given) if is_new else _(", ").join(changed)
    incoming.tell(State.of(is_new=is_new, is_changed=changed), _("Workshop"), workshop.title, remark)
    for action in transactions.in_turns(given.actions):
        actions.take_of_workshop(incoming, workshop, action)
    completion.review(workshop)
    if changed and not incoming.is_checked:
        records.try_out(workshop)


def _details(transfer: Transfer, workshop: Workshop, row: Travelled) -> dict[str, Any]:
    follow_up = FollowUp.objects.filter(workshop=workshop).first() or FollowUp()
    if workshop.programme_id:
        ledger.keep(row, None)
    awaited = UUID(row.kept) if row.kept else None  # it travels on with the programme that is not here
    return {
        "title": workshop.title,
        "site": sites.packed(transfer, workshop.site) if workshop.site else None,
        "programme": transfer.shelf("programme").global_id(workshop.programme_id) if workshop.programme_id else awaited,
        "summary": follow_up.summary,
        "closed_with_no_actions": follow_up.closed_with_no_actions,
    }


def _take_details(
    incoming: Incoming, workshop: Workshop, row: Travelled, given: shapes.Workshop, taken: dict[str, int]
) -> None:
    if "title" in taken:
        workshop.title = given.title
    if "site" in taken:
        workshop.site = sites.found_or_added(incoming, given.site.id, given.site.name).name if given.site else ""
    if "programme" in taken:
        named = [incoming.shelf("programme").local_id(given.programme)] if given.programme else []
        workshop.programme = incoming.organisation.programmes.filter(pk__in=named, game=workshop.game).first()
        ledger.keep(row, str(given.programme) if given.programme and not workshop.programme else None)
    if workshop.programme and workshop.site and taken.keys() & {"site", "programme"}:
        workshop.programme.sites.add(*incoming.organisation.sites.filter(name=workshop.site))
    if said := {name: getattr(given, name) for name in taken.keys() & {"summary", "closed_with_no_actions"}}:
        FollowUp.objects.update_or_create(workshop=workshop, defaults=said)


def _about(workshop: Workshop, given: shapes.Workshop) -> str:
    alone = _("its programme is not here") if given.programme else _("in no programme")
    people = StoredResults.objects.get(workshop=workshop).record["people"]
    signed = workshop.register_entries.count()
    facts = [
        workshop.site if workshop.site not in workshop.title else "",
        ngettext("%(n)d person", "%(n)d people", people) % {"n": people},
        ngettext("%(n)d name in its register", "%(n)d names in its register", signed) % {"n": signed} if signed else "",
        _("in “%(title)s”") % {"title": workshop.programme.title} if workshop.programme else alone,
    ]
    return _(", ").join(filter(None, facts))
