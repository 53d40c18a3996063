"""Random tables: legal moves mixed with joins, departures, absences, pauses, skips, undos and the clock."""

from contextlib import suppress
from dataclasses import fields

from games.table.moves import (
    AddTime,
    CallLastCard,
    IllegalMove,
    Join,
    Leave,
    MarkAway,
    MarkBack,
    Pause,
    PlayOn,
    Resume,
    Skip,
)


def random_move(table, random):
    """A seat and one of its legal moves, or None if no seat has any."""
    legal = [table.view(seat).moves for seat in range(len(table.state.seats))]
    choices = [
        (seat, move_type)
        for seat, names in enumerate(legal)
        for move_type in table.game.moves
        if move_type.name in names
    ]
    if not choices:
        return None
    seat, move_type = random.choice(choices)
    return seat, move_type(**{field.name: random.choice(VALUES.get(field.name, [None])) for field in fields(move_type)})


VALUES = {"option": [1, 2, 3], "stake": [1, 2, 3, 4], "right": [True, False], "contact": [None, 1]}
VALUES |= dict.fromkeys(["analysis", "convincing", "rationality"], "ab")


def disturb(table, random):
    seat = random.randrange(len(table.state.seats))
    upsets = [Join(), MarkAway(seat), MarkBack(seat), MarkBack(seat), Pause(), Resume(), Resume(), "undo", "wait"]
    upsets += [Join(), Leave(seat), Skip(), AddTime(5), PlayOn(), CallLastCard()]
    with suppress(IllegalMove):
        match random.choice(upsets):
            case "undo":
                table.undo()
            case "wait":
                table.wait(minutes=random.randrange(8))
            case control:
                table.control(control)


def random_states(table, random, turns=150, upsets=0.15):
    for _turn in range(turns):
        move = random_move(table, random)
        if move is None or random.random() < upsets:
            disturb(table, random)
        else:
            table.play(*move)
        yield table.state


def assert_not_stuck(table):
    """Whoever is waited for can move. If nobody is, the view says why."""
    view = table.view()
    if view.phase == "over" or view.paused or view.too_few_seats:
        return
    assert view.waiting_for
    assert all(set(table.view(seat).moves) - {"own_answer"} for seat in view.waiting_for)
