"""Deck versions in a kit. A deck goes by its global ID, and a version of it by its content."""

from collections.abc import Iterator
from uuid import UUID, uuid5

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.write_lock import transactions
from decks import pictures
from decks.cards import deck_json
from decks.formats import redrawing
from decks.models import Deck, DeckVersion
from decks.studio import drafts, publishing
from programmes.exchange import archive, shapes
from programmes.exchange.ledger import digest_of
from programmes.exchange.transfer import Incoming, Outgoing, State, Transfer
from sessions.models import Programme

STARTER_DECKS = UUID("6f1d3b0e-52c7-4a8e-9d44-0b7a1c5e2f93")  # each installation gives them other IDs


def global_id(transfer: Transfer, local_id: UUID) -> UUID:
    starter_key = Deck.objects.filter(pk=local_id).values_list("starter_key", flat=True).first()
    return _of_starter(starter_key) if starter_key else transfer.shelf("deck").global_id(local_id)


def local_id(transfer: Transfer, deck: UUID, programme: Programme | None) -> UUID:
    """The programme's own if it can be, since figures are added up by deck. One that is not here gets an ID too."""
    played = set(programme.cards.values_list("version__deck", flat=True)) if programme else set()
    if found := next((each for each in played if global_id(transfer, each) == deck), None):
        return found
    original = _original(transfer, deck)
    return original.pk if original else transfer.shelf("deck").of_global(deck).local_id


def pack_versions(outgoing: Outgoing, versions: list[DeckVersion]) -> list[shapes.Version]:
    outgoing.attachments.append(_pictures_of(versions))
    return [
        shapes.Version(global_id(outgoing, each.deck_id), each.number, digest_of(each.document), each.document)
        for each in transactions.in_turns(versions)
    ]


def _pictures_of(versions: list[DeckVersion]) -> Iterator[tuple[str, bytes]]:
    yield from {
        f"pictures/{name}": jpeg for each in versions for name, jpeg in pictures.of_version(each).items()
    }.items()


def take_version(incoming: Incoming, given: shapes.Version) -> DeckVersion:
    """A deck that was made here is never changed: a version that it lacks goes into a copy."""
    if given.document["format"] > deck_json.FORMAT:
        raise archive.newer()
    shapes.require(incoming.is_checked or digest_of(given.document) == given.hash)
    document = incoming.once(given.hash, lambda: deck_json.read_deck(given.document))
    _take_pictures(incoming, document)
    original = _original(incoming, given.deck)
    copy = incoming.organisation.decks.filter(pk=incoming.shelf("deck").local_id(given.deck)).first()
    for version in DeckVersion.objects.filter(deck__in=filter(None, [original, copy])).iterator(1):
        if version.document in (given.document, document):
            incoming.tell(State.UNCHANGED, _("Deck"), document["title"])
            return version
    deck = copy if copy != original else None
    incoming.tell(State.CHANGED if deck else State.NEW, _("Deck"), document["title"])
    return _add_version(incoming, deck or _new_deck(incoming, given.deck, document), given.number, document)


def _new_deck(incoming: Incoming, deck: UUID, document: deck_json.DeckJSON) -> Deck:
    local = incoming.shelf("deck").of_global(deck).local_id
    return drafts.replace_draft(incoming.organisation.decks.create(pk=local), document)


def _add_version(incoming: Incoming, deck: Deck, number: int, document: deck_json.DeckJSON) -> DeckVersion:
    transactions.give_way()
    drafts.lock(deck)
    shapes.require(deck.kind == document["kind"])
    last = deck.versions.aggregate(last=Max("number", default=0))["last"]
    if not number or deck.versions.filter(number=number).exists():  # it has been edited here too
        number = last + 1
    if 0 < last < number and not _has_own_work(incoming, deck, last):
        drafts.replace_draft(deck, document)
    return deck.versions.create(number=number, document=document)


def _has_own_work(incoming: Incoming, deck: Deck, last: int) -> bool:
    if deck.cards.filter(may_wait=True).exists():
        return True
    question = f"{deck.pk} {last} {digest_of(drafts.as_json(deck))}"
    return incoming.once(question, lambda: publishing.has_unpublished_changes(deck))


def _take_pictures(incoming: Incoming, document: deck_json.DeckJSON) -> None:
    for name in transactions.in_turns(pictures.missing(incoming.organisation.pk, document["cards"])):
        if jpeg := incoming.reader.read(f"pictures/{name}", redrawing.MOST_BYTES):
            shapes.require(incoming.is_checked or redrawing.name_of(redrawing.redrawn(jpeg)) == name)
            pictures.store(incoming.organisation.pk, [jpeg])


def _original(transfer: Transfer, deck: UUID) -> Deck | None:
    """One that was made here, or came with the product."""
    starters = (each for each in Deck.objects.filter(organisation=None) if _of_starter(each.starter_key or "") == deck)
    return transfer.organisation.decks.filter(pk=deck).first() or next(starters, None)


def _of_starter(key: str) -> UUID:
    return uuid5(STARTER_DECKS, key)
