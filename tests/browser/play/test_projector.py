"""What only a browser shows of a projector: its sound, full screen, and where the race's pieces are drawn."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.api import Room, play_question, play_scenario
from tests.browser.stage import LAPTOP, in_phase, press
from tests.cards import deck, dilemma, quiz

# The pitch of every wave that the page starts, and how many still ring.
LISTEN = """window.heard = [];
window.ringing = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  heard.push(this.frequency.value);
  ringing += 1;
  this.addEventListener("ended", () => (ringing -= 1));
  start.call(this, when);
};"""
PLACES = "(all) => all.map((piece) => [piece.getBoundingClientRect().x, piece.offsetWidth, +piece.dataset.step])"
# A pitch that tells each sound from those that can come just before it.
JOIN, REVEAL, WIN, TICK, GONG = 880, 784, 1047, 880, 262


def projector(stage, path):
    page = stage.new_page(LAPTOP)
    page.add_init_script(LISTEN)
    page.goto(path)
    return page


def hears(page, pitch):
    page.wait_for_function("(pitch) => heard.includes(pitch) && heard.splice(0)", arg=pitch)


def turn_the_sound_on(page):
    press(page, "Sound")
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    hears(page, JOIN)
    page.wait_for_function("() => ringing === 0")  # a join during that chime gets none of its own


def test_a_room_hears_and_sees_a_join_a_reveal_and_a_win_once_the_sound_is_on(stage):
    room = Room.set_up(stage.api, length=4)
    table_key, room_key = stage.server.cue.projector_keys(stage.slug)
    screens = table, whole_room = projector(stage, f"/projector/{table_key}/"), projector(stage, f"/room/{room_key}/")
    room.join("Amina")
    for page in screens:
        expect(page.get_by_text("Amina").last).to_be_visible()
        assert page.evaluate("heard") == []
        turn_the_sound_on(page)
    press(whole_room, "Full screen")
    expect(whole_room.get_by_role("button", name="Full screen")).to_have_attribute("aria-pressed", "true")
    amina, jonas = room.devices[0], room.join("Jonas")
    for page in screens:
        hears(page, JOIN)

    room.start()
    amina.play("draw")
    amina.play("choose", option=1)
    jonas.play("bet", option=1, stake=2)
    amina.play("reveal")
    for page in screens:
        hears(page, REVEAL)
    track, piece = (whole_room.locator(name).last.bounding_box() for name in (".course", ".runner"))
    assert abs(piece["x"] + piece["width"] / 2 - (track["x"] + track["width"] / 2)) < 1  # on step 2 of 4

    press(table, "Sound")
    expect(table.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    amina.play("next")
    play_scenario(room.devices, stake=4)
    hears(whole_room, WIN)
    expect(whole_room.get_by_role("heading", name="Amina wins!")).to_be_visible()
    assert whole_room.evaluate("document.fullscreenElement !== null && document.getAnimations().length === 0")
    in_phase(table, "over")
    assert table.evaluate("heard") == []


def test_no_piece_hides_another_in_a_race_of_several_tables(stage):
    room = Room.set_up(stage.api, tables=3)
    stage.server.cue.let_in(stage.slug, 18)
    room.start()
    stage.server.cue.play_until(stage.slug, "talking")
    page = stage.open(LAPTOP, f"/room/{stage.server.cue.projector_keys(stage.slug)[1]}/")
    expect(page.locator(".runner")).to_have_count(18)
    for lane in page.locator(".course").all():
        track = lane.bounding_box()
        pieces = sorted(lane.locator(".runner").evaluate_all(PLACES))
        assert [piece[2] for piece in pieces] == sorted(piece[2] for piece in pieces)
        assert pieces[0][0] > track["x"] - 1
        assert all(ahead[0] - left > 0.75 * width for (left, width, _step), ahead in pairwise(pieces))


def test_a_small_lead_stands_clear_of_the_start_and_a_winner_shortens_no_lane(stage):
    room = Room.playing(stage.api, seats=6, tables=3)
    for table in range(2):
        play_scenario(room.devices[table::3])  # both pieces move to step 1
    stage.server.cue.let_in(stage.slug, 9)  # three more at each table, at the start
    room.control("last_card")
    page = stage.open(LAPTOP, f"/room/{stage.server.cue.projector_keys(stage.slug)[1]}/")
    expect(page.locator(".winner")).to_have_count(1)
    assert len({lane.bounding_box()["width"] for lane in page.locator(".course").all()}) == 1
    *_behind, leader = sorted(page.locator("#lane-2 .runner").evaluate_all(PLACES))
    *_behind, (left, width, _step) = sorted(page.locator("#lane-3 .runner").evaluate_all(PLACES))
    assert leader[0] > left + width + leader[1] / 2


def test_a_debates_last_seconds_tick(stage):
    decks = deck(quiz(), kind="quiz"), deck(dilemma(), kind="dilemma")
    room = Room.playing(stage.api, *decks, game="dilemma", length=12, triangles=[2])
    play_question(room.devices, True)
    room.devices[0].play("draw")
    room.devices[0].play("start_debate")
    page = stage.new_page(LAPTOP)
    page.add_init_script(LISTEN)
    page.clock.install()
    page.goto(f"/projector/{stage.server.cue.projector_keys(stage.slug)[0]}/")
    turn_the_sound_on(page)
    expect(page.get_by_role("timer")).to_contain_text(":")
    minutes, seconds = map(int, page.get_by_role("timer").inner_text().split(":"))
    assert page.evaluate("heard") == []
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + minutes * 60 + seconds - 8)
    hears(page, TICK)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 8)
    hears(page, GONG)
