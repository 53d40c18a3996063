"""What can be done to a table from outside the game: seating, the clocks, skipping and ending."""

from collections.abc import Collection
from datetime import datetime, timedelta

from games.table import events, moves, rules
from games.table.events import Event
from games.table.moves import IllegalMove, require_within
from games.table.state import TableState


def control(state: TableState, move: moves.Control, now: datetime, seat_limits: range) -> list[Event]:
    if isinstance(move, moves.Leave | moves.MarkAway | moves.MarkBack):
        require_within("seat", move.seat, range(len(state.seats)))
    match move:
        case moves.Tick():
            clocks = [
                (rules.game_deadline(state), events.TimeRanOut()),
                (rules.card_deadline(state), events.CardTimeRanOut()),
            ]
            return [event for deadline, event in clocks if deadline and deadline <= now]
        case moves.End():
            has_moved = state.winners or any(seat.position for seat in state.seats)
            return [] if state.over else [events.GameEnded(rules.leaders(state) if has_moved else ())]
        case moves.Undo(back_to):
            return [back_to]
        case moves.Leave(seat):
            return [events.SeatVacated(seat) if state.started else events.SeatRemoved(seat)]
        case moves.PlayOn() if can_play_on(state):
            return [events.PlayedOn()]
        case moves.AddTime(minutes) if state.started:
            return _add_time(state, timedelta(minutes=minutes), now)
        case moves.CallLastCard() if state.started:
            return _call_last_card(state, now)
        case _ if state.over:
            raise IllegalMove("game_over")
        case moves.Join():
            if state.free_seat == seat_limits[-1]:
                raise IllegalMove("table_full")
            return rules.retake(state, state.free_seat) if state.free_seat < len(state.seats) else [events.SeatJoined()]
        case moves.AddCard(pile, card):
            return [events.CardAdded(pile, card)]
        case _ if not state.started:
            raise IllegalMove("not_started")
    return _control_play(state, move, now)


def can_play_on(state: TableState) -> bool:
    """A table that has a winner early may go on drawing cards."""
    return state.over and bool(state.finishers) and not state.time_is_up


def may_pass(state: TableState, seats: Collection[int | None], *, is_sensitive: bool) -> bool:
    """Whether someone who acts for these seats may put the card away. The game master's Skip needs no leave."""
    turn = state.turn
    if turn is None or turn.resolved or not state.running:
        return False
    return is_sensitive or (turn.drawer in seats and not turn.is_under_way)


def _control_play(state: TableState, move: moves.Control, now: datetime) -> list[Event]:
    match move:
        case moves.MarkAway(seat):
            return [] if state.seats[seat].away else [events.SeatWentAway(seat)]
        case moves.MarkBack(seat) if not state.seats[seat].vacant:
            return [events.SeatCameBack(seat)] if state.seats[seat].away else []
        case moves.Pause():
            return [] if state.paused_at else [events.Paused(now)]
        case moves.Resume():
            return [events.Resumed(now)] if state.paused_at else []
        case moves.Skip():
            if state.turn is None:
                raise IllegalMove("no_card")
            return rules.close_card(state) if state.turn.resolved else [events.CardPassed()]
    raise IllegalMove("illegal_move")


def _add_time(state: TableState, more: timedelta, now: datetime) -> list[Event]:
    """It also takes back the call of the last card, and does only that in a game with no time limit."""
    if state.ends_at is None and not state.time_is_up:
        raise IllegalMove("no_time_limit")
    added = events.TimeAdded(state.ends_at and max(state.ends_at, state.paused_at or now) + more)
    if not (state.over and state.time_is_up) or state.finishers:
        return [added]
    return [added, events.PlayedOn() if state.is_won else events.Reopened()]


def _call_last_card(state: TableState, now: datetime) -> list[Event]:
    """A paused table resumes, so that it can finish. One that has a winner can no longer play on."""
    resumed: list[Event] = [events.Resumed(now)] if state.paused_at else []
    has_stopped_for_good = state.over and not can_play_on(state)
    return resumed if state.time_is_up or has_stopped_for_good else [*resumed, events.LastCardCalled()]
