"""Reading either kind of file into one organisation. A faulty file leaves nothing behind."""

from copy import copy
from dataclasses import dataclass
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.members import membership
from accounts.models import Deed, Member, MemberRole, Organisation
from accounts.write_lock import transactions
from accounts.write_lock.rehearsal import rehearsal
from decks.models import Picture
from programmes.exchange import archive, kits, shapes, unsent
from programmes.exchange.parts import actions, workshops
from programmes.exchange.transfer import Incoming, Line, State, begin, one_file_at_a_time, place_name
from reports.models import EvidenceFile
from sessions import write_ahead_log
from sessions.models import Programme
from sessions.refusals import Forbidden

LAPTOP_OWNER = "owner@laptop.invalid"  # an account needs an address, and no mail can reach this one


@dataclass(frozen=True)
class Outcome:
    contents: shapes.Contents
    lines: list[Line]
    programme: Programme | None  # a kit's
    home: Programme | None  # the one that all of the sender's own workshops are in

    @property
    def by_state(self) -> dict[State, list[Line]]:
        return {state: [line for line in self.lines if line.state == state] for state in State}

    @property
    def news(self) -> list[Line]:
        return [line for line in self.lines if line.state != State.UNCHANGED and not line.is_out_of_reach]

    @property
    def out_of_reach(self) -> int:
        return sum(line.is_out_of_reach for line in self.lines)

    @property
    def changes_anything(self) -> bool:
        return any(line.state in {State.NEW, State.CHANGED} for line in self.lines)


def preview(reader: archive.Reader, organisation: Organisation, by: Member) -> Outcome:
    """It is the import itself, undone. So it cannot promise anything else.

    A file that changes nothing is kept, as nobody is asked to confirm it: it may say that an older file's note is gone.
    """
    with one_file_at_a_time(organisation):
        rehearsed, outcome = _rehearse(reader, organisation, by)
        transaction.on_commit(write_ahead_log.empty, robust=True)  # a workshop that ended meanwhile could not
        return outcome if outcome.changes_anything else _take(Incoming(organisation, by, reader, rehearsed))


def bring_in(reader: archive.Reader, organisation: Organisation, by: Member | None = None) -> Outcome:
    """On SQLite it gives way to moves, and so commits as it goes. A rehearsal first finds any fault of the file."""
    with one_file_at_a_time(organisation):
        rehearsed = _rehearse(reader, organisation, by)[0] if transactions.unlocked() else None
        return _take(Incoming(organisation, by, reader, rehearsed))


def _rehearse(reader: archive.Reader, organisation: Organisation, by: Member | None) -> tuple[Incoming, Outcome]:
    incoming = Incoming(copy(organisation), by, copy(reader))  # it changes the one, and uses up the other's limits
    with rehearsal(EvidenceFile.content.field, Picture.jpeg.field):
        return incoming, _take(incoming)


@transaction.atomic
def _take(incoming: Incoming) -> Outcome:
    organisation, by, contents, kit = (
        incoming.organisation,
        incoming.by,
        incoming.reader.contents,
        incoming.reader.contents.kit,
    )
    if kit and by and not by.leads_programmes:
        raise Forbidden("permission_denied", _("Only a game master who works for every site can bring in a kit."))
    begin(organisation, place_name(organisation, is_head_office=kit is None, site=kit.only_site if kit else ""))
    before = unsent.parcels(incoming) if kit else []
    with archive.distrusting():
        programme = kits.take(incoming, kit) if kit else None
        for workshop in transactions.in_turns(contents.workshops):
            workshops.take(incoming, workshop)
        for action in transactions.in_turns(contents.site_actions):
            actions.take_of_site(incoming, action)
    if kit:
        unsent.mark_what_came(incoming, before)
    outcome = Outcome(contents, incoming.lines, programme, _home(incoming, contents))
    if outcome.changes_anything:
        audit.record(organisation, by, Deed.FILE_BROUGHT_IN, f"{contents.place} ({contents.made_on})")
        transaction.on_commit(write_ahead_log.empty, robust=True)  # it may have erased a note or a name
    return outcome


@transaction.atomic
def start_from(reader: archive.Reader, owners_name: str) -> tuple[Member, Outcome]:
    """A new organisation as the kit has it, and an owner with no password."""
    name, kit = reader.contents.organisation, reader.contents.kit
    time_zone = kit.time_zone if kit and kit.time_zone in available_timezones() else "UTC"
    organisation = membership.create_organisation(membership.free_slug(name), name, time_zone)
    owner = membership.add_member(organisation, LAPTOP_OWNER, MemberRole.OWNER)
    owner.user.name = owners_name or _("Game master")
    owner.user.save(update_fields=["name"])
    return owner, bring_in(reader, organisation, owner)


def _home(incoming: Incoming, contents: shapes.Contents) -> Programme | None:
    """A laptop also sends back the older workshops that its kit brought. They do not count."""
    named = {each.programme for each in contents.workshops if each.place == contents.place}
    named |= {each.programme for each in contents.site_actions}
    if len(named) != 1 or (programme := named.pop()) is None:
        return None
    return incoming.organisation.programmes.filter(pk=incoming.shelf("programme").local_id(programme)).first()
