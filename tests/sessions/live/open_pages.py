"""A page that stays open, as its script and the server's lookout treat it."""

import lxml.html

from sessions.live.following.subjects import SUBJECTS
from sessions.live.following.tickets import Ticket

HTMX = {"HX-Request": "true"}


class OpenPage:
    def __init__(self, browser, path):
        self.browser = browser
        self._show(browser.get(path).text)

    @property
    def is_stale(self):
        """By its revisions alone, whatever the time."""
        return any(SUBJECTS[name].read(key)[name, key] != shown for (name, key), shown in self.ticket.revisions.items())

    def look(self):
        answer = self.browser.get(self.part, headers=HTMX)
        if answer.text:
            self._show(answer.text)
        if "Ticket" in answer:
            self.ticket = Ticket.read(answer["Ticket"])
        return answer

    def _show(self, text):
        [part] = lxml.html.fromstring(text).xpath("//*[@data-ticket]")
        self.text, self.part, self.ticket = text, part.get("hx-get"), Ticket.read(part.get("data-ticket"))
