"""What is wrong, and will not put itself right. Each need has one remedy. A table that talks for long has no need."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import addresses
from accounts.directory import common_roles
from accounts.directory.lookup import Directory
from decks.cards.wording import asks_whom, listed
from games.table.state import LOBBY, OVER
from sessions.console.stages import Stage
from sessions.models import NoteStatus, Table, Workshop, WorkshopCard
from sessions.room.safeguarding import safeguarding_contact

Entry = dict[str, Any]  # a table, from `overview.of_room`


@dataclass(frozen=True)
class Need:
    key: str
    words: str
    remedy: str
    control: str = ""  # what the remedy orders, or else
    url: str = ""  # the page that it opens
    table: Table | None = None


def of_room(workshop: Workshop, stage: Stage, entries: list[Entry]) -> list[Need]:
    """The most urgent come first."""
    at_tables = [need for entry in entries for need in _at_table(workshop, stage, entry)]
    before_play = _before_play(workshop, entries) if stage == Stage.JOIN else ()
    return [*at_tables, *before_play]


def beside_the_tables(workshop: Workshop, stage: Stage) -> list[Need]:
    return [*(_safeguarding(workshop) if stage == Stage.JOIN else ()), *unread_notes(workshop)]


def of_link(workshop: Workshop, hand: Iterable[WorkshopCard]) -> list[Need]:
    if workshop.ended_at:
        return unread_notes(workshop)
    return [*unread_notes(workshop), *_roles_to_call(workshop, hand), *_safeguarding(workshop)]


def unread_notes(workshop: Workshop) -> list[Need]:
    if not (count := workshop.notes.filter(status=NoteStatus.WAITING).count()):
        return []
    words = ngettext("%(n)d note is waiting to be read.", "%(n)d notes are waiting to be read.", count) % {"n": count}
    return [Need("notes", words, _("Read the notes"), url=_page("notes", workshop, workshop.pk))]


def _before_play(workshop: Workshop, entries: list[Entry]) -> Iterator[Need]:
    if addresses.is_loopback(workshop.address):
        check = _page("room-check", workshop, workshop.pk)
        yield Need("address", _("Phones cannot reach this address."), _("Room check"), url=check)
    seated = [entry for entry in entries if entry["seats"]]
    short = sum(entry["view"]["too_few_seats"] for entry in seated)
    if short and len(seated) > 1:
        words = ngettext(
            "%(n)d table has too few players. Is everyone here?",
            "%(n)d tables have too few players. Is everyone here?",
            short,
        )
        yield Need("uneven", words % {"n": short}, _("Even out the tables"), control="even_out")


def _roles_to_call(workshop: Workshop, hand: Iterable[WorkshopCard]) -> Iterator[Need]:
    """People pick from the directory, and their picks are counted at once. So a missing role cannot be added later."""
    directory = Directory(workshop.organisation_id, workshop.site)
    scenarios = [card.content for card in hand if card.content["type"] == "scenario"]
    asked = {card["contact_role"] for card in scenarios if asks_whom(card) and card.get("contact_role")}
    missing = sorted(common_roles.translated(role) for role in asked if directory.role_called(role) is None)
    if missing and directory.roles:  # with no directory, they pick from the usual roles
        words = _("The cards ask whom to call, but people cannot pick these: %(roles)s.") % {"roles": listed(missing)}
        yield Need("roles", words, _("Directory"), url=_page("directory", workshop))


def _safeguarding(workshop: Workshop) -> Iterator[Need]:
    if not workshop.rehearsal and safeguarding_contact(workshop) is None:
        words = _("Players cannot be shown a safeguarding contact yet.")
        yield Need("safeguarding", words, _("Add one"), url=_page("directory", workshop))


def _at_table(workshop: Workshop, stage: Stage, entry: Entry) -> Iterator[Need]:
    table, view = entry["table"], entry["view"]

    def need(words: str, remedy: str, **how: str) -> Need:
        return Need(f"table-{table.number}", _filled(words, table=table), remedy, table=table, **how)

    if view is None:
        yield need(_("%(table)s has stopped."), _("See what to do"), url=_page("console-table", workshop, table.pk))
    elif stage != Stage.PLAY or not entry["seats"] or view["phase"] == OVER or view["paused"]:
        return
    elif view["too_few_seats"]:
        people = _page("people", workshop, workshop.pk)
        yield need(_("%(table)s has too few players."), _("Move players"), url=people)
    elif view["phase"] == LOBBY:
        yield need(_("%(table)s has not started."), _("Start it"), control="start")
    elif entry["minutes_waited"] and not entry["is_talking"]:
        yield from _lost_phones(workshop, entry)


def _lost_phones(workshop: Workshop, entry: Entry) -> Iterator[Need]:
    table, minutes = entry["table"], entry["minutes_waited"]
    can_spare_one = sum(not seat["away"] for seat in entry["seats"]) > workshop.rules.seat_limits[0]
    for seat in entry["seats"]:
        if seat["number"] in entry["view"]["waiting_for"] and all(person["offline"] for person in seat["players"]):
            key, name = f"seat-{table.number}-{seat['number']}", seat["name"]
            sentence = ngettext(
                "%(table)s has waited %(n)s minute for %(name)s, whose phone is offline.",
                "%(table)s has waited %(n)s minutes for %(name)s, whose phone is offline.",
                minutes,
            )
            need = partial(Need, key, _filled(sentence, table=table, n=minutes, name=name), table=table)
            if can_spare_one:
                yield need(_filled(_("Go on without %(name)s"), name=name), control=f"away {seat['number']}")
            else:
                player = _page("player", workshop, seat["players"][0]["id"])
                yield need(_filled(_("Give %(name)s another phone"), name=name), url=player)


def _filled(sentence: str, **values: object) -> SafeString:
    """The table stands out, and a name in another script cannot reorder the sentence around it."""
    markup = {"table": "<strong>{}</strong>", "name": "<bdi>{}</bdi>"}
    return mark_safe(
        escape(sentence) % {key: format_html(markup.get(key, "{}"), value) for key, value in values.items()}
    )


def _page(route: str, workshop: Workshop, *ids: object) -> str:
    return reverse(route, args=[workshop.organisation.slug, *ids])
