"""An organisation's made-up past."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.members import membership
from accounts.models import MemberRole
from benchmarks import workload
from benchmarks.made_up import seeding
from reports.actions import lifecycle
from sessions.models import NoteKind, NoteStatus, PrivateCount, Workshop
from sessions.room import ending

CARDS_PLAYED = 9


class Past:
    def __init__(self) -> None:
        self.organisation, self.deck = seeding.new_organisation()
        self.game_master = membership.add_member(self.organisation, "game-master@benchmark.invalid", MemberRole.OWNER)
        self.manager = membership.add_member(self.organisation, "manager@benchmark.invalid", MemberRole.MANAGER)
        self.dice = random.Random(0)

    @transaction.atomic
    def hold_workshop(self, seats: Sequence[int], days_ago: int) -> Workshop:
        workshop = seeding.new_workshop(self.organisation, self.deck, len(seats))
        for table, count in zip(workshop.tables.all(), seats, strict=True):
            seeding.seat_and_play(table, count, CARDS_PLAYED * (2 * count + 3))
        self._answer_privately(workshop, sum(seats))
        workshop.notes.create(kind=NoteKind.GAP, text="Nobody knew the complaints number.", status=NoteStatus.APPROVED)
        ending.end_workshop(workshop)
        day = timezone.now() - timedelta(days=days_ago)
        Workshop.objects.filter(pk=workshop.pk).update(created_at=day, play_ended_at=day, ended_at=day)
        workshop.refresh_from_db()
        for number in range(3):
            plan = lifecycle.Plan(f"Made-up change {number}", (day + timedelta(days=30)).date(), "Fleet officer")
            self._follow(workshop, plan)
        return workshop

    def _answer_privately(self, workshop: Workshop, people: int) -> None:
        options = range(workload.OPTIONS)
        for card in workshop.cards.all()[:CARDS_PLAYED]:
            answers = Counter(self.dice.choices(options, k=people))
            PrivateCount.objects.create(card=card, by_option=[answers[option] for option in options])

    def _follow(self, workshop: Workshop, plan: lifecycle.Plan) -> None:
        """One action in five stays open, and one in ten waits to be verified."""
        action, luck = lifecycle.create(workshop, self.game_master, plan), self.dice.random()
        if luck > 0.2:
            lifecycle.complete(action, self.game_master, lifecycle.Evidence("A card is fixed in each vehicle."))
        if luck > 0.3:
            lifecycle.verify(action, self.manager)
