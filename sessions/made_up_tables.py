"""The end of a tutorial. One table gives too few answers for figures, so more tables of bots play first."""

from accounts.models import Member
from accounts.write_lock import transactions
from games.table.state import OVER, TALKING
from sessions.live.feed import next_scene
from sessions.models import Table, Workshop
from sessions.people import codes, seating
from sessions.play import writer
from sessions.play.scenes import Scene, load_scene
from sessions.room import bots, ending

CARDS = 6
SEATS = 3


@transactions.repeatable
def play_and_end(workshop: Workshop, by: Member) -> None:
    if not workshop.lock().play_ended_at:
        seating.lock_tables(workshop)  # before any card, which each private answer locks
        first = workshop.tables.count() + 1
        # As many as the privacy rule asks for: then even a figure on who drew one card rests on enough people.
        for number in range(first, first + workshop.minimum_group):
            _play(workshop.tables.create(number=number, code=codes.new_code()))
    ending.end_workshop(workshop, by)


def _play(table: Table) -> None:
    with writer.open_table(table.pk) as opened:
        bots.seat_bots(opened, max(SEATS, opened.game.seat_limits[0]))
    writer.start(table, first_seat=0)
    scene, results = load_scene(table.pk), 0
    while results < CARDS and scene.state.phase != OVER:
        transactions.give_way()
        scene = _after_a_move(scene)
        results += scene.state.phase == TALKING


def _after_a_move(scene: Scene) -> Scene:
    bot, body = next((bot, body) for bot in scene.players if (body := bots.next_move(scene, scene.view(bot.device_id))))
    return next_scene(scene, writer.make_move(bot.device, body, scene.last_read)) or load_scene(scene.table.pk)
