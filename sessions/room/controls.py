"""What a game master can do to a table, or to all of them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.write_lock import transactions
from games.table import moves
from games.table.state import LOBBY
from sessions.failures import log_failure
from sessions.models import Table, Workshop
from sessions.people import seating
from sessions.play import storage, writer
from sessions.play.writer import OpenTable
from sessions.refusals import SENTENCES, Conflict, Malformed, Refusal

MINUTES_TO_ADD = range(1, 241)
USUAL_MINUTES_TO_ADD = 5
# With these, a table has nothing to gain from an order that is given to all.
NOT_MEANT_FOR_IT = {"already_started", "not_started", "game_over"}

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    control: str
    seat: int | None = None
    minutes: int = USUAL_MINUTES_TO_ADD
    text: str = ""
    step: str = ""  # what the game master was looking at: two of them must not undo two cards

    @property
    def which_seat(self) -> int:
        if self.seat is None:
            raise Malformed("invalid", _("Say which seat."))
        return self.seat


def _set(opened: OpenTable, **fields: object) -> None:
    if opened.table.workshop.ended_at:
        raise Conflict("workshop_ended")
    vars(opened.table).update(fields)
    opened.changed = True


def _remove(opened: OpenTable, order: Order) -> None:
    moves.require_within("seat", order.which_seat, range(len(opened.state.seats)))
    for player in opened.table.players.filter(seat=order.which_seat):
        seating.shut_out(opened, player)


CONTROLS: dict[str, Callable[[OpenTable, Order], None]] = {
    "pause": lambda opened, order: opened.control(moves.Pause()),
    "resume": lambda opened, order: opened.control(moves.Resume()),
    "add_time": lambda opened, order: opened.control(moves.AddTime(order.minutes)),
    "skip": lambda opened, order: opened.control(moves.Skip()),
    "undo": lambda opened, order: opened.control(opened.game.undo_move(storage.events_of(opened.table))),
    "last_card": lambda opened, order: opened.control(moves.CallLastCard()),
    "end": lambda opened, order: opened.control(moves.End()),
    "play_on": lambda opened, order: opened.control(moves.PlayOn()),
    "away": lambda opened, order: opened.control(moves.MarkAway(order.which_seat)),
    "back": lambda opened, order: opened.control(moves.MarkBack(order.which_seat)),
    "remove": _remove,
    "move_up": lambda opened, order: seating.move_seat_up(opened, order.which_seat),
    "message": lambda opened, order: _set(opened, message=order.text),
    "lock": lambda opened, order: _set(opened, locked=True),
    "unlock": lambda opened, order: _set(opened, locked=False),
}
START = "start"
FOR_ALL = (START, "pause", "resume", "add_time", "last_card", "end", "message", "lock", "unlock")
# These do not give way to moves: after a crash halfway, a form that is sent again would reach some tables twice.
NOT_REPEATABLE = {"add_time"}


def apply_control(table: Table, order: Order) -> None:
    if order.control == START:
        writer.start(table, order.seat or 0)
        return
    with writer.open_table(table.pk) as opened:
        if order.step and order.step != str(opened.state.step):
            raise Conflict("stale_step", _("The table has moved on since you looked. Nothing was changed."))
        CONTROLS[order.control](opened, order)


def apply_to_all(workshop: Workshop, order: Order) -> list[str]:
    """Does what it can. Returns a sentence for each table that it should have reached and could not."""
    failures = []
    tables = workshop.tables.all()
    for table in tables if order.control in NOT_REPEATABLE else transactions.in_turns(tables):
        if order.control in {START, "end"} and not table.has_seats:
            continue
        if order.control == "end" and table.phase == LOBBY:  # an end is for good, and these players have had no game
            failures.append(_("%(table)s had not started, so it can still play.") % {"table": table})
            continue
        try:
            apply_control(table, order)
        except Refusal as refusal:
            if refusal.code not in NOT_MEANT_FOR_IT:
                failures.append(f"{table}: {refusal.detail}")
        except Exception as error:
            log_failure(logger, f"The control {order.control} failed at table {table.pk}", error)
            failures.append(f"{table}: {SENTENCES['not_stored']}")
    return failures
