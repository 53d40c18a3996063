"""The whole room at a glance, and which way it can go from here."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from games.table.state import LOBBY, OVER, TALKING
from sessions.console import needs
from sessions.console.stages import Stage, stage_of
from sessions.models import Workshop
from sessions.people import presence
from sessions.room import overview

NEVER = datetime.max.replace(tzinfo=UTC)


class Surroundings(NamedTuple):
    """What can change while the workshop's values and a table's version stay the same. The minutes can too."""

    stage: Stage
    offline: list[int]  # sorted, so that it can be digested
    needs: list[needs.Need]


def surroundings_of(workshop: Workshop) -> Surroundings:
    stage = stage_of(workshop)
    return Surroundings(stage, sorted(presence.offline_in(workshop)), needs.beside_the_tables(workshop, stage))


def of_room(workshop: Workshop, around: Surroundings) -> dict[str, Any]:
    tables = overview.of_room(workshop, around.offline)
    wrong = [*needs.of_room(workshop, around.stage, tables), *around.needs]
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
        "stage": around.stage,
        "tables": tables,
        "needs": wrong,
        "people": sum(len(seat["players"]) for entry in readable for seat in entry["seats"])
        + sum(len(entry["unseated"]) for entry in readable),
        "minutes_left": max(minutes, default=None),
        "next_minute": min((moment for entry in readable for moment in entry["next_minutes"]), default=NEVER),
        "can_start": any(view["phase"] == LOBBY and not view["too_few_seats"] for view in views),
        "can_add_time": any(entry["has_time_limit"] for entry in readable),
        "time_is_up": any(view["time_is_up"] for view in views),
        "in_play": len(in_play),
        "paused": sum(view["paused"] for view in in_play),
        "has_cards_to_come": any(not view["time_is_up"] for view in in_play),
        "is_locked": all(entry["table"].locked for entry in readable),
    }


def _marks_of_tile(entry: dict[str, Any], tables: int) -> str:
    """Its HTML is kept for as long as these stay the same."""
    table, card = entry["table"], entry["view"] and entry["view"]["card"]
    own = [bool(entry["view"]), bool(entry["needs"]), entry.get("needs_help"), card and card.get("text")]
    return f"{table.pk} {table.version} {table.moved_at} {tables} {own}"
