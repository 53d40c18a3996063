import pytest

from games.conduct.game import CONDUCT
from games.conduct.moves import Bet, Choose, NameContact, Reveal
from games.conduct.state import ConductSettings
from games.table.moves import Draw, IllegalMove, Join, OutOfRange, TextId, Vote
from tests.cards import scenario, whom_scenario, wild
from tests.games.conduct import ConductTable


def test_rulebook_example_1_the_drawer_chooses_option_4_face_down_and_the_others_guess():
    table = ConductTable(3)
    table.open_bets(choice=4)
    assert [table.view(viewer).turn.your_choice for viewer in (0, 1, 2, None)] == [4, None, None, None]
    assert ["bet" in table.view(seat).moves for seat in range(3)] == [False, True, True]


@pytest.mark.parametrize("stake", [1, 4])
def test_rulebook_example_2_a_right_bet_on_option_3_moves_its_stake(stake):
    table = ConductTable(2)
    table.reveal(3, {1: (3, stake)})
    assert table.positions[1] == stake


def test_rulebook_example_3_three_right_guesses_move_the_drawer_three_fields():
    table = ConductTable(5)
    table.reveal(2, {1: (2, 1), 2: (2, 4), 3: (2, 2), 4: (1, 4)})
    assert table.positions[0] == 3


def test_rulebook_example_4_a_right_bet_of_three_wins_three_fields():
    table = ConductTable(2)
    table.place(0, 5)
    table.reveal(1, {1: (1, 3)})
    assert table.positions[1] == 8


@pytest.mark.parametrize(("before", "after"), [(7, 4), (3, 0), (2, 0)])
def test_rulebook_example_5_a_wrong_bet_of_three_loses_three_but_never_past_the_start(before, after):
    table = ConductTable(2)
    table.place(6, before)
    table.reveal(2, {1: (4, 3)})
    assert table.positions == [6, after]


def test_two_to_six_seats_play():
    with pytest.raises(IllegalMove, match="too_few_seats"):
        ConductTable(1)
    with pytest.raises(IllegalMove, match="table_full"):
        ConductTable(6).control(Join())


def test_play_goes_clockwise_from_the_chosen_seat():
    table, drawers = ConductTable(3, first_seat=1), []
    for _turn in range(4):
        drawers.append(table.state.active)
        table.quiet_turn()
    assert drawers == [1, 2, 0, 1]


@pytest.mark.parametrize("contact", [TextId(7), None], ids=["named", "I don't know"])
def test_whom_it_may_concern_is_named_before_choosing(contact):
    table = ConductTable(2, whom_scenario())
    table.play(0, Draw())
    with pytest.raises(IllegalMove):
        table.play(0, Choose(1))
    table.play(0, NameContact(contact))
    table.play(0, Choose(1))
    assert table.view(1).card.named == {"contact": contact}


def test_bets_open_only_after_the_choice():
    table = ConductTable(2)
    table.play(0, Draw())
    with pytest.raises(IllegalMove):
        table.play(1, Bet(1, 1))


def test_all_must_bet_before_the_reveal():
    table = ConductTable(3)
    table.open_bets()
    table.play(2, Bet(1, 1))
    assert table.view().waiting_for == (1,)
    with pytest.raises(IllegalMove):
        table.play(0, Reveal())


def test_a_bet_can_be_changed_until_the_reveal():
    table = ConductTable(2)
    table.open_bets(choice=1)
    table.play(1, Bet(2, 4))
    table.play(1, Bet(1, 2))
    table.play(0, Reveal())
    assert table.positions == [1, 2]
    with pytest.raises(IllegalMove):
        table.play(1, Bet(1, 4))


@pytest.mark.parametrize("bet", [Bet(0, 1), Bet(4, 1), Bet(1, 0), Bet(1, 5)])
def test_a_bet_is_on_one_of_the_options_for_one_to_four_fields(bet):
    table = ConductTable(2, scenario(options=["a", "b", "c"]))
    table.open_bets()
    with pytest.raises(OutOfRange):
        table.play(1, bet)


def test_guidance_policy_and_right_contact_show_only_after_the_reveal():
    table, back = ConductTable(2), {"guidance", "discussion", "policy_options", "contact_role"}
    table.open_bets()
    table.play(1, Bet(1, 1))
    assert not back & set(table.view(0).card.shown)
    table.play(0, Reveal())
    assert back <= set(table.view(1).card.shown)


