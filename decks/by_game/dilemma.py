"""Dilemma's two decks, and the game on paper."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from decks.by_game.catalogue import GameDecks
from decks.cards.by_type.dilemma import DILEMMA
from decks.cards.by_type.quiz import QUIZ
from decks.cards.kinds import DeckKind
from decks.cards.schema import CardJSON
from decks.printing.cards import Block, PrintedCard, block, laid_out, source_block
from decks.printing.passages import passage
from decks.printing.print_kit import (
    BoardChoice,
    Companion,
    PrintKit,
    RulesSheet,
    Section,
    board,
    pieces,
    rule_on_sensitive_cards,
    rule_on_slips,
)
from games.dilemma.cards import DILEMMA_PILE, QUIZ_PILE
from games.dilemma.game import DILEMMA as GAME
from games.dilemma.rules import BOARD_SIZES, NORMAL, STEPS_BY_CLUES_GIVEN
from games.dilemma.settings import BoardSize, DilemmaSettings

NEEDS_BOTH = gettext_lazy("Dilemma needs both decks. Of a large one, the first %(n)d cards are printed.")


def _quiz(card: CardJSON, number: int) -> PrintedCard:
    clues = [Block("plain", _clue_label(place), passage(clue)) for place, clue in enumerate(card["clues"], 1)]
    face = [
        *clues,
        *block("answer", card["answer"], _("Answer")),
        *block("small", card.get("explanation")),
    ]
    hint = _("For the reader alone. Source in the booklet") if source_block(card) else _("For the reader alone")
    return laid_out(card, _("Question %(n)d") % {"n": number}, face, hint, source_block(card))


def _clue_label(place: int) -> str:
    steps = STEPS_BY_CLUES_GIVEN[place]
    wording = ngettext("Clue %(place)d, for %(steps)d step", "Clue %(place)d, for %(steps)d steps", steps)
    return wording % {"place": place, "steps": steps}


def _dilemma(card: CardJSON, number: int) -> PrintedCard:
    positions = [*block("option", card["position_a"], "A"), *block("option", card["position_b"], "B")]
    in_booklet = [
        *block("plain", card.get("guidance")),
        *block("plain", card.get("discussion"), _("Talk it over")),
        *source_block(card),
    ]
    hint = _("Judge, then see the booklet") if in_booklet else ""
    return laid_out(card, _("Dilemma %(n)d") % {"n": number}, positions, hint, in_booklet)


def equipment(size: BoardSize) -> dict[str, Any]:
    settings = DilemmaSettings(length=size.length, triangles=size.triangles)
    return {
        "board": board(GAME.board(settings), _("Centre"), _("Stop on a triangle, and lead a debate.")),
        "pieces": pieces(GAME, _("Pieces: cut them out, and fold each so that it stands")),
        "ballots": {
            "caption": _("Ballots: one for each judge in each debate"),
            "title": _("Ballot"),
            "hint": _("Tick A or B in each row."),
            "criteria": [_("Analysis"), _("Convincing"), _("Rationality")],
            "result": _("Side with most ticks"),
            # At a full table, five players enter each triangle and three judge each time: a sheet of fifteen.
            "sheets": len(size.triangles),
        },
        "blanks": {"caption": _("Blank cards: write dilemmas that you have met"), "title": _("Our own dilemma")},
    }


def rules_sheet(size: BoardSize) -> RulesSheet:
    """As it is played on paper. `docs/rules.md` has the rules as played on screen."""
    setting_up = [
        _("Put a piece for each player on the start. Shuffle the questions and the dilemmas into two piles."),
        _("Keep both piles face down, and the booklet shut. Dilemmas that you write yourselves go on top."),
        _("The youngest player starts, and play goes clockwise. When a pile runs out, shuffle its used cards."),
    ]
    question = [
        _("On your turn, the player on your right draws a question and reads it out. Nobody else sees the card."),
        _(
            "A right answer moves you three steps. If you miss, you hear the first clue and try for two steps, "
            "then the second clue and try for one."
        ),
        _(
            "The reader says whether an answer is close enough. Anyone can call a vote first: all but you then "
            "see the answer and vote, and a tie counts as right."
        ),
        _("The reader ends by reading out the answer and its explanation."),
        _("Stop on the first triangle that you enter, and lead a debate. A later right answer takes you off it."),
    ]
    dilemma = [
        _("The leader reads out a dilemma. The colleague on their left argues A, and the one on their right B."),
        _("Debate for five minutes; the leader may stop early or add time. Debaters may ask the table for facts."),
        _(
            "All but the debaters fill in a ballot in secret, on the argument and not the position: who analysed "
            "the problem better, who was more convincing, and whose reasoning held together."
        ),
        _("Show the ballots together. Each counts for the side with most ticks. In a tie, the leader's decides."),
        _("If the card points to the booklet, the leader reads out that entry. Where do you meet this choice?"),
        _(
            "The winner moves one step. If that enters a triangle, they lead a new debate at once. Play then "
            "passes on from the player whose turn it was."
        ),
    ]
    end = [
        _("The first piece in the centre wins, with no exact count needed."),
        _("If time runs out, finish the turn and its debates. The furthest piece wins, and equal pieces share."),
        _("Close by asking: what should change here? Write down each change, who will make it, and by when."),
    ]
    return RulesSheet(
        _("Dilemma"),
        _("For 3 to 5 players and about %(least)d to %(most)d minutes. You need scissors, pens and a clock.")
        % {"least": min(size.minutes.values()), "most": max(size.minutes.values())},
        [
            Section(_("Setting up"), [*setting_up, rule_on_sensitive_cards()]),
            Section(_("A question"), question, numbered=True),
            Section(_("A dilemma"), dilemma, numbered=True),
            Section(_("The end"), end),
        ],
    )


def workshop_rules(size: BoardSize) -> RulesSheet:
    usual = rules_sheet(size)
    setting_up, question, dilemma, end = usual.sections
    stacking = [
        _("Put the pieces on the start. Stack the questions and the dilemmas in two piles, lowest number on top."),
        _("Keep both piles face down, and the booklet shut. The youngest player starts, and play goes clockwise."),
    ]
    drawing, steps, *_judging, triangle = question.points
    quietly = [
        _("Whisper each try to the reader, who says if it is close enough. The others think of an answer too."),
        _("The reader then reads out any clues that are left, the answer and its explanation."),
        _("All but the reader tick on their slips how soon they knew it, fold them and put them in the envelope."),
    ]
    *debating, looking_up, moving = dilemma.points
    last_card = _("When the questions run out, debate the dilemmas that are left. The furthest piece then wins.")
    sections = [
        replace(setting_up, points=[*stacking, rule_on_sensitive_cards()]),
        replace(question, points=[drawing, steps, *quietly, triangle]),
        replace(dilemma, points=[*debating, rule_on_slips(), looking_up, moving]),
        replace(end, points=[end.points[0], last_card, end.points[-1]]),
    ]
    return replace(usual, sections=sections)


def _describe(size: BoardSize) -> str:
    facts = {"steps": size.length, "least": min(size.minutes.values()), "most": max(size.minutes.values())}
    return _("%(steps)d steps, about %(least)d to %(most)d minutes") % facts


DECKS = GameDecks(
    kinds=(
        DeckKind(QUIZ_PILE, gettext_lazy("Quiz"), (QUIZ,), in_sheets=True),
        DeckKind(DILEMMA_PILE, gettext_lazy("Dilemma"), (DILEMMA,), in_sheets=True),
    ),
    print_kit=PrintKit(
        {QUIZ.name: _quiz, DILEMMA.name: _dilemma},
        rules_sheet,
        equipment,
        boards=BoardChoice({size.name: size for size in BOARD_SIZES}, NORMAL.name, _describe),
        workshop_rules=workshop_rules,
        companions={
            QUIZ_PILE: Companion(DILEMMA_PILE, gettext_lazy("Dilemma deck"), NEEDS_BOTH),
            DILEMMA_PILE: Companion(QUIZ_PILE, gettext_lazy("Quiz deck"), NEEDS_BOTH),
        },
    ),
)
