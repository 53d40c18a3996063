"""Who sees what of the card on the table."""

from dataclasses import dataclass

from games.conduct.state import ANSWERING, ScenarioTurn, State, Wager, WildTurn
from games.table.views import CardView, PrivateQuestion, Tally, TurnView, Viewer

SCENARIO_FACE = ("text", "options", "tags")
SCENARIO_BACK = (
    "policy_options",
    "undecided",
    "guidance",
    "discussion",
    "policy_url",
    "contact_role",
    "source",
    "clause",
)
WILD_FACE = ("text", "fields")
WILD_BACK = ("answer", "source", "clause")


@dataclass(frozen=True, kw_only=True)
class FaceDown(TurnView):
    your_choice: int | None
    your_bet: Wager | None


@dataclass(frozen=True)
class OpenBet:
    seat: int
    option: int
    stake: int


@dataclass(frozen=True, kw_only=True)
class Revealed(TurnView):
    choice: int | None
    bets: tuple[OpenBet, ...]
    right_guesses: int


@dataclass(frozen=True, kw_only=True)
class Judged(TurnView):
    right: bool | None
    votes: Tally


def show_turn(state: State, viewer: Viewer) -> tuple[CardView, TurnView] | None:
    match state.turn:
        case ScenarioTurn() as turn:
            return _show_scenario(state, turn, viewer)
        case WildTurn() as wild_turn:
            return _show_wild(wild_turn)
    return None


def private_question(state: State) -> PrivateQuestion | None:
    """From the draw until the reveal, each player may say what they would really do."""
    turn = state.turn
    if isinstance(turn, ScenarioTurn) and not turn.resolved:
        return PrivateQuestion(turn.card, turn.scenario.options, range(turn.first_step, state.step + 1))
    return None


def _show_scenario(state: State, turn: ScenarioTurn, viewer: Viewer) -> tuple[CardView, TurnView]:
    named = {"contact": turn.contact.role or turn.contact.text} if turn.contact else {}
    if not turn.resolved:
        return CardView(turn.card, SCENARIO_FACE, named), FaceDown(
            your_choice=turn.choice if viewer == turn.drawer else None,
            your_bet=None if viewer is None else turn.bets.get(viewer),
        )
    bets = tuple(OpenBet(seat, bet.option, bet.stake) for seat, bet in sorted(turn.bets.items()))
    return CardView(turn.card, SCENARIO_FACE + SCENARIO_BACK, named), Revealed(
        advances=turn.advances,
        choice=turn.choice,
        bets=tuple(bet for bet in bets if not state.seats[bet.seat].late),  # or it would pass for the newcomer's
        right_guesses=sum(bet.option == turn.choice for bet in bets),
    )


def _show_wild(turn: WildTurn) -> tuple[CardView, TurnView]:
    card = CardView(turn.card, WILD_FACE if turn.phase == ANSWERING else WILD_FACE + WILD_BACK)
    if not turn.resolved:
        return card, TurnView()
    return card, Judged(advances=turn.advances, right=turn.right, votes=Tally.of(turn.votes))