@pytest.mark.parametrize(
    ("card", "votes", "position"),
    [
        (wild(fields=3), {1: True, 2: True}, 8),
        (wild(fields=3), {1: True, 2: False}, 8),
        (wild(fields=3), {1: False, 2: False}, 2),
        (wild(), {1: True, 2: True}, 7),
    ],
    ids=["right", "a tie favours the drawer", "wrong", "two fields if none are given"],
)
def test_a_wild_card_moves_only_the_drawer_by_its_value(card, votes, position):
    table = ConductTable(3, card)
    table.place(5, 5, 5)
    table.judge_wild_card(votes)
    assert table.positions == [position, 5, 5]


def test_a_wild_card_never_moves_the_drawer_behind_the_start():
    table = ConductTable(2, wild(fields=4))
    table.place(1, 0)
    table.judge_wild_card({1: False})
    assert table.positions == [0, 0]


def test_on_a_wild_card_nobody_bets_and_the_model_answer_comes_before_the_vote():
    table = ConductTable(2, wild())
    table.play(0, Draw())
    assert (table.view(0).moves, table.view(1).moves) == (("reveal",), ())
    assert "answer" not in table.view(0).card.shown
    table.play(0, Reveal())
    assert "answer" in table.view(1).card.shown
    with pytest.raises(IllegalMove):
        table.play(0, Vote(True))


def test_the_first_piece_on_the_finish_wins_once_the_card_is_talked_over():
    table = ConductTable(2)
    table.place(0, 18)
    table.reveal(1, {1: (1, 2)})
    assert table.view().phase == "talking"
    table.next()
    assert (table.view().phase, table.view().winners) == ("over", (1,))


@pytest.mark.parametrize(("stakes", "winners"), [((4, 2), (1,)), ((3, 2), (1, 2)), ((2, 4), (2,))])
def test_of_several_past_the_finish_the_furthest_wins_and_equal_ones_share(stakes, winners):
    table = ConductTable(3)
    table.place(0, 18, 19)
    table.reveal(1, {1: (1, stakes[0]), 2: (1, stakes[1])})
    table.next()
    assert (table.positions, table.view().winners) == ([2, 20, 20], winners)


def test_when_time_is_up_the_turn_in_progress_is_played_to_its_end():
    table = ConductTable(2, minutes=30)
    table.open_bets()
    table.wait(minutes=30)
    table.play(1, Bet(1, 3))
    table.play(0, Reveal())
    table.next()
    assert table.view().winners == (1,)


def test_when_time_is_up_between_cards_equal_pieces_share_the_win():
    table = ConductTable(3, minutes=30)
    table.place(4, 2, 4)
    table.wait(minutes=29, seconds=59)
    assert table.view().phase == "drawing"
    table.wait(seconds=1)
    assert table.view().winners == (0, 2)


def test_on_time_alone_the_track_is_a_loop_of_twenty_with_no_finish():
    table = ConductTable(2, length=None)
    table.place(0, 19)
    table.reveal(1, {1: (1, 4)})
    table.next()
    board = CONDUCT.board(table.state.settings)
    assert (table.positions, table.view().phase) == ([1, 23], "drawing")
    assert board.loop
    assert len({(field.x, field.y) for field in board.fields}) == 20


def test_the_default_is_twenty_fields_or_sixty_minutes_and_a_game_needs_an_end():
    assert CONDUCT.agree_settings({}) == ConductSettings(length=20, minutes=60)
    with pytest.raises(IllegalMove, match="no_end"):
        CONDUCT.agree_settings({"length": None, "minutes": None})


@pytest.mark.parametrize("length", range(4, 61))
def test_each_field_of_the_track_lies_beside_the_one_before(length):
    board = CONDUCT.board(ConductSettings(length=length))
    steps = {abs(a.x - b.x) + abs(a.y - b.y) for a, b in zip(board.fields, board.fields[1:], strict=False)}
    assert (len(board.fields), steps) == (length + 1, {100})
    assert all(0 < field.x < board.width and 0 < field.y < board.height for field in board.fields)
