"""How the shared events change a table."""

from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from games.table import events
from games.table.state import TALKING, Pile, Seat, TableState

S = TypeVar("S", bound=TableState)


def evolve(state: S, event: events.Event) -> S:
    if event.opens_step:
        state = replace(state, step=state.step + 1)
    turn = state.turn
    match event:
        case events.SeatJoined():
            return replace(state, seats=(*state.seats, Seat(late=turn is not None)))
        case events.SeatRemoved(seat):
            return replace(state, seats=state.seats[:seat] + state.seats[seat + 1 :])
        case events.SeatVacated(seat):
            return _with_seat(state, seat, replace(state.seats[seat], away=True, vacant=True))
        case events.SeatRetaken(seat):  # a win does not pass to the seat's next holder
            finishers = tuple(other for other in state.finishers if other != seat)
            winners = tuple(other for other in state.winners if other != seat)
            state = replace(state, finishers=finishers, winners=winners, is_won=state.is_won and bool(winners))
            return _with_seat(state, seat, Seat(late=turn is not None))
        case events.SeatWentAway(seat):
            return _with_seat(state, seat, replace(state.seats[seat], away=True))
        case events.SeatCameBack(seat):
            return _with_seat(state, seat, replace(state.seats[seat], away=False))
        case events.Started(settings, seeds, first_seat, ends_at):
            return replace(state, started=True, settings=settings, seeds=seeds, active=first_seat, ends_at=ends_at)
        case events.PileFilled(name, cards):
            return _with_pile(state, name, Pile(cards, fills=state.piles.get(name, Pile()).fills + 1))
        case events.CardAdded(name, card):
            pile = state.piles.get(name, Pile())
            return _with_pile(state, name, replace(pile, cards=(card, *pile.cards)))
        case events.CardDrawn(name, card):
            pile = state.piles[name]
            state = replace(state, extra_drawer=None, is_extra_card=state.extra_drawer is not None, passed=False)
            return _with_pile(state, name, replace(pile, cards=pile.cards[1:], discards=(*pile.discards, card)))
        case events.VoteCast(seat, right) if turn:
            return replace(state, turn=replace(turn, votes={**turn.votes, seat: right}))
        case events.Outcome() if turn:
            return replace(state, turn=replace(turn, phase=TALKING, ends_at=None))
        case events.PiecesMoved(advances) if turn:
            for advance in advances:
                state = _with_seat(state, advance.seat, replace(state.seats[advance.seat], position=advance.to))
            return replace(state, turn=replace(turn, advances=advances))
        case events.FinishReached(seats) if not state.winners:
            return replace(state, finishers=seats)
        case events.ExtraDrawOwed(seat):
            return replace(state, extra_drawer=seat)
        case events.ExtraDrawDropped():
            return replace(state, extra_drawer=None)
        case events.CardClosed():
            return _cleared(state)
        case events.CardPassed() if turn:
            return _cleared(replace(state, passed=True, extra_drawer=turn.drawer if state.is_extra_card else None))
        case events.TurnPassed(seat):
            return replace(state, active=seat, extra_drawer=None)
        case events.Paused(at):
            return replace(state, paused_at=at)
        case events.Resumed(at) if state.paused_at:
            pause = at - state.paused_at
            turn = turn and replace(turn, ends_at=turn.ends_at and turn.ends_at + pause)
            return replace(state, paused_at=None, turn=turn, ends_at=state.ends_at and state.ends_at + pause)
        case events.TimeAdded(ends_at):
            return replace(state, ends_at=ends_at, time_is_up=False)
        case events.PlayedOn():
            return replace(state, over=False, finishers=(), is_won=True)
        case events.Reopened():
            return replace(state, over=False, winners=())
        case events.TimeRanOut() | events.LastCardCalled():
            return replace(state, time_is_up=True)
        case events.CardTimeRanOut() if turn:
            return replace(state, turn=replace(turn, ends_at=None))
        case events.Undone(positions, piles, active, extra_drawer, winners):
            # Seats that joined since stay, on the start field.
            pairs = zip_longest(range(len(state.seats)), positions, fillvalue=0)
            seats_before = tuple(replace(state.seats[seat], position=position) for seat, position in pairs)
            state = replace(state, seats=seats_before, piles=piles, active=active, extra_drawer=extra_drawer)
            return _cleared(
                replace(state, finishers=(), over=False, winners=winners, is_won=bool(winners), passed=False)
            )
        case events.GameEnded(winners):
            return _cleared(replace(state, over=True, winners=winners, paused_at=None, extra_drawer=None))
    return state


def _with_seat(state: S, number: int, seat: Seat) -> S:
    return replace(state, seats=(*state.seats[:number], seat, *state.seats[number + 1 :]))


def _with_pile(state: S, name: str, pile: Pile) -> S:
    return replace(state, piles={**state.piles, name: pile})


def _cleared(state: S) -> S:
    return replace(state, turn=None, seats=tuple(replace(seat, late=False) for seat in state.seats))
