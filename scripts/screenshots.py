"""Remakes the manual's pictures, from the demo on a throwaway server. Run: python -m scripts.screenshots

It needs Chromium: on the PATH, or from `playwright install chromium`.
"""

import base64
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from scripts.services import free_port

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
PHONE = ViewportSize(width=375, height=760)
LAPTOP = ViewportSize(width=1200, height=900)
PROJECTOR = ViewportSize(width=1280, height=720)
PLAYERS = {"Amina": "en", "Jonas": "en", "ليلى": "ar", "Priya": "en", "Mateo": "en"}


@contextmanager
def demo_server() -> Iterator[str]:
    """Yields the link that signs in to the demo."""
    command = [sys.executable, "manage.py", "serve", "--demo", "--host", "127.0.0.1", "--port", str(free_port())]
    # Settings such as DATABASE_URL would lead it to a real installation.
    inherited = {name: value for name, value in os.environ.items() if not re.search("^FOLLOWTHROUGH_|_URL$", name)}
    with tempfile.TemporaryDirectory() as data:
        environment = inherited | {"FOLLOWTHROUGH_DATA_DIR": data, "PYTHONUTF8": "1"}
        with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                link = next((line.strip() for line in server.stdout or () if "/sign-in/" in line), None)
                if link is None:
                    raise SystemExit("The server stopped before it printed its link.")
                yield link
            finally:
                server.terminate()


def open_page(browser: Browser, url: str, size: ViewportSize, language: str = "en") -> Page:
    page = browser.new_page(viewport=size, locale=language, reduced_motion="reduce")
    page.goto(url)
    return page


def address_of(page: Page, link: str) -> str:
    return str(page.get_by_role("link", name=link, exact=True).first.evaluate("(link) => link.href"))


def save(page: Page, name: str) -> None:
    """As WebP, which is much smaller than Playwright's PNG."""
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    picture = page.context.new_cdp_session(page).send("Page.captureScreenshot", {"format": "webp", "quality": 75})
    file = IMAGES / f"{name}.webp"
    file.write_bytes(base64.b64decode(picture["data"]))
    print(file.relative_to(ROOT))


def pick(phone: Page, move: str, **fields: int) -> None:
    for name, value in fields.items():
        phone.locator(f"[data-move={move}] [name={name}][value='{value}']").check()


def send(phone: Page, move: str, **fields: int) -> None:
    pick(phone, move, **fields)
    phone.locator(f"[data-move={move}] button:not([formnovalidate])").last.click()


def picture_the_follow_up(laptop: Page) -> None:
    laptop.goto(address_of(laptop, "Follow-up"))
    save(laptop, "follow-up")
    laptop.goto(address_of(laptop, "Field office, all staff"))
    save(laptop, "report")
    for link in ("Programmes", "Code of conduct, second year"):
        laptop.goto(address_of(laptop, link))
    save(laptop, "programme")


def set_up(laptop: Page, title: str, people: int) -> None:
    laptop.goto(urljoin(laptop.url, "/o/demo/workshops/new/"))
    laptop.get_by_label("Title").fill(title)
    with laptop.expect_response("**offer"):
        laptop.get_by_label("How many people").fill(str(people))
    laptop.get_by_text("Change the cards, tables or rules").click()


def picture_a_turn(browser: Browser, laptop: Page) -> None:
    set_up(laptop, "Spring workshop", len(PLAYERS))
    laptop.locator("[name=part][value=cards]").check()
    laptop.locator("[name=cards][value$=donor-at-the-gate]").check()
    laptop.get_by_role("button", name="Create the workshop").click()
    laptop.locator("#menu > summary").click()
    join_url, projector_url = (address_of(laptop, link) for link in ("Play too", "Open the projector"))
    laptop.keyboard.press("Escape")
    phones = []
    for name, language in PLAYERS.items():
        phone = open_page(browser, join_url, PHONE, language)
        phone.locator("input[name=name]").fill(name)
        phone.keyboard.press("Enter")
        phone.locator("#live").wait_for()
        phones.append(phone)
    drawer, english, arabic, *others = phones

    laptop.get_by_role("button", name="Start the game").click()
    send(drawer, "draw")
    for phone in phones:
        send(phone, "own_answer", option=1)
    role = drawer.locator("#contact option", has_text="Security focal point")
    drawer.locator("#contact").select_option(role.get_attribute("value"))
    drawer.get_by_role("button", name="That is who").click()
    send(drawer, "choose", option=4)
    for phone in others:
        send(phone, "bet", option=4, stake=2)
    for phone, name in [(english, "phone"), (arabic, "phone-arabic")]:
        pick(phone, "bet", option=2, stake=3)
        phone.evaluate("scrollTo(0, 0)")
        save(phone, name)
        send(phone, "bet")
    send(drawer, "reveal")
    projector = open_page(browser, projector_url, PROJECTOR)
    projector.locator("#live[data-phase=talking]").wait_for()
    save(projector, "projector")


def picture_a_room(browser: Browser, laptop: Page) -> None:
    """Bots play at their own pace, so this takes over a minute."""
    set_up(laptop, "Coast office, all staff", 40)
    laptop.get_by_role("button", name="Create the workshop").click()
    laptop.set_viewport_size(PROJECTOR)
    laptop.on("dialog", lambda dialog: dialog.accept())
    laptop.locator("#menu > summary").click()
    for button in ("Fill with bots", "Start all tables"):
        laptop.get_by_role("button", name=button).click()
    laptop.get_by_text("card 7").first.wait_for(timeout=300_000)
    save(laptop, "console")
    save(open_page(browser, address_of(laptop, "Show the room"), PROJECTOR), "room")


if __name__ == "__main__":
    with demo_server() as sign_in_link, sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        chromium = playwright.chromium.launch(executable_path=installed)
        game_master = open_page(chromium, sign_in_link, LAPTOP)
        game_master.get_by_role("button", name="Sign in as").click()
        picture_the_follow_up(game_master)
        picture_a_turn(chromium, game_master)
        picture_a_room(chromium, game_master)
