"""The requests that write or work the most, each at its full size."""

import hashlib
import io
import json
import re
import uuid
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import QueryDict
from django.urls import reverse

from accounts.directory import cells
from accounts.directory.paste_forms import PreviewForm
from accounts.members import membership
from accounts.models import MemberRole, Organisation, User
from benchmarks import workload
from benchmarks.made_up import seeding
from benchmarks.made_up.laptop import Laptop
from decks.studio import publishing
from programmes.exchange import archive, kits, sending
from programmes.exchange_forms import EVERY_SITE
from programmes.set_up import lifecycle
from sessions.models import Workshop
from sessions.set_up import plans
from sessions.set_up.selection import Selection

ROWS, TABLES, WORKSHOPS, MOVES_AT_A_TABLE = 2000, 50, 50, 100
PASSWORD = "made up for the benchmark"
AN_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Request:
    name: str
    path: str
    values: dict[str, Any] = field(default_factory=dict)
    file: tuple[str, bytes] | None = None
    json: Any = None
    status: int = 302


class Office:
    """An organisation beside the one that plays. Each request is made ready only once the one before it is answered."""

    def __init__(self) -> None:
        self.laptop = Laptop()
        self.organisation = membership.create_organisation("office", "Office")
        self.owner = membership.add_member(self.organisation, "office@benchmark.invalid", MemberRole.OWNER)
        for each in Organisation.objects.all():  # only an owner of them all may make a backup
            membership.add_member(each, self.owner.user.email, MemberRole.OWNER)
        User.objects.filter(pk=self.owner.user_id).update(password=make_password(PASSWORD))

    def requests(self) -> Iterator[Request]:
        yield Request("Sign in", reverse("account_login"), {"login": self.owner.user.email, "password": PASSWORD})
        yield from self._decks()
        yield from self._lists()
        yield from self._room()
        yield from self._files()
        yield Request("Make a backup", self._page("laptop-backup"), status=200)
        yield Request("Delete the organisation", self._page("organisation-data"), {"name": "Office"})

    def _page(self, name: str, *things: Any) -> str:
        return reverse(name, args=[self.organisation.slug, *(thing.pk for thing in things)])

    def _decks(self) -> Iterator[Request]:
        yield Request("Post a deck", reverse("api-decks"), json=_deck("Posted"), status=201)
        deck = self.organisation.decks.get()
        yield Request("Move its first card to the end", self._page("arrange-card", deck.cards.first()), {"place": ROWS})
        seen = publishing.digest(publishing.draft_to_publish(deck))
        yield Request("Publish it", self._page("publish-deck", deck), {"seen": seen})
        yield Request("Copy it", self._page("copy-deck", deck))
        for name, into in [("Import a deck", ""), ("Import over every card", deck.pk)]:
            file = json.dumps(_deck(name)).encode()
            values = {"source": "file", "deck": str(into), "previewed": hashlib.sha256(file).hexdigest(), "save": ""}
            yield Request(name, self._page("import-deck"), values, ("deck.json", file))
        yield Request("Undo that", self._page("past-import", deck, deck.imports.get()))
        form = {"title": "Large", "conduct": deck.pk, "tables": TABLES, "length": 20, "minutes": 60, "mode": "room"}
        yield Request("Make a workshop from it", self._page("new-workshop"), form)
        self.programme = lifecycle.create_programme(
            self.organisation, "Large", plans.draw_up("conduct", Selection([deck]), {}), usual_tables=TABLES
        )
        yield Request("Start a programme's workshop", self._page("start-programme-workshop", self.programme))

    def _lists(self) -> Iterator[Request]:
        for name, reach in [("Paste a directory", "555"), ("Paste over every row", "556")]:
            lines = (f"Guard {n % 40}\tPerson {n}\t{reach} {n:04}\tCamp {n % 50}" for n in range(cells.MOST_ROWS - 1))
            rows = "\n".join(["Role\tHolder\tPhone\tSite", *lines])
            (typed := QueryDict(mutable=True))["rows"] = rows
            (preview := PreviewForm(self.owner, typed)).full_clean()
            values = {"rows": rows, "save": "", "initial-changes": preview.fingerprint}
            yield Request(name, self._page("directory"), values)
        yield Request("Undo the paste", self._page("undo-paste"), {"paste": self.organisation.last_pastes.get().pk})
        workshop = self.programme.workshops.get()
        Workshop.objects.filter(pk=workshop.pk).update(keeps_register=True)
        people = [f"Person {number}" for number in range(ROWS)]
        yield Request("Fill a register", self._page("add-to-register", workshop), {"rows": "\n".join(people[1:])})
        yield Request("Add its last name", self._page("add-to-register", workshop), {"rows": people[0]})
        lines = (f"{name}\t{number + 1}\tCamp {number % 50}" for number, name in enumerate(people))
        rows = "\n".join(["Name\tStaff number\tSite", *lines])
        yield Request("Save a staff list", self._page("staff-list"), {"rows": rows, "save": ""})

    def _room(self) -> Iterator[Request]:
        large = self.programme.workshops.get()
        yield Request("Fill 50 tables with bots", self._page("control-room", large), {"control": "bots"})
        Workshop.objects.filter(pk=large.pk).update(rehearsal=False)  # or the bots' own play would be measured too
        yield Request("Start them all", self._page("control-room", large), {"control": "start"})
        yield Request("Delete that workshop", self._page("delete-workshop", large))
        with transaction.atomic():
            deck = seeding.new_deck(self.organisation, workload.cards())
            played = seeding.new_workshop(self.organisation, deck, TABLES)
            for table in played.tables.all():
                seeding.seat_and_play(table, workload.SEATS, MOVES_AT_A_TABLE)
        yield Request("End a workshop of 50 tables", self._page("end-workshop", played))

    def _files(self) -> Iterator[Request]:
        yield Request("Make a kit", self._page("make-kit", self.programme), {"site": EVERY_SITE}, status=200)
        kits.write_kit(kit := io.BytesIO(), self.programme, None)
        page = reverse("bring-in", args=[self.laptop.organisation.slug])
        yield Request("Bring the kit in", page, {"confirmed": ""}, ("kit.zip", kit.getvalue()))
        self.laptop.hold_workshop()
        sending.write_results(one := io.BytesIO(), self.laptop.organisation)
        results, page = ("results.zip", _with_more_workshops(one)), self._page("bring-in")
        yield Request("Preview the results of 50 workshops", page, file=results, status=200)
        yield Request("Bring them in", page, {"confirmed": ""}, results)
        yield Request("Send them on", self._page("send-results"), {"place": "Office"}, status=200)


def _deck(title: str) -> dict[str, Any]:
    cards = [
        card | {"key": f"card-{number}", "text": f"{title} {number}. {card['text']}"}
        for number, card in enumerate(islice(cycle(workload.cards()), ROWS))
    ]
    return {"format": 1, "title": title, "kind": "conduct", "language": "en", "cards": cards}


def _with_more_workshops(file: io.BytesIO) -> bytes:
    """Its one workshop again under other IDs, which is far quicker than holding them all."""
    with zipfile.ZipFile(file) as one, zipfile.ZipFile(many := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as written:
        contents = json.loads(one.read(archive.CONTENTS))
        (workshop,) = contents["workshops"]
        contents["workshops"] = [
            _under_other_ids(workshop) | {"results": workshop["results"]} for _ in range(WORKSHOPS)
        ]
        written.writestr(archive.MANIFEST, one.read(archive.MANIFEST))
        written.writestr(archive.CONTENTS, json.dumps(contents))
    return many.getvalue()


def _under_other_ids(workshop: dict[str, Any]) -> Any:
    space = uuid.uuid4()
    return json.loads(AN_ID.sub(lambda old: str(uuid.uuid5(space, old[0])), json.dumps(workshop)))
