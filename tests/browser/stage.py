"""Laptops, phones and projectors in Chromium, on plain HTTP and a name that is not localhost, as in a room."""

import os
import re
import uuid
from functools import cached_property
from pathlib import Path

from playwright.sync_api import expect

from tests.api import Api
from tests.browser.chromium import HOST
from tests.browser.link import Link

PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
WITH_MOTION = {"reduced_motion": "no-preference"}  # not by default, since each frame is drawn by the CPU
PASSWORD = "a long enough password"
# For half a second a new button ignores taps. Playwright would scroll and try again all that time.
END_THE_DOUBLE_TAP_GUARD = """new MutationObserver((changes) => changes.forEach(({ target }) =>
  target.classList.contains("settling") && target.classList.remove("settling")
)).observe(document, { subtree: true, attributeFilter: ["class"] })"""

expect.set_options(timeout=20_000)


class Stage:
    def __init__(self, browser, server, name):
        self.browser, self.server, self.name = browser, server, name
        self.url = f"http://{HOST}:{server.port}"
        self.contexts, self.links, self.faults = [], [], []
        self.email = f"owner-{uuid.uuid4().hex[:8]}@example.org"
        self.keeps_the_double_tap_guard = False

    def __enter__(self):
        self.printed_before = len(self.server.output)
        return self

    def __exit__(self, *error):
        for opened in (*self.contexts, *self.links):
            opened.close()
        assert self.faults == [], self.faults
        assert not re.search('Traceback|"exception":', printed := self.server.output[self.printed_before :]), printed

    @cached_property
    def _organisation(self):
        """This test's own, made when it is first needed."""
        return self.server.cue.new_organisation(self.email, PASSWORD)

    @property
    def slug(self):
        return self._organisation["slug"]

    @property
    def home(self):
        return f"/o/{self.slug}/"

    @cached_property
    def api(self):
        return Api.over_http(self.server.url, self._organisation["token"])

    def new_page(self, screen):
        context = self.browser.new_context(base_url=self.url, **{"reduced_motion": "reduce"} | screen)
        self.contexts.append(context)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on(
            "request", lambda sent: sent.url.startswith(f"http://{HOST}:") or self.faults.append(f"left for {sent.url}")
        )
        context.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        if not self.keeps_the_double_tap_guard:
            context.add_init_script(END_THE_DOUBLE_TAP_GUARD)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def open(self, screen, path):
        page = self.new_page(screen)
        page.goto(path)
        return page

    def owners_laptop(self, path="workshops/new/"):
        return self.open(LAPTOP | with_cookie("sessionid", self._organisation["session"]), self.home + path)

    def first_run(self):
        """Instead of the organisation that the test would be given."""
        laptop = self.open(LAPTOP, self.server.cue.first_run_path())
        laptop.get_by_label("Your organisation's name").fill("River Relief")
        laptop.get_by_label("Your name").fill("Made-up Owner")
        laptop.get_by_label("Your email").fill(self.email)
        laptop.get_by_label("Choose a password").fill(PASSWORD)
        self.look(laptop, "first-run")
        press(laptop, "Create the organisation")
        return laptop

    def join(self, code, name, way=None, link=None):
        phone = self.open(PHONE, f"http://{HOST}:{link.port if link else self.server.port}/j/{code}")
        phone.get_by_label("Your first name").fill(name)
        if way:
            phone.get_by_text("Other ways to take part").click()
            phone.get_by_label(way).check()
        press(phone, "Take a seat")
        expect(phone.locator(".you")).to_contain_text(name)
        return phone

    def link(self, **faults):
        self.links.append(Link(self.server.port, **faults))
        return self.links[-1]

    def projector_of(self, console):
        return self.open(PROJECTOR, console.get_by_role("link", name="Open the projector").first.get_attribute("href"))

    def look(self, page, name):
        """Checks that nothing spills sideways, and keeps a picture if SCREENSHOTS names a folder."""
        page.wait_for_load_state()  # its text is there before its styles are
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name
        if folder := os.environ.get("SCREENSHOTS"):
            file = Path(folder) / self.name / f"{name}.png"
            if not file.exists():
                is_whole = page.locator("#live").count() == 0
                # Hiding the caret would set inline styles, which the content policy forbids.
                page.screenshot(path=file, animations="disabled", caret="initial", full_page=is_whole)


def with_cookie(name, value):
    return {"storage_state": {"cookies": [{"name": name, "value": value, "domain": HOST, "path": "/"}]}}


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def unfold_set_up(page):
    page.get_by_text("Change the cards, tables or rules").click()


def pick(page, field, value):
    page.locator(f"input[name={field}][value='{value}']").check()


def mark(page, criterion, side):
    page.get_by_role("group", name=criterion).get_by_role("radio").nth("AB".index(side)).check()


def in_phase(page, phase):
    expect(page.locator("#live")).to_have_attribute("data-phase", phase)
