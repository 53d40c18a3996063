"""Reads the console as a game master does."""

import lxml.html

from tests.forms import opened


class Console:
    def __init__(self, person, room):
        self.pages, self.url = person.pages, person.home + room.path

    def words(self, selector):
        page = lxml.html.fromstring(self.pages.get(self.url, follow=True).text)
        return [" ".join(found.text_content().split()) for found in page.xpath(selector)]

    def of_class(self, name):
        return self.words(f"//*[contains(concat(' ', @class, ' '), ' {name} ')]")

    @property
    def cue(self):
        """The step that it is on, and its one main button."""
        [stage], [button] = self.words("//ol/li[@aria-current='step']"), self.of_class("main")
        return stage, button

    @property
    def needs(self):
        return self.of_class("need")

    def press(self, button, **typed):
        address = self.pages.get(self.url, follow=True).request["PATH_INFO"]
        return self.pages.post(*opened(self.pages, address, button, **typed), follow=True)
