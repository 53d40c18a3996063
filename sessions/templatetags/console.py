from typing import Any

from django import template

from sessions.console.stages import Stage

register = template.Library()


@register.inclusion_tag("sessions/console/stages.html")
def stage_bar(current: str, minutes_left: int | None = None) -> dict[str, Any]:
    return {"stages": Stage.labels, "reached": Stage.values.index(current), "minutes_left": minutes_left}
