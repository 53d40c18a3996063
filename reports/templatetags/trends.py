from typing import Any

from django import template
from django.template.defaultfilters import date
from django.utils.timezone import localdate

from reports.trends import Trend
from sessions.models import Workshop

register = template.Library()

LEFT, WIDTH, BOTTOM = 52, 232, 120  # of the plot, in which a percentage point is one unit high


@register.filter
def charted(trends: list[Trend], workshops: list[Workshop]) -> list[dict[str, Any]]:
    """Each occasion has the same place in every chart. Numbers are strings, so that no locale changes them."""
    days = [localdate(workshop.ended_at) for workshop in workshops]
    places = {
        workshop: {"x": str(LEFT + WIDTH * number // (len(days) - 1)), "date": date(day)}
        for number, (workshop, day) in enumerate(zip(workshops, days, strict=True))
    }
    axis = {"since": date(days[0], "M Y"), "until": date(days[-1], "M Y")}
    return [_chart(trend, places) | axis for trend in trends]


def _chart(trend: Trend, places: dict[Workshop, dict[str, str]]) -> dict[str, Any]:
    dots = [
        {
            **places[point.workshop],
            "title": point.title,
            "y": str(BOTTOM - point.percent),
            "percent": str(point.percent),
            "share": f"{point.in_line}/{point.answers}",
            "people": str(point.people),
        }
        for point in trend.points
    ]
    like_for_like = [round(100 * group.share) for group in trend.compared or ()]
    as_drawn = [round(100 * point.group.share) for point in trend.points[-2:]]
    return {
        "name": trend.name,
        "dots": dots,
        "line": " ".join(f"{dot['x']},{dot['y']}" for dot in dots),
        "first": dots[0],
        "before": dots[-2],
        "last": dots[-1],
        "difference": trend.difference,
        "is_level": len(set(like_for_like)) == 1,
        "like_for_like": like_for_like if like_for_like != as_drawn else None,
    }
