"""Nothing keeps anyone out of the pages of accounts and decks, in either direction, with long texts and errors."""

import json
import os

import pytest
from playwright.sync_api import expect

from tests.accounts.pictures import png
from tests.accounts.sign_in.authenticator import code_for
from tests.browser.access.axe import barriers
from tests.browser.stage import PASSWORD, Stage
from tests.cards import deck, scenario, whom_scenario, wild
from tests.server.process import Server

NAME = "Made-up Consortium for the Relief of River Valleys and Mountain Communities, Eastern Regional Office"
EMAIL = "a.made.up.owner.with.a.long.address@regional-office.example.org"
HOME = "/o/made-up-consortium-for-the-relief-of-riv/"
CARDS = deck(
    whom_scenario(text="W" * 90, translations={"ar": {"text": "ماذا تفعل؟"}}),
    scenario(text="طلب منك زميل كلمة المرور. ماذا تفعل؟", sensitive=True, policy_url=f"https://example.org/{'a' * 80}"),
    wild(answer="Where Rudo Dube stands"),
    scenario("short", options=["Yes"]),
    title=NAME,
)


class Walk:
    """Each page at 320 px, and some on a laptop too."""

    def __init__(self, stage, language):
        screen = {"viewport": {"width": 320, "height": 640}, "locale": language, "timezone_id": "Africa/Nairobi"}
        self.stage, self.language, self.found = stage, language, {}
        self.page = stage.open(screen, stage.server.link_path)

    def check(self, name, wide=False):
        for width in (1280, 320) if wide else (320,):
            self.page.set_viewport_size({"width": width, "height": 640})
            self.found[name, width] = barriers(self.page)
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(
                    path=f"{folder}/{self.language}/{width}-{name}.png", full_page=True, caret="initial"
                )
        assert self.page.get_attribute("html", "lang") == self.language, name
        assert self.page.title().startswith(self.page.inner_text("h1")), name

    def visit(self, name, path, wide=False):
        self.page.goto(path)
        self.check(name, wide)

    def click(self, selector):
        with self.page.expect_navigation():
            self.page.locator(selector).first.click()

    def send(self, first, **others):
        """Sends the form that has the field `first`, even if the browser would refuse it."""
        for name, value in others.items():
            self.page.fill(f"[name={name}]", value)
        with self.page.expect_navigation():
            self.page.locator(f"form:has([name={first}])").evaluate("(form) => form.submit()")

    def refused(self, name, first, /, wide=False, **fields):
        self.send(first, **fields)
        expect(self.page.get_by_role("alert").first).to_be_visible()
        self.check(name, wide)

    def upload(self, field, name, content):
        self.page.set_input_files(f"[name={field}]", {"name": name, "mimeType": "", "buffer": content})


def accounts(walk):
    page = walk.page
    walk.refused("first-run", "email", email="no address")
    walk.send("email", organisation=NAME, name="Made-up Owner", email=EMAIL, password=PASSWORD)
    page.goto(f"{HOME}organisation/")
    expect(page.locator("[name=time_zone]")).to_have_value("Africa/Nairobi")
    page.keyboard.press("Tab")
    expect(page.locator(".skip")).to_be_in_viewport()
    walk.upload("logo", "logo.png", png(60, 30))
    walk.send("logo")
    walk.refused("settings", "minimum_group", minimum_group="2")
    walk.send("email", email=f"other.{EMAIL}")
    invitation = "/invitation/" + page.inner_text(".secret").split("/invitation/")[1]
    walk.check("members", wide=True)
    walk.visit("audit-log", f"{HOME}audit-log/")
    page.goto(f"{HOME}data/")
    walk.refused("data", "name", name="Another")
    page.goto(f"{HOME}account/")
    walk.send("name", name=NAME)
    walk.check("account", wide=True)
    page.goto(f"{HOME}directory/")
    walk.send("rows", rows="HR\tMade-up holder\t+254 700 000 000\tNorth\nمسؤول الأمن")
    walk.refused("directory-refused", "rows", rows="Role\tName\n\tNo role")
    page.fill("[name=rows]", "Role\tName\tPhone\tSite\tAge\nHR\tMade-up holder\t+254 700 000 111\tNorth\t41")
    page.wait_for_selector("#paste ins")
    walk.check("directory", wide=True)
    walk.click(".rows a")
    walk.refused("role", "name", name="")
    return invitation


