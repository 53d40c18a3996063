"""Incidents wait in their deck until each is made a card, is discarded, or has been kept for 30 days."""

from collections.abc import Sequence
from functools import partial

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Member
from decks.cards.schema import CardJSON
from decks.incidents.entries import Entry
from decks.models import Card, Deck, Incident
from decks.studio import drafts

erased = Signal()  # after the commit, so that the database's own log can be emptied too


@transaction.atomic
def bring_in(entries: Sequence[Entry], deck: Deck, member: Member) -> Incident:
    """Gives the first. Those that already wait for this member are not added again, and then need no new deck."""
    member.organisation.lock()
    waiting = {
        (each.account, str(each.details)): each for each in Incident.objects.open_to(member).filter(brought_by=member)
    }
    given = {(entry.account, str(entry.details)): entry for entry in entries}
    new = [entry for words, entry in given.items() if words not in waiting]
    if not new:
        return waiting[next(iter(given))]
    if deck._state.adding:
        deck.save()
    shared = {"deck": deck, "brought_by": member, "out_of": len(new), "expires_at": timezone.now() + Incident.KEPT_FOR}
    return Incident.objects.bulk_create(
        Incident(number=number, account=entry.account, details=entry.details, **shared)
        for number, entry in enumerate(new, 1)
    )[0]


def after(incident: Incident, waiting: Sequence[Incident]) -> Incident | None:
    """After the last comes the first that was skipped."""
    place = waiting.index(incident)
    return next(iter([*waiting[place + 1 :], *waiting[:place]]), None)


@transaction.atomic
def make_card(incident: Incident, content: CardJSON) -> Card:
    card = drafts.add_card(incident.deck, content, id=incident.pk, may_wait=True)
    erase(Incident.objects.filter(pk=incident.pk))
    return card


@transaction.atomic
def erase(incidents: QuerySet[Incident]) -> None:
    if not incidents.delete()[0]:
        return
    if connection.vendor == "sqlite":
        _store_anew()
    transaction.on_commit(partial(erased.send, Incident), robust=True)


def erase_expired() -> None:
    expired = Incident.objects.filter(expires_at__lte=timezone.now())
    if expired.exists():  # on SQLite, even a delete that finds nothing waits for the write lock
        erase(expired)


def _store_anew() -> None:
    """SQLite overwrites a deleted row, but not the copies that it left when it moved rows between pages."""
    kept = list(Incident.objects.all())
    Incident.objects.all().delete()
    Incident.objects.bulk_create(kept)
