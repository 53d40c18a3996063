"""Cards that a table writes into its own pile, as with a box's blank cards."""

from collections.abc import Container
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Deed, Member
from decks.cards.deck_json import make_key
from decks.cards.schema import check_card, first_cause
from decks.models import Deck
from decks.studio import drafts, publishing
from decks.studio.identifying import known_names
from decks.studio.identifying.in_cards import Checker
from games.table.moves import AddCard
from sessions import signals
from sessions.models import Player, Workshop, WorkshopCard
from sessions.play import writer
from sessions.refusals import Conflict, Malformed

MOST_PER_TABLE = 10


@transaction.atomic
def write(player: Player, given: dict[str, Any]) -> None:
    workshop = player.table.workshop.lock()  # its tables share the numbers
    pile = workshop.rules.writable_pile
    if pile is None:
        raise Conflict("no_blank_cards", _("This game has no blank cards."))
    if given.get("picture"):
        raise Malformed("invalid", _("A card that a table writes has no picture."))
    card, problems = check_card(pile, {"type": pile} | given)
    if problems:
        raise Malformed("invalid", first_cause(problems))
    card["key"] = make_key(card, ())
    written = [other.content for other in player.table.written_cards.all()]
    if card in written:
        return
    if len(written) >= MOST_PER_TABLE:
        raise Conflict("no_blank_cards", _("A table can write %(most)d cards.") % {"most": MOST_PER_TABLE})
    number = workshop.cards.aggregate(last=Max("number"))["last"] + 1
    with writer.open_table(player.table_id) as opened:
        opened.control(AddCard(pile, number))
        workshop.cards.create(number=number, pile=pile, content=card, written_at=opened.table)


@transaction.atomic
def keep(card: WorkshopCard, deck: Deck | None, checker: Checker | None = None, replace: Container[str] = ()) -> Deck:
    """Adds it to that deck's draft, or to a new deck. That is published at once, unless it may identify someone."""
    organisation, is_new = card.workshop.lock().organisation, deck is None
    checker = checker or Checker(known_names(organisation))
    card.content = checker.without(card.content, replace)
    deck = deck or organisation.decks.create(title=_("Written by our tables"), kind=card.pile)
    drafts.add_card(deck, card.content)
    if is_new and not checker.sightings(card.content) and not check_card(card.pile, card.content)[1]:
        publishing.publish(deck)
    card.kept = True
    card.save(update_fields=["kept", "content"])
    signals.figures_changed.send(Workshop, workshop=card.workshop)
    return deck


@transaction.atomic
def erase(card: WorkshopCard, by: Member) -> None:
    if card.workshop.lock().ended_at is None:
        raise Conflict("not_ended", _("The card is in its table's pile until the workshop ends."))
    audit.record(by.organisation, by, Deed.CARD_ERASED, card.workshop.title)
    card.delete()
    signals.figures_changed.send(Workshop, workshop=card.workshop)
