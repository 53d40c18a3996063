"""A made-up programme with many sites."""

import random
from collections import Counter
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.members import membership
from accounts.models import MemberRole
from benchmarks.made_up import seeding
from decks.models import Deck
from programmes import changes
from programmes.set_up import lifecycle, workshops
from reports.models import Action, ActionStatus
from sessions.models import Device, Player, PrivateCount, Programme, Workshop
from sessions.room import ending
from sessions.set_up import plans
from sessions.set_up.selection import Selection

PEOPLE = 40
CARDS_PLAYED = 14


class ManySites:
    def __init__(self, sites: int) -> None:
        self.organisation, _deck = seeding.new_organisation()
        self.owner = membership.add_member(self.organisation, "owner@benchmark.invalid", MemberRole.OWNER)
        self.sites = [self.organisation.sites.create(name=f"Site {number}", staff=500) for number in range(sites)]
        self.dice = random.Random(0)

    @transaction.atomic
    def run(self, count: int, after: Programme | None = None) -> Programme:
        plan = plans.draw_up("conduct", Selection([Deck.objects.get(starter_key="conduct")]), {})
        programme = lifecycle.create_programme(self.organisation, "Made up", plan, self.sites, previous=after)
        self._cite_clauses(programme)
        for number in range(count):
            self._hold(workshops.start_workshop(programme, self.sites[number % len(self.sites)].name, tables=1))
        owners = {site.name: changes.Owner("Head of office") for site in self.sites}
        changes.set_for_every_site(programme, self.owner, "Made-up change", self.organisation.today(), owners)
        return programme

    def _cite_clauses(self, programme: Programme) -> None:
        """Two cards share each clause."""
        words = {"policy": "Made-up policy", "heading": "", "text": "Be fair. " * 30}
        for card in programme.cards.all():
            card.content["clause"] = {"id": str(UUID(int=card.number // 2)), "number": str(card.number // 2), **words}
            card.save()

    def _hold(self, workshop: Workshop) -> None:
        """Its private answers are stored, and no move is played: a programme reads no log."""
        table = workshop.tables.get()
        devices = Device.objects.bulk_create(Device(digest=f"{table.pk}-{number}") for number in range(PEOPLE))
        Player.objects.bulk_create(Player(device=device, table=table, seat=0) for device in devices)
        for card in workshop.cards.filter(content__type="scenario")[:CARDS_PLAYED]:
            options = range(len(card.content["options"]))
            answers = Counter(self.dice.choices(options, k=PEOPLE))
            PrivateCount.objects.create(card=card, by_option=[answers[option] for option in options])
        ending.end_workshop(workshop)
        Action.objects.bulk_create(
            Action(
                workshop=workshop, title="Made-up change", owner_name="Guard", due=timezone.localdate(), status=status
            )
            for status in (ActionStatus.OPEN, ActionStatus.DONE, ActionStatus.VERIFIED)
        )
