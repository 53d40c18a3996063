"""Keeps a player in touch with their table while they are on another page, such as the one for writing a card."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from sessions.live import watchers
from sessions.live.following import subjects
from sessions.live.following.tickets import Ticket
from sessions.people import presence
from sessions.play.scenes import load_scene
from sessions.views.joining import DEVICE_COOKIE


@never_cache
def turn_notice(request: HttpRequest) -> HttpResponse:
    """The page asks whenever its ticket runs out, which also counts as being present."""
    watcher = watchers.device_with_token(request.COOKIES.get(DEVICE_COOKIE, ""))
    if watcher is None:
        return HttpResponse(status=204)
    ticket = Ticket.issue(subjects.TABLE.read(watcher.table_id), presence.NOTED_EVERY.total_seconds())
    if ticket.only_renews(request):
        return ticket.unchanged()
    scene = load_scene(watcher.table_id)
    news = {
        "is_needed": any(player.seat in scene.needed_seats for player in scene.on_device(watcher.device_id)),
        "message": scene.table.message,
    }
    news["seen"] = subjects.revision_of(news)  # the same news is not sent twice, or a screen reader would say it again
    return ticket.render_if_changed(request, "sessions/turn_notice/news.html", news)
