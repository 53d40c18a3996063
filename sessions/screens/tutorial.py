"""What a tutorial adds to its newcomer's phone."""

from typing import Any, NamedTuple

from games.table.state import OVER
from games.table.views import OWN_ANSWER
from sessions.play import moments
from sessions.play.scenes import Scene, ViewJSON


class Additions(NamedTuple):
    guide: dict[str, Any]  # all that its own region is given
    main: dict[str, Any]


def additions(scene: Scene, view: ViewJSON) -> Additions:
    workshop = scene.table.workshop
    if (moment := moments.moment_of(scene)) is None or view["you"] not in moment.people:
        return Additions({}, {"offers_report": True} if view["phase"] == OVER and not workshop.ended_at else {})
    tutorial = workshop.profile.tutorial
    is_learnt = moments.is_learnt(tutorial, scene.state)
    guide = {
        "shows_rules": moments.is_beginning(scene, moment),
        "hint": "" if OWN_ANSWER in view["moves"] else tutorial.hint(moment),
        "is_learnt": is_learnt,
    }
    cue = moments.awaited_cue(tutorial, moment)
    return Additions(guide, {"bot_lines": tutorial.lines(moment), "cue": cue, "offers_report": is_learnt})
