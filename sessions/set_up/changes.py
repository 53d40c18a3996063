"""What can be done to a workshop after it is set up: changing it, running it again and deleting it."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Deed, Member
from accounts.write_lock import transactions
from games.table.events import CardDrawn
from sessions import write_ahead_log
from sessions.models import Device, Player, StoredEvent, Table, Workshop
from sessions.play import writer
from sessions.play.announcements import announce_on_commit
from sessions.refusals import Conflict
from sessions.set_up import plans, workshops
from sessions.set_up.ways import Way

CARDS_AT_A_TIME = 200


def anyone_has_joined(workshop: Workshop) -> bool:
    """On a phone, or on the register's paper."""
    players = Player.objects.filter(table__workshop=workshop)
    return bool(workshop.headcount) or any(
        rows.exists() for rows in (players, workshop.runs, workshop.register_entries)
    )


@transaction.atomic
def change(workshop: Workshop, title: str, tables: int | None = None, keeps_register: bool | None = None) -> None:
    """None leaves a thing as it is."""
    stored = workshop.lock()
    stored.title = title
    if keeps_register not in {None, stored.keeps_register}:
        if anyone_has_joined(stored) or stored.play_ended_at:
            raise Conflict("already_joined", _("Someone has joined, so the register cannot be turned on or off."))
        stored.keeps_register = bool(keeps_register)
    stored.save(update_fields=["title", "keeps_register"])
    if tables is not None and stored.has_tables and not stored.play_ended_at:
        _set_tables(stored, tables)
    writer.update_all_unread(stored.tables.all())


def run_again(workshop: Workshop, title: str, *, newest_cards: bool = False) -> Workshop:
    """A programme's workshop stays in it, and so gets the programme's cards."""
    if workshop.received_from:
        raise Conflict("played_elsewhere", _("This workshop came in a file, so it cannot be run again from here."))
    plan = plans.plan_of(workshop.programme or workshop)
    if newest_cards:
        plan = plans.with_newest_cards(plan)
    tables = workshop.tables.count()
    return workshops.create_from_plan(
        workshop.organisation, title, plan, tables, workshop.site, workshop.programme, Way.as_in(workshop)
    )


def copy_as(workshop: Workshop, way: Way) -> Workshop:
    """With its very cards, even if its programme has newer ones by now."""
    plan = plans.plan_of(workshop)
    return workshops.create_from_plan(
        workshop.organisation, workshop.title, plan, 0, workshop.site, workshop.programme, way
    )


def can_be_deleted(workshop: Workshop) -> bool:
    """Actions mean that it took place, perhaps on paper."""
    was_played = StoredEvent.objects.filter(table__workshop=workshop, type=CardDrawn.__name__)
    return workshop.rehearsal or not (workshop.headcount or was_played.exists() or workshop.actions.exists())


@transactions.repeatable
def delete(workshop: Workshop, by: Member) -> None:
    stored = workshop.lock()
    release_screens(stored.tables.all())
    if not can_be_deleted(stored):
        raise Conflict("was_played", _("This workshop was played, so it cannot be deleted."))
    audit.record(stored.organisation, by, Deed.WORKSHOP_DELETED, stored.title)
    erase(stored)
    transaction.on_commit(write_ahead_log.empty, robust=True)


def erase(workshop: Workshop) -> None:
    """A table at a time, from the last, so that other workshops play on."""
    for table in transactions.in_turns(workshop.tables.order_by("-number").values_list("pk", flat=True)):
        release_screens(tables := workshop.tables.filter(pk=table))
        Device.objects.filter(players__table=table).delete()
        tables.delete()
    cards = list(workshop.cards.values_list("pk", flat=True))
    for first in transactions.in_turns(range(0, len(cards), CARDS_AT_A_TIME)):
        workshop.cards.filter(pk__in=cards[first : first + CARDS_AT_A_TIME]).delete()
    workshop.delete()


def release_screens(tables: QuerySet[Table]) -> None:
    """Before these tables are deleted. They are locked, so that no move adds a row meanwhile."""
    for table_id, revision in tables.select_for_update().values_list("pk", "revision"):
        announce_on_commit(table_id, revision + 1)  # its screens look, and find it gone


def _set_tables(workshop: Workshop, wanted: int) -> None:
    spare = workshop.tables.filter(number__gt=wanted)
    release_screens(spare)
    if used := spare.filter(Q(players__isnull=False) | Q(events__isnull=False)).last():
        raise Conflict("table_in_use", _("%(table)s has had players, so it cannot be removed.") % {"table": used})
    spare.delete()
    workshops.add_tables(workshop, range(workshop.tables.count() + 1, wanted + 1))
