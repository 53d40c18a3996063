"""Code of Conduct's deck, and the game on paper."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from decks.by_game.catalogue import GameDecks
from decks.cards.by_type.scenario import SCENARIO
from decks.cards.by_type.wild import WILD
from decks.cards.kinds import DeckKind
from decks.cards.schema import CardJSON
from decks.cards.wording import listed
from decks.printing.cards import Block, PrintedCard, block, laid_out, source_block
from decks.printing.contacts import contact_blocks
from decks.printing.passages import passage
from decks.printing.print_kit import (
    PrintKit,
    RulesSheet,
    Section,
    board,
    pieces,
    rule_on_sensitive_cards,
    rule_on_slips,
)
from games.conduct.cards import OPTION_COUNTS, PILE
from games.conduct.game import CONDUCT
from games.conduct.rules import DEFAULTS, STAKES


def _scenario(card: CardJSON, number: int) -> PrintedCard:
    options = [Block("option", str(place), passage(option)) for place, option in enumerate(card["options"], 1)]
    in_booklet = [
        Block("answer", "", passage(_policy(card))),
        *block("plain", card.get("guidance")),
        *contact_blocks(card),
        *block("plain", card.get("discussion"), _("Talk it over")),
        *block("small", card.get("policy_url"), _("Policy")),
        *source_block(card),
    ]
    return laid_out(card, _("Scenario %(n)d") % {"n": number}, options, _("Reveal, then see the booklet"), in_booklet)


def _policy(card: CardJSON) -> str:
    if not (options := card.get("policy_options")):
        return _("Our policy is not decided yet") if card.get("undecided") else _("No single right answer")
    wording = ngettext("Our policy: option %(numbers)s", "Our policy: options %(numbers)s", len(options))
    return wording % {"numbers": listed(options)}


def _wild(card: CardJSON, number: int) -> PrintedCard:
    value = ngettext("Worth %(n)d step", "Worth %(n)d steps", card["fields"]) % {"n": card["fields"]}
    in_booklet = [*block("plain", card["answer"], _("Model answer")), *source_block(card)]
    name = _("Wild card %(n)d") % {"n": number}
    return laid_out(card, name, block("answer", value), _("Answer, then see the booklet"), in_booklet)


def equipment(_board: None = None) -> dict[str, Any]:
    return {
        "board": board(CONDUCT.board(DEFAULTS), _("Finish"), _("Forward for a right guess, back for a wrong one.")),
        "pieces": pieces(CONDUCT, _("Pieces and answer tokens: cut them out, and fold each piece so that it stands")),
        "answers": list(range(1, OPTION_COUNTS[-1] + 1)),
        "plates": {
            "caption": _("Betting plates: one for each player"),
            "title": _("Betting plate"),
            "hint": _("Lay your guess face down on your bet."),
            "stakes": [ngettext("%(n)d step", "%(n)d steps", stake) % {"n": stake} for stake in STAKES],
        },
    }


def rules_sheet(_board: None = None) -> RulesSheet:
    """As it is played on paper. `docs/rules.md` has the rules as played on screen."""
    setting_up = [
        _("Each player takes a piece, and the betting plate and four answer tokens that bear its shape."),
        _("Put the pieces on the start. Shuffle the cards into one pile, face down, and keep the booklet shut."),
        _("The oldest player draws first, and play goes clockwise. When the pile runs out, shuffle the used cards."),
    ]
    scenario = [
        _("On your turn, draw a card and read it aloud. If it does not fit your job, imagine that it does."),
        _("If the card says “whom it may concern”, say who that is. “I don't know” is allowed."),
        _("Decide what you would do, and lay the token with that number face down."),
        _(
            "The others guess your choice. Each lays that token face down on their plate, on a bet of 1 to 4 "
            "steps, and keeps a hand over it until all have bet."
        ),
        _(
            "Turn the tokens over. A right guess goes forward by its bet, and a wrong one back by it, as far as "
            "the start. You go forward one step for each right guess, and never back."
        ),
        _("Find the card's number in the booklet, and read out only that entry. Talk it over."),
    ]
    wild_card = [
        _("Nobody bets. Read out the card, and answer it aloud."),
        _("Then read out the model answer from the booklet. The others vote; a tie counts as right."),
        _("If you were right, go forward by the card's steps. If not, go back by them, as far as the start."),
    ]
    end = [
        _(
            "The first piece to reach the finish wins. If several do on one card, the one that would have gone "
            "furthest wins. Talk that card over like any other."
        ),
        _("When time is up, play the turn to its end. The furthest piece wins, and equal pieces share the win."),
    ]
    return RulesSheet(
        _("Code of Conduct"),
        _("For 2 to 6 players and up to %(minutes)d minutes. You need scissors and a clock.")
        % {"minutes": DEFAULTS.minutes},
        [
            Section(_("Setting up"), [*setting_up, rule_on_sensitive_cards()]),
            Section(_("A scenario"), scenario, numbered=True),
            Section(_("A wild card"), wild_card, numbered=True),
            Section(_("The end"), end),
        ],
    )


def workshop_rules(_board: None = None) -> RulesSheet:
    usual = rules_sheet()
    setting_up, scenario, wild_card, end = usual.sections
    taking = setting_up.points[0]
    stacking = _("Put the pieces on the start. Stack the cards face down, with card 1 on top. Keep the booklet shut.")
    turns = _("The oldest player draws first, and play goes clockwise. Each player needs a pen and their slips.")
    drawing, *betting = scenario.points
    last_card = _("If someone wins early, still play the cards that are left. After the last, the furthest piece wins.")
    sections = [
        replace(setting_up, points=[taking, stacking, turns, rule_on_sensitive_cards()]),
        replace(scenario, points=[drawing, rule_on_slips(), *betting]),
        wild_card,
        replace(end, points=[end.points[0], last_card]),
    ]
    return replace(usual, sections=sections)


DECKS = GameDecks(
    kinds=(DeckKind(PILE, gettext_lazy("Code of Conduct"), (SCENARIO, WILD), in_sheets=True),),
    print_kit=PrintKit(
        {SCENARIO.name: _scenario, WILD.name: _wild}, rules_sheet, equipment, workshop_rules=workshop_rules
    ),
)
