"""The whole room at a glance, and which way it can go from here."""

from typing import Any

from games.table.state import LOBBY, OVER, TALKING
from sessions.console import needs
from sessions.console.stages import stage_of
from sessions.models import Workshop
from sessions.room import overview


def of_room(workshop: Workshop) -> dict[str, Any]:
    stage, tables = stage_of(workshop), overview.of_room(workshop)
    wrong = needs.of_room(workshop, stage, tables)
    readable = [entry for entry in tables if entry["view"]]
    for entry in tables:
        entry["needs"] = [need for need in wrong if need.table == entry["table"]]
        entry["tile"] = _marks_of_tile(entry, len(tables))
    for entry in readable:
        phase = entry["view"]["phase"]
        entry["card_number"] = entry["cards_played"] + (phase not in {TALKING, OVER})
        entry["doing"] = workshop.profile.phase_names.get(phase, "")
    views = [entry["view"] for entry in readable]
    in_play = [view for view in views if view["phase"] not in {LOBBY, OVER}]
    minutes = [entry["minutes_left"] for entry in readable if entry["minutes_left"] is not None]
    return {
        "stage": stage,
        "tables": tables,
        "needs": wrong,
        "people": sum(len(seat["players"]) for entry in readable for seat in entry["seats"])
        + sum(len(entry["unseated"]) for entry in readable),
        "minutes_left": max(minutes, default=None),
        "can_start": any(view["phase"] == LOBBY and not view["too_few_seats"] for view in views),
        "can_add_time": any(entry["has_time_limit"] for entry in readable),
        "time_is_up": any(view["time_is_up"] for view in views),
        "in_play": len(in_play),
        "paused": sum(view["paused"] for view in in_play),
        "has_cards_to_come": any(not view["time_is_up"] for view in in_play),
        "is_locked": all(entry["table"].locked for entry in readable),
    }


def marks_of(room: dict[str, Any]) -> list[object]:
    """They differ whenever the console would look different. A table's version stands for its game and its players."""
    return [room["stage"], room["needs"], [_marks_of_table(entry) for entry in room["tables"]]]


def _marks_of_tile(entry: dict[str, Any], tables: int) -> str:
    """Its HTML is kept for as long as these stay the same."""
    table, card = entry["table"], entry["view"] and entry["view"]["card"]
    own = [bool(entry["view"]), bool(entry["needs"]), entry.get("needs_help"), card and card.get("text")]
    return f"{table.pk} {table.version} {table.moved_at} {tables} {own}"


def _marks_of_table(entry: dict[str, Any]) -> list[object]:
    people = [*(player for seat in entry["seats"] for player in seat["players"]), *entry.get("unseated", ())]
    by_the_clock = [entry.get(name) for name in ("minutes_waited", "minutes_left", "needs_help")]
    return [entry["table"].version, by_the_clock, [person["offline"] for person in people]]
