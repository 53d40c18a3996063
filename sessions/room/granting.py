"""Grants what a device asks for besides its moves."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.table.moves import MarkAway, MarkBack, PlayOn, Skip
from sessions.models import Device
from sessions.people import seating, shared_phones
from sessions.play import move_bodies, move_rows, writer
from sessions.play.move_bodies import Body
from sessions.play.scenes import load_scene
from sessions.play.writer import OpenTable
from sessions.refusals import Conflict
from sessions.room import bots, notes
from sessions.strict_fields import TrueOrFalse, WholeNumber


class EnvelopeSerializer(serializers.Serializer[Body]):
    id = serializers.CharField(max_length=64, trim_whitespace=False, help_text="Unique for this device.")
    ask = serializers.CharField(max_length=64)
    step = serializers.CharField(max_length=64, default="", help_text="With pass and cue: copied from the view.")
    seat = WholeNumber(required=False)
    player = WholeNumber(required=False)
    yes = TrueOrFalse(default=True, help_text="With answer_team and cue.")


def ask(device: Device, body: Mapping[str, Any]) -> None:
    asked = move_bodies.read(EnvelopeSerializer, body)
    if asked["ask"] == "cue":
        bots.take_cue(device, asked["step"], is_right=asked["yes"])
        return
    with writer.open_table_of(device) as (opened, players):
        # Notes, evaluations and passes leave no receipt, which would say whose they were.
        match asked["ask"]:
            case "note":
                notes.add_note(opened.table, opened.state, players, asked["id"], body)
            case "evaluate":
                notes.add_evaluation(opened.table, players, body, asked["id"])
                opened.changed_quietly = True
            case "pass" if not _is_this_card(opened, asked["step"]):
                return  # a retry, or someone else was quicker
            case name if name == "pass" or move_rows.record_receipt(device.pk, asked["id"]):
                allowed = load_scene(opened.table.pk).view(device.pk)["asks"]
                if not any(
                    all(each.get(key) == asked.get(key) for key in ("ask", "seat", "player")) for each in allowed
                ):
                    raise _not_allowed(opened, name)
                _grant(opened, device, asked)


def _is_this_card(opened: OpenTable, step: str) -> bool:
    """Any step of the card will do, so that the table's hurry cannot overtake a pass."""
    turn = opened.state.turn
    return turn is not None and step in map(str, range(turn.first_step, opened.state.step + 1))


def _not_allowed(opened: OpenTable, ask: str) -> Conflict:
    """A bet can overtake a pass, whose sender should learn why the card is still there."""
    turn = opened.state.turn
    if ask == "pass" and turn and turn.is_under_way and not turn.resolved:
        return Conflict("illegal_move", _("It is too late to pass this card. The game master can still skip it."))
    return Conflict("illegal_move")


def _grant(opened: OpenTable, device: Device, asked: Body) -> None:
    players = opened.table.players
    match asked["ask"]:
        case "pass":
            opened.control(Skip())
        case "play_on":
            opened.control(PlayOn())
        case "pass_over":
            opened.control(MarkAway(asked["seat"]))
        case "come_back":
            opened.control(MarkBack(asked["seat"]))
        case "sit_down":
            seating.sit_down(opened, players.get(pk=asked["player"]), seating.NEW_SEAT)
        case "ask_team":
            players.filter(pk=asked["player"]).update(asks_to_join=players.filter(seat=asked["seat"]).first())
            opened.changed = True
        case "answer_team":
            newcomer = players.get(pk=asked["player"])
            seating.sit_down(
                opened, newcomer, newcomer.asks_to_join.seat if asked["yes"] and newcomer.asks_to_join else None
            )
        case "pick_up":
            shared_phones.pick_up(opened, device.pk, asked["player"])
        case "cover":
            shared_phones.cover(opened, device.pk)
        case "arrive":
            Device.objects.filter(pk=device.pk).update(was_moved=False)
            opened.changed_quietly = True