def decks(walk):
    page = walk.page
    page.goto(f"{HOME}decks/new/")
    walk.refused("new-deck", "title")
    page.goto(f"{HOME}decks/import/")
    walk.upload("file", "cards.csv", b"Text,Option 1,Option 2,Other\nStay?,Yes,No,Why not")
    page.wait_for_selector("#import:not(.htmx-request) .problems")
    walk.check("import", wide=True)
    walk.upload("file", "cards.json", json.dumps(CARDS).encode())
    expect(page.locator(".import-card")).to_have_count(4)
    walk.click("[name=save]")
    address = page.url
    walk.check("deck", wide=True)
    walk.click(".notice.success a")
    walk.check("past-import")
    page.goto(address)
    page.click(".menu summary")
    walk.check("menu")
    page.click(".menu summary")
    walk.click("article > a.button")
    page.fill("#id_option_1", "Reworded")
    expect(page.locator(".translations .pill")).to_be_visible()
    walk.check("studio", wide=True)
    walk.visit("translation", f"{page.url}?language=ar")
    walk.click("[name=duplicate]")
    walk.click("[name=delete]")
    page.click("#bin > summary")
    walk.check("bin")
    walk.visit("translate-with-assistant", f"{address}translate/?language=fr")
    page.goto(f"{HOME}decks/draft/")
    walk.send("answer", answer="Here it is.\n\nScenario: You see Rudo Dube.\na) Go\nb) Stay\nc) Ask\nPolicy: b")
    walk.check("draft-with-assistant")
    walk.visit("unpublished", f"{address}print/")
    walk.visit("publish", f"{address}publish/")
    page.check("[name=seen]")
    walk.click("form:has([name=seen]) button")
    walk.visit("version", f"{address}versions/1/")
    walk.visit("print", f"{address}print/")
    with page.expect_download() as download:
        page.click("#print button")
    assert download.value.suggested_filename.endswith("-v1.pdf")
    expect(page.locator("#making")).to_be_hidden()
    walk.visit("decks", f"{HOME}decks/", wide=True)
    page.goto(f"{HOME}decks/incidents/")
    walk.upload("file", "log.csv", b"Log\nDate,What happened\n1 May,Okello took a gift.\n2 May,A tyre burst.")
    page.wait_for_selector("#found .entries")
    walk.check("incident-log")
    walk.click("form.columns button")
    walk.send("text", text="Okello took a gift.")
    walk.check("incident", wide=True)
    walk.click(".progress a")
    walk.check("incidents")
    walk.visit("search", f"{HOME}cards/?q=gather")
    walk.visit("map-roles", f"{HOME}cards/roles/")
    page.goto(f"{HOME}inbox/")
    page.goto("/suggest/" + page.inner_text(".secret").split("/suggest/")[1])
    walk.refused("suggest", "text")
    walk.send("text", text=NAME, options="نعم\nلا")
    walk.visit("inbox", f"{HOME}inbox/")

    page.goto(f"{HOME}policies/")
    walk.refused("import-policy", "file")
    walk.upload("file", "code.txt", f"{NAME}\nEdition 2.\n1. Take no gifts. Give none.\n2. لا ندفع رشوة أبدا.".encode())
    walk.send("file")
    walk.check("policy")
    walk.click(".clauses a")
    walk.check("clause")
    page.locator("[name=text]").evaluate("(text) => text.setSelectionRange(15, 15)")
    walk.click("[name=split]")
    expect(page.locator(".clauses li").nth(1)).to_contain_text("1b Give none.")
    walk.click("[name=save]")
    walk.check("policies")


def signing_in(walk, invitation):
    page = walk.page
    page.goto("/accounts/two-factor/on/")
    walk.check("confirm")
    walk.send("password", password=PASSWORD)
    walk.refused("two-factor-on", "code", code="1")
    walk.send("code", code=code_for(page.inner_text(".secret")))
    walk.check("recovery-codes")
    page.goto(f"{HOME}account/details/")
    walk.refused("details", "email", email="no address")
    for name in ("two-factor/", "two-factor/off/", "two-factor/recovery/new/", "password/reset/"):
        walk.visit(name.replace("/", "-"), f"/accounts/{name}")
    page.goto("/accounts/password/change/")
    walk.refused("password", "password1")
    walk.click("a.link")
    walk.click(".asides [href$='logout/']")
    walk.check("sign-out")
    walk.click(".panel button")
    walk.refused("sign-in", "login", wide=True, login=EMAIL, password="wrong")
    walk.send("login", login=EMAIL, password=PASSWORD)
    walk.refused("code", "code", code="1")
    page.context.clear_cookies()
    walk.send("code")
    walk.check("stale-form")
    for name, path in {"welcome": "/", "404": "/nowhere/", "spent": "/invitation/spent/"}.items():
        walk.visit(name, path)
    page.goto(invitation)
    walk.refused("invitation", "password", password="short")
    walk.send("password", name="Made-up Colleague", password=PASSWORD)
    walk.visit("403", f"{HOME}organisation/")


@pytest.mark.parametrize("language", ["en", "ar"])
def test_no_page_has_a_barrier(chromium, tmp_path, language):
    with Server(tmp_path, FOLLOWTHROUGH_TWO_FACTOR="on") as server, Stage(chromium, server, "pages") as stage:
        walk = Walk(stage, language)
        invitation = accounts(walk)
        decks(walk)
        signing_in(walk, invitation)
    assert {page: found for page, found in walk.found.items() if found} == {}
