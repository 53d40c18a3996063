"""The whole room at a glance, and which way it can go from here."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.db.models import Count

from games.table.events import Outcome, Undone
from games.table.state import LOBBY, OVER, TALKING
from sessions.console import needs
from sessions.console.stages import stage_of
from sessions.models import StoredEvent, Workshop
from sessions.room import overview


def of_room(workshop: Workshop) -> dict[str, Any]:
    stage, tables = stage_of(workshop), overview.of_room(workshop)
    wrong = needs.of_room(workshop, stage, tables)
    readable, played = [entry for entry in tables if entry["view"]], _cards_played(workshop)
    for entry in tables:
        entry["needs"] = [need for need in wrong if need.table == entry["table"]]
    for entry in readable:
        phase = entry["view"]["phase"]
        entry["card_number"] = played[entry["table"].pk] + (phase not in {TALKING, OVER})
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


def _cards_played(workshop: Workshop) -> Counter[UUID]:
    """By table. They are counted in the database, so no log is read."""
    worth = {name: 1 for name, kind in workshop.rules.event_types.items() if issubclass(kind, Outcome)}
    worth[Undone.__name__] = -1
    events = StoredEvent.objects.filter(table__workshop=workshop, type__in=worth).order_by()
    played: Counter[UUID] = Counter()
    for table, name, count in events.values_list("table", "type").annotate(Count("pk")):
        played[table] += worth[name] * count
    return played
