"""Rehearsal: bots take the empty seats, and play through the same path as a phone."""

from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.credentials import new_secret
from accounts.write_lock import bulk, transactions
from games.table.state import LOBBY, OVER
from games.table.views import OWN_ANSWER
from sessions import failures
from sessions.by_game.profile import Pause
from sessions.by_game.tutorial import Cue, Tutorial
from sessions.models import Device, Player, Table, Workshop
from sessions.people import devices, joining, player_names, seating
from sessions.play import moments, writer
from sessions.play.scenes import Scene, ViewJSON, load_scene
from sessions.refusals import Conflict, Refusal

NAMES = ("Acacia", "Baobab", "Cedar", "Date palm", "Elm")
SEATS = 5  # enough for a report to show figures
PAUSE = timedelta(seconds=1)
PAUSE_FOR_READING = timedelta(seconds=7)
PAUSE_FOR_A_CLOCK = timedelta(seconds=20)


@transaction.atomic
def fill(workshop: Workshop) -> None:
    """Makes it a rehearsal for good. A table with no people keeps a seat free for one."""
    workshop = workshop.lock()
    if not workshop.has_tables:
        raise Conflict("illegal_move")
    if workshop.tables.exclude(phase=LOBBY).exists():
        raise Conflict("already_started", _("Bots can join only before play starts, since it makes this a rehearsal."))
    workshop.rehearsal = True
    workshop.save(update_fields=["rehearsal"])
    for table in transactions.in_turns(workshop.tables.all()):
        _fill_table(table)


def _fill_table(table: Table) -> None:
    with writer.open_table(table.pk) as opened:
        has_people = table.players.filter(device__is_bot=False).exclude(seat=None).exists()
        seats = min(SEATS, opened.game.seat_limits[-1])
        seat_bots(opened, seats if has_people else seats - 1)


def seat_bots(opened: writer.OpenTable, seats: int) -> None:
    for name in NAMES[len(opened.state.seats) : seats]:
        bot = Player(device=devices.create(new_secret(), is_bot=True))
        bot.name = player_names.distinct(_("%(name)s (bot)") % {"name": name}, opened.table, bot)
        seating.sit_down(opened, bot, seating.NEW_SEAT)


@transaction.atomic
def rehearse_alone(workshop: Workshop, name: str, token: str) -> None:
    """Makes it a tutorial, and starts it. It gives way only between tables, so a crash leaves none half made."""
    tutorial = workshop.profile.tutorial
    workshop.settings |= {"shuffle": False} | tutorial.settings(workshop.settings)
    workshop.tutorial = workshop.rehearsal = True
    workshop.save(update_fields=["settings", "tutorial", "rehearsal"])
    _put_on_top(workshop, tutorial)
    joining.join(workshop, workshop.tables.first(), name, token)
    for table in workshop.tables.all():
        _fill_table(table)
        writer.start(table, first_seat=0 if tutorial.newcomer_starts else table.players.count() - 1)
        transactions.give_way()


def _put_on_top(workshop: Workshop, tutorial: Tutorial) -> None:
    """A pile that is not shuffled is in the order of its cards' numbers."""
    cards = list(workshop.cards.all())
    places = {id(content): place for place, content in enumerate(tutorial.opening([card.content for card in cards]))}
    workshop.cards.update(number=F("number") + len(cards))  # no two may have one number, even for a moment
    for number, card in enumerate(sorted(cards, key=lambda card: places.get(id(card.content), len(places)))):
        card.number = number
    bulk.update(cards, ["number"])


def play_due_moves() -> None:
    running = Table.objects.filter(workshop__rehearsal=True).exclude(phase__in=[LOBBY, OVER])
    failures.for_each(running.values_list("pk", flat=True), _play_at, "Playing the bots of table")


def _play_at(table_id: UUID) -> None:
    scene = load_scene(table_id)
    # An abandoned rehearsal waits, so that it can end itself like any workshop.
    if scene.state.running and _has_audience(scene):
        for bot in _bots_at(scene):
            view = scene.view(bot.device_id)
            if OWN_ANSWER in view["moves"] or _is_due(scene, view):
                make(bot, next_move(scene, view))


@transaction.atomic
def take_cue(device: Device, step: str, *, is_right: bool) -> None:
    """The newcomer's tap. The bots that waited for it move at once."""
    with writer.open_table_of(device) as (_opened, players):  # the lock lasts, so a second tap finds the next step
        newcomer = players[0]
    scene = load_scene(newcomer.table_id)
    if step != str(scene.state.step):
        return
    if newcomer.seat is None or (cue := _awaited_cue(scene)) is None:
        raise Conflict("illegal_move")
    _move_all(scene, {} if cue == Cue.GO_ON else {"right": cue == Cue.OWN_VERDICT and is_right})
    # Whoever has seen the answer has no use for more tries.
    while cue == Cue.OWN_VERDICT and _awaited_cue(scene := load_scene(newcomer.table_id)) == Cue.CLUE:
        _move_all(scene, {"right": False})


def _awaited_cue(scene: Scene) -> Cue | None:
    moment = moments.moment_of(scene)
    return moments.awaited_cue(scene.table.workshop.profile.tutorial, moment) if moment else None


def _move_all(scene: Scene, verdict: dict[str, bool]) -> None:
    for bot in _bots_at(scene):
        if body := next_move(scene, scene.view(bot.device_id)):
            writer.make_move(bot.device, body | verdict)


def _bots_at(scene: Scene) -> list[Player]:
    return [player for player in scene.players if player.device.is_bot]


def _has_audience(scene: Scene) -> bool:
    people = [player for player in scene.players if not player.device.is_bot]
    is_new = timezone.now() - scene.table.workshop.created_at < timedelta(days=1)
    return any(not player.device.is_absent for player in people) if people else is_new


def next_move(scene: Scene, view: ViewJSON) -> dict[str, Any] | None:
    """What a bot with this view would send, if it has anything to do."""
    if OWN_ANSWER in view["moves"]:
        name = OWN_ANSWER
    elif view["you"] in view["waiting_for"]:
        name = view["moves"][0]
    else:
        return None
    profile = scene.table.workshop.profile
    fields = profile.bot.move_fields(name, view)
    if moment := moments.moment_of(scene):
        fields |= profile.tutorial.move_fields(name, moment)
    return {"id": new_secret(), "step": view["step"], "move": name, **fields}


def make(bot: Player, body: dict[str, Any] | None) -> None:
    if body:
        with suppress(Refusal):  # someone else was quicker
            writer.make_move(bot.device, body)


def _is_due(scene: Scene, view: ViewJSON) -> bool:
    pauses = {Pause.BRIEF: PAUSE, Pause.FOR_READING: PAUSE_FOR_READING, Pause.FOR_A_CLOCK: PAUSE_FOR_A_CLOCK}
    waited = timezone.now() - (scene.table.waiting_since or timezone.now())
    if moment := moments.moment_of(scene):  # the newcomer sets the pace
        return waited >= PAUSE and moments.awaited_cue(scene.table.workshop.profile.tutorial, moment) is None
    return waited >= pauses[scene.table.workshop.profile.bot.pause(view)]
