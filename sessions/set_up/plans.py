"""What a workshop plays. A programme keeps one plan for all its workshops."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from decks.cards.kinds import KINDS
from decks.models import Deck, DeckVersion
from games.catalogue import GAMES
from games.protocol import Game
from sessions import refusals
from sessions.models import Programme, Workshop
from sessions.play import storage
from sessions.refusals import Malformed
from sessions.set_up.selection import DeckCard, Selection


@dataclass(frozen=True)
class Plan:
    game: str
    settings: dict[str, Any]
    seed: int  # with the cards, it fixes their order
    same_order: bool
    as_colleague: bool
    keeps_register: bool
    cards: Sequence[DeckCard]

    @property
    def columns(self) -> dict[str, Any]:
        """What a workshop and a programme both store in their own row."""
        return {name: value for name, value in vars(self).items() if name != "cards"}


def draw_up(
    game: str,
    selection: Selection,
    settings: Mapping[str, Any],
    *,
    same_order: bool = True,
    as_colleague: bool = False,
    keeps_register: bool = False,
) -> Plan:
    """Each deck is played as its latest version, whatever becomes of it later."""
    rules = GAMES[game]
    with refusals.from_the_rules():
        agreed = storage.as_json(rules.agree_settings(settings))
    _check_decks(rules, selection.decks)
    return Plan(game, agreed, secrets.randbits(62), same_order, as_colleague, keeps_register, selection.chosen())


def plan_of(source: Workshop | Programme) -> Plan:
    """Without the cards that a workshop's tables wrote."""
    stored = source.cards.exclude(version=None).values_list("version", "content")
    versions = DeckVersion.objects.in_bulk({version for version, _content in stored})
    cards = [DeckCard(versions[version], content) for version, content in stored]
    return Plan(
        source.game, source.settings, source.seed, source.same_order, source.as_colleague, source.keeps_register, cards
    )


def with_newest_cards(plan: Plan) -> Plan:
    """The same cards as their decks have them today. One that was deleted, or has become sensitive, is left out."""
    decks = Deck.objects.filter(pk__in={each.version.deck_id for each in plan.cards})
    today = {each.id: each for each in Selection(list(decks)).offered()}
    cards = [
        today[old.id]
        for old in plan.cards
        if old.id in today and (old.card.get("sensitive") or not today[old.id].card.get("sensitive"))
    ]
    if {each.pile for each in cards} != {each.pile for each in plan.cards}:
        raise Malformed("empty_pile", _("The newest version of a deck has none of these cards."))
    return replace(plan, cards=cards)


def has_newer_cards(source: Workshop | Programme) -> bool:
    played = DeckVersion.objects.filter(pk__in=source.cards.values("version"))
    return played.filter(deck__versions__number__gt=F("number")).exists()


def _check_decks(rules: Game[Any], decks: Sequence[Deck]) -> None:
    for deck in decks:
        if deck.kind not in rules.deck_kinds:
            about = {"title": deck.title, "kind": KINDS[deck.kind].label}
            raise Malformed("wrong_decks", _("“%(title)s” is a %(kind)s deck, which this game does not use.") % about)
    for kind in rules.deck_kinds:
        found = sum(deck.kind == kind for deck in decks)
        if found == 0:
            raise Malformed("wrong_decks", _("This game needs a %(kind)s deck.") % {"kind": KINDS[kind].label})
        if found > 1 and rules.one_deck_of_each_kind:
            counted = {"kind": KINDS[kind].label, "found": found}
            raise Malformed("wrong_decks", _("This game takes exactly one %(kind)s deck, not %(found)d.") % counted)
