"""Who sees what of the card on the table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.dilemma import rules
from games.dilemma.state import CRITERIA, VOTING, DebateTurn, Marks, QuizTurn, Side, State
from games.table.views import CardView, Tally, TurnView, Viewer

QUIZ_BACK = ("text", "answer", "clues", "explanation", "source", "clause", "tags")
DILEMMA_FACE = ("text", "position_a", "position_b", "tags")
DILEMMA_BACK = ("guidance", "discussion", "source", "clause")


@dataclass(frozen=True, kw_only=True)
class Question(TurnView):
    reader: int
    clues_given: int
    steps: int
    right: bool | None
    votes: Tally | None  # of the vote that has just closed


@dataclass(frozen=True)
class Split:
    a: int
    b: int

    @classmethod
    def of(cls, sides: Collection[Side]) -> "Split":
        for_a = sum(side == "a" for side in sides)
        return cls(for_a, len(sides) - for_a)


@dataclass(frozen=True)
class Count:
    judges: Split
    criteria: Mapping[str, Split]

    @classmethod
    def of(cls, ballots: Collection[Marks]) -> "Count":
        criteria = {name: Split.of([getattr(marks, name) for marks in ballots]) for name in CRITERIA}
        return cls(Split.of([marks.side for marks in ballots]), criteria)


@dataclass(frozen=True, kw_only=True)
class Debate(TurnView):
    debaters: Mapping[Side, int]
    winner: Side | None = None
    count: Count | None = None


def show_turn(state: State, viewer: Viewer) -> tuple[CardView, TurnView] | None:
    match state.turn:
        case QuizTurn() as quiz:
            return _quiz_card(state, quiz, viewer), _question(state, quiz)
        case DebateTurn(resolved=False) as debate:
            return CardView(debate.card, DILEMMA_FACE), Debate(debaters=debate.debaters)
        case DebateTurn() as debate:
            count = Count.of(debate.ballots.values()) if debate.winner else None
            debaters = {side: seat for side, seat in debate.debaters.items() if not state.seats[seat].late}
            result = Debate(debaters=debaters, advances=debate.advances, winner=debate.winner, count=count)
            return CardView(debate.card, DILEMMA_FACE + DILEMMA_BACK), result
    return None


def _quiz_card(state: State, quiz: QuizTurn, viewer: Viewer) -> CardView:
    if quiz.resolved:
        return CardView(quiz.card, QUIZ_BACK)
    if viewer in state.others and viewer == rules.reader(state):
        return CardView(quiz.card, ("text", "answer", "clues"))
    is_voter = quiz.phase == VOTING and viewer in state.others
    return CardView(quiz.card, ("text", "answer") if is_voter else ("text",), first={"clues": quiz.clues_given})


def _question(state: State, quiz: QuizTurn) -> Question:
    has_moved = any(advance.by != advance.unused for advance in quiz.advances)
    was_in_centre = state.seats[quiz.drawer].position == state.settings.length and not has_moved
    return Question(
        reader=rules.reader(state),
        clues_given=quiz.clues_given,
        steps=0 if was_in_centre else rules.STEPS_BY_CLUES_GIVEN[quiz.clues_given],
        right=quiz.right,
        votes=Tally.of(quiz.last_votes) if quiz.last_votes else None,
        advances=quiz.advances,
    )
