import pytest

from games.catalogue import GAMES
from games.conduct.moves import Bet, Reveal
from games.table.controls import can_play_on
from games.table.moves import AddTime, Authority, CallLastCard, End, IllegalMove, Pause
from tests.games.conduct import ConductTable
from tests.games.table import NOON


def finish_the_turn(table):
    table.play(1, Bet(1, 3))
    table.play(0, Reveal())
    table.next()


@pytest.mark.parametrize("minutes", [30, None])
def test_the_turn_is_finished_and_the_furthest_piece_wins(minutes):
    table = ConductTable(2, minutes=minutes)
    table.open_bets()
    table.control(CallLastCard())
    assert (table.view().phase, table.view().time_is_up, table.view().up_next) == ("betting", True, None)
    finish_the_turn(table)
    assert (table.view().phase, table.view().winners) == ("over", (1,))
    assert table.game.replay(table.log) == table.state


def test_a_table_between_two_turns_ends_at_once():
    table = ConductTable(3)
    table.place(4, 2, 4)
    table.control(CallLastCard())
    assert table.view().winners == (0, 2)


@pytest.mark.parametrize("minutes_played", [5, 30])
def test_a_paused_table_resumes_so_that_it_can_finish(minutes_played):
    table = ConductTable(2, minutes=30)
    table.open_bets()
    table.wait(minutes=minutes_played)
    table.control(Pause())
    table.control(CallLastCard())
    finish_the_turn(table)
    assert table.view().phase == "over"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_table_that_has_not_started_has_no_last_card(game):
    with pytest.raises(IllegalMove, match="not_started"):
        game.decide(game.state(), Authority.GAME_MASTER, CallLastCard(), NOON)


def test_a_table_with_an_early_winner_can_no_longer_play_on():
    table = ConductTable(2)
    table.place(0, 19)
    table.open_bets()
    finish_the_turn(table)
    assert can_play_on(table.state)
    table.control(CallLastCard())
    assert (can_play_on(table.state), table.view().winners) == (False, (1,))


@pytest.mark.parametrize(("minutes_later", "left"), [(0, 35), (10, 25), (40, 5)])
def test_added_time_takes_the_call_back_and_comes_on_top_of_what_is_left(minutes_later, left):
    table = ConductTable(2, minutes=30)
    table.control(CallLastCard())
    table.wait(minutes=minutes_later)
    table.control(AddTime(5))
    table.wait(minutes=left - 1, seconds=59)
    assert (table.view().phase, table.view().winners) == ("drawing", ())
    table.wait(seconds=1)
    assert table.view().phase == "over"


def test_a_game_with_no_time_limit_has_none_once_the_call_is_taken_back():
    table = ConductTable(2, minutes=None)
    table.control(CallLastCard())
    table.control(AddTime(5))
    table.wait(minutes=600)
    assert (table.view().phase, table.view().ends_at) == ("drawing", None)


def test_a_game_that_was_stopped_stays_over_when_the_others_get_more_time():
    table = ConductTable(2)
    for control in (End(), CallLastCard(), AddTime(5)):
        table.control(control)
    assert table.view().phase == "over"


def test_undoing_the_last_card_corrects_the_result_and_draws_no_other():
    table = ConductTable(2)
    table.open_bets()
    table.control(CallLastCard())
    finish_the_turn(table)
    table.undo()
    assert (table.view().phase, table.positions, table.view().winners) == ("over", [0, 0], (0, 1))
