"""What the screens say after a card is what happened, and to whom."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from sessions import sweeper
from sessions.models import Table
from tests.api import Room, marks, open_ballots, play_question, play_scenario
from tests.cards import deck, dilemma_decks, scenario, whom_scenario, wild
from tests.sessions.clock import later
from tests.sessions.play.worlds import phone_page
from tests.sessions.room.console import for_player


def words_of(page):
    return " ".join(strip_tags(page).split())


def projector_page(room):
    return Client().get(f"/projector/{Table.objects.get(pk=room.table_id).projector_key}/").text


def reveal(drawer, bets):
    """The drawer chooses option 1. `bets` has a device, its option and its stake."""
    drawer.play("draw")
    drawer.play("choose", option=1)
    for device, option, stake in bets:
        device.play("bet", option=option, stake=stake)
    drawer.play("reveal")


def scores_on(page):
    return re.findall(r'<b [^>]*dir="ltr">(.*?)</b>', page)


def options_on(page):
    """Each option's classes, and its words without the pieces' initials."""
    rows = re.findall(r'<li class="option(.*?)".*?>(.*?)</li>', re.sub("<svg.*?</svg>", "", page), re.DOTALL)
    return [(classes.split(), words_of(row)) for classes, row in rows]


def test_the_choice_the_bets_and_the_policy_are_marked_in_the_list(game_master):
    room = Room.playing(game_master.api, deck(scenario(policy_options=[2, 4])))
    amina, jonas, priya = room.devices
    reveal(amina, [(jonas, 1, 3), (priya, 2, 1)])
    for page in (phone_page(priya), projector_page(room)):
        assert options_on(page) == [
            (["chosen"], "1 Keep it Amina chose this +1 Jonas +3"),
            (["policy"], "2 Send it back ✓ Our policy Priya 0"),
            ([], "3 Share it"),
            (["policy"], "4 Ask first ✓ Our policy"),
        ]


def test_a_card_with_no_policy_option_marks_none_and_says_so(game_master):
    room = Room.playing(game_master.api, deck(scenario(policy_options=[], discussion="Why?")), seats=2)
    reveal(room.devices[0], [(room.devices[1], 1, 1)])
    page = projector_page(room)
    assert [classes for classes, _words in options_on(page)] == [["chosen"], [], [], []]
    assert "No single right answer Secret-guidance Talk it over Why?" in words_of(page)


def test_the_policy_option_names_the_right_contact_and_not_the_one_that_was_guessed(game_master):
    room = Room.playing(game_master.api, deck(whom_scenario()), seats=2)
    amina, jonas = room.devices
    amina.play("draw")
    amina.play("name_contact", contact="The cook")
    amina.play("choose", option=1)
    jonas.play("bet", option=1, stake=1)
    amina.play("reveal")
    for page in (phone_page(jonas), projector_page(room)):
        assert options_on(page)[1] == (["policy"], "2 Stay, and call Secret-role ✓ Our policy")
        assert "The player said: The cook" in words_of(page)


def test_a_piece_is_shown_as_moving_only_as_far_as_the_start_lets_it(game_master):
    room = Room.playing(game_master.api)
    amina, jonas, priya = room.devices
    reveal(amina, [(jonas, 1, 2), (priya, 2, 4)])
    assert scores_on(phone_page(priya)) == scores_on(projector_page(room)) == ["+1", "+2", "0"]
    amina.play("next")
    reveal(jonas, [(amina, 2, 4), (priya, 2, 4)])
    assert scores_on(phone_page(priya)) == ["0", "−1", "0"]


def test_a_piece_on_the_finish_is_not_told_that_it_moves(game_master):
    room = Room.playing(game_master.api, seats=2, length=4)
    amina, jonas = room.devices
    play_scenario(room.devices, stake=4)
    amina.ask("play_on")
    reveal(jonas, [(amina, 1, 4)])
    assert "You move" not in phone_page(jonas)
    assert "You guessed right. You move 3." in phone_page(amina)
    jonas.play("next")
    reveal(amina, [(jonas, 1, 2)])
    assert "You guessed right. You are already on the finish." in phone_page(jonas)


def test_a_wild_card_moves_no_piece_that_is_on_the_finish(game_master):
    room = Room.playing(game_master.api, deck(wild(fields=4)), seats=2, length=4)
    amina, jonas = room.devices

    def answer(drawer, voter):
        drawer.play("draw")
        drawer.play("reveal")
        voter.play("vote", right=True)
        said = words_of(projector_page(room))
        drawer.play("next")
        return said

    assert "Right! Amina moves 4." in answer(amina, jonas)
    amina.ask("play_on")
    answer(jonas, amina)
    assert "Right! Amina is already on the finish." in answer(amina, jonas)


def test_no_steps_are_announced_for_a_piece_in_the_centre(game_master):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma", length=4, triangles=[1])
    amina, jonas, priya = room.devices
    play_question(room.devices, True)
    open_ballots(room.devices).play("ballot", **marks("aaa"))
    amina.play("next")
    open_ballots(room.devices).play("ballot", **marks("bbb"))  # Jonas has won his way onto the triangle
    jonas.play("next")
    play_question(room.devices, True)
    jonas.ask("play_on")
    play_question(room.devices, True)
    open_ballots(room.devices).play("ballot", **marks("bbb"))
    assert "Jonas wins the debate for B." in words_of(projector_page(room))
    priya.play("next")
    amina.play("draw")
    priya.play("judge", right=True)
    assert "Right! Amina moves 2 steps." in words_of(projector_page(room))
    amina.play("next")
    jonas.play("draw")
    assert "worth" not in words_of(projector_page(room))
    amina.play("judge", right=True)
    assert "Right! Jonas is already in the centre." in words_of(projector_page(room))


@pytest.mark.parametrize(
    ("named", "remark"), [("secret-role", "✓ as named"), ("Guard", "The player said: Guard"), (None, "did not know")]
)
def test_the_reveal_names_the_right_contact_and_says_truly_whom_the_player_named(game_master, named, remark):
    card = whom_scenario(text="Call {whom}?", guidance="Ask {whom}.", discussion="Why {whom}?")
    room = Room.playing(game_master.api, deck(card), seats=2)
    amina, jonas = room.devices
    amina.play("draw")
    amina.play("name_contact", contact=named)
    amina.play("choose", option=1)
    jonas.play("bet", option=1, stake=1)
    assert "Secret-role" not in phone_page(jonas) + projector_page(room)
    amina.play("reveal")
    for said in map(words_of, (phone_page(jonas), projector_page(room))):
        assert all(f"{verb} Secret-role" in said for verb in ("Call", "Stay, and call", "Ask", "Why"))
        assert [words for words in ("✓ as named", "The player said: Guard", "did not know") if words in said] == [
            remark
        ]


def test_a_phone_says_you_of_its_own_player_in_dilemma(game_master):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma", triangles=[1])
    amina, jonas, priya = room.devices
    amina.play("draw")
    priya.play("judge", right=True)
    assert all(words in words_of(phone_page(amina)) for words in ("Right! You stop on", "Done talking. You are next"))
    assert "Right! Amina stops on" in words_of(phone_page(jonas))
    amina.play("next")
    open_ballots(room.devices).play("ballot", **marks("aab"))
    assert all(words in words_of(phone_page(jonas)) for words in ("You win the debate for A", "so you lead the next"))
    said = words_of(phone_page(amina))
    assert all(words in said for words in ("Jonas wins", "Each judge has one vote", "Done talking. Jonas is next"))


@pytest.mark.parametrize(
    ("right", "own", "of_another"),
    [(True, "Right! You move 2 steps.", "Right! Amina moves 2."), (False, "You are on the start", "Amina is on the")],
)
def test_a_phone_says_you_of_its_own_player_after_a_wild_card(game_master, right, own, of_another):
    amina, jonas = Room.playing(game_master.api, deck(wild()), seats=2).devices
    amina.play("draw")
    amina.play("reveal")
    jonas.play("vote", right=right)
    assert own in words_of(phone_page(amina))
    assert of_another in words_of(phone_page(jonas))


def test_whoever_takes_a_freed_seat_is_not_credited_with_its_last_bet(game_master):
    room = Room.playing(game_master.api)
    amina, jonas, priya = room.devices
    reveal(amina, [(jonas, 1, 3), (priya, 2, 1)])
    room.control("remove", seat=1)
    wei = room.join("Wei")
    said = words_of(phone_page(wei))
    assert (wei.seat, "You guessed" in said, "You play from the next card." in said) == (1, False, True)
    assert scores_on(phone_page(amina)) == scores_on(projector_page(room)) == ["+1", "0"]


def test_whoever_takes_a_freed_seat_has_not_won_its_debate_and_owes_no_dilemma(game_master):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma", triangles=[1])
    play_question(room.devices, True)
    moderator = open_ballots(room.devices)
    moderator.play("ballot", **marks("aaa"))
    room.control("remove", seat=1)
    room.join("Wei")
    said = words_of(projector_page(room))
    assert ("Position A wins the debate." in said, "A · Wei" in said, "leads the next debate" in said) == (
        True,
        False,
        False,
    )
    moderator.play("next")
    assert room.devices[-1].play("draw")["card"]["type"] == "quiz"


def test_a_latecomer_is_not_told_to_judge_a_debate(game_master):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma", seats=4, triangles=[1])
    play_question(room.devices, True)
    room.devices[0].play("draw")
    assert "You judge." in phone_page(room.devices[2])
    assert "You judge." not in phone_page(room.join("Wei"))


def test_a_winner_who_is_moved_keeps_their_name_until_the_workshop_ends(game_master):
    room = Room.playing(game_master.api, seats=4, tables=2, length=4)
    play_scenario(room.devices[0::2], stake=4)
    for_player(game_master, "Priya", table=2)
    console = game_master.pages.get(f"{game_master.home}{room.path}").text
    assert "Priya wins!" in words_of(console)
    standings = re.search(r'standings">(.*?)</ol>', projector_page(room), re.DOTALL)[1]
    assert re.findall("<bdi>(.*?)</bdi>", standings) == ["Priya", "Amina"]
    room.end()
    assert "Priya" not in projector_page(room)


def test_a_win_on_time_is_named_for_whoever_held_the_seat_at_the_end(game_master):
    room = Room.playing(game_master.api)
    play_scenario(room.devices)
    for_player(game_master, "Amina", part="observer")
    wei = room.join("Wei")
    room.control("undo")
    play_scenario([wei, *room.devices[1:3]], stake=2)  # all three reach step 2
    with later(minutes=61):
        sweeper.settle_deadlines()
        for_player(game_master, "Wei", part="observer")
        assert "Wei, Jonas and Priya share the win!" in words_of(projector_page(room))
