"""A game master who brings files in through the pages: a kit, its results and a deck, into one office after another.

Some imports that get no answer are sent again at once. The others are left, so that a check can see what they left.
"""

import asyncio
import itertools
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.faults.clients import SECONDS_BEFORE_RETRY
from tests.forms import filled

FIXTURES = Path(__file__).parents[1] / "programmes" / "exchange" / "fixtures" / "1"
QUESTIONS = 40
SECONDS_BETWEEN_IMPORTS = 1
IT_HAS = {  # what each file adds, by the names in records.py
    "kit.zip": Counter(programmes=1, programme_cards=4, pictures=1, roles=1, actions=1, history=1, files_brought_in=1),
    "results.zip": Counter(workshops=3, results=3, notes=4, pulses=1, signatures=2, evidence=1)
    + Counter(actions=3, history=5, files_brought_in=1),
    "deck.csv": Counter(quiz_decks=1, quiz_cards=QUESTIONS, deck_imports=1),
}
ORDERS = [("kit.zip", "results.zip", "deck.csv"), ("deck.csv", "kit.zip", "results.zip")]  # faults meet the first most


@dataclass
class Office:
    slug: str
    files: tuple[str, ...]
    acknowledged: int = 0  # how many of the files
    is_in_doubt: bool = False  # the next one was sent, and got no answer

    def may_hold(self):
        counts = range(self.acknowledged, self.acknowledged + 1 + self.is_in_doubt)
        return [sum((IT_HAS[name] for name in self.files[:count]), Counter()) for count in counts]


def content_of(name):
    if name == "deck.csv":
        return "".join(["Question,Answer\n", *(f"What follows {n}?,{n + 1}\n" for n in range(QUESTIONS))]).encode()
    return (FIXTURES / name).read_bytes()


class NoAnswer(Exception):
    pass


class Importer:
    def __init__(self, network, session, slugs, random):
        self.network, self.ledger, self.random = network, network.ledger, random
        self.cookies = {"sessionid": session}
        self.offices = list(map(Office, slugs, itertools.cycle(ORDERS)))
        self.is_working, self.will_repeat = True, False
        self.is_saving = asyncio.Event()
        self.web, self.usual_seconds = network.webs[0], 0.2  # of the import that is being saved
        self._seconds = {}

    async def work(self):
        """An office that has had its turn gets the same files again, which must change nothing."""
        for office in itertools.cycle(self.offices):
            for name in office.files:
                if not self.is_working:
                    return
                is_done = await self._bring_in(office, name, may_leave=True)
                await asyncio.sleep(SECONDS_BETWEEN_IMPORTS)
                if not is_done:
                    break

    async def finish(self):
        """With a new form, as someone would who comes back later."""
        for office in self.offices:
            if office.is_in_doubt:
                await self._bring_in(office, office.files[office.acknowledged], may_leave=False)

    async def _bring_in(self, office, name, may_leave):
        form, is_new = None, office.files.index(name) == office.acknowledged
        while True:
            try:
                form = form or await self._filled_form(office, name)
                office.is_in_doubt |= is_new
                await self._save(name, form)
                break
            except NoAnswer:
                self.ledger.counts["imports with no answer"] += bool(form)
                if form and may_leave and self.random.random() < 0.5:
                    return False
                await asyncio.sleep(SECONDS_BEFORE_RETRY)
        if is_new:
            office.acknowledged, office.is_in_doubt = office.acknowledged + 1, False
        self.ledger.counts[f"imports acknowledged: {name}"] += 1
        return True

    async def _filled_form(self, office, name):
        if name.endswith(".zip"):
            page = f"/o/{office.slug}/bring-in/"
            address, values = filled((await self._request(page)).text, page, "#preview")
            return address, values | {"confirmed": ""}
        page = f"/o/{office.slug}/decks/import/"
        preview = await self._request(*filled((await self._request(page)).text, page, "Preview"), name)
        return filled(preview.text, page, "[name=save]")

    async def _save(self, name, form):
        copies, self.will_repeat = 1 + self.will_repeat, False
        self.ledger.counts["requests repeated on purpose"] += copies - 1
        self.web, self.usual_seconds = self.random.choice(self.network.webs), self._seconds.get(name, 0.2)
        self.is_saving.set()
        began, webs = time.monotonic(), [self.web, self.random.choice(self.network.webs)][:copies]
        sent = [self._request(*form, name, web, expect=302) for web in webs]
        for answer in await asyncio.gather(*sent, return_exceptions=True):
            if isinstance(answer, Exception):
                raise answer
        self._seconds[name] = min(time.monotonic() - began, self._seconds.get(name, float("inf")))

    async def _request(self, address, values=None, name=None, web=None, expect=200):
        url = (web or self.random.choice(self.network.webs)).url + address
        headers = {"Cookie": "; ".join(f"{cookie}={value}" for cookie, value in self.cookies.items())}
        files = name and {"file": (name, content_of(name))}
        try:
            response = await self.network.http.request(
                "POST" if values else "GET", url, data=values, files=files, headers=headers
            )
        except httpx.TransportError as error:
            raise NoAnswer from error
        if response.status_code not in {expect, 503}:
            self.ledger.unclear.append(f"{address} got {response.status_code} for {name}")
        if response.status_code != expect:
            raise NoAnswer
        if "csrftoken" in response.cookies:
            self.cookies["csrftoken"] = response.cookies["csrftoken"]
        return response
