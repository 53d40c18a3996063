"""One workshop of 50 tables in play, or at its dot vote, with what its pages need to be opened."""

import json
import random
import sys

from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts.members import membership
from accounts.models import MemberRole
from benchmarks import workload
from benchmarks.made_up import seeding
from reports.debrief import dot_vote, leading
from sessions.models import Note, NoteKind, NoteStatus, Workshop
from sessions.room import ending


def main() -> None:
    order = json.load(sys.stdin)
    tokens, role_ids = seeding.tables_in_play(order["played"], None)
    workshop = Workshop.objects.get()
    if order["notes"]:
        _reach_the_vote(workshop, order["notes"])
    browser = Client()
    browser.force_login(membership.add_member(workshop.organisation, "owner@example.org", MemberRole.OWNER).user)
    paths = {name: reverse(name, args=[workshop.organisation.slug, workshop.pk]) for name in ("console", "debrief")}
    paths |= {name: reverse(name, args=[workshop.projector_key]) for name in ("room-screen", "debrief-screen")}
    session = browser.cookies[settings.SESSION_COOKIE_NAME].value
    json.dump({"tokens": tokens, "role_ids": role_ids, "session": session, "paths": paths}, sys.stdout)


def _reach_the_vote(workshop: Workshop, notes: int) -> None:
    dice, cards, words = random.Random(0), list(workshop.cards.all()), workload.PROSE.split()
    Note.objects.bulk_create(
        Note(
            workshop=workshop,
            card=dice.choice(cards),
            kind=NoteKind.IDEA,
            status=NoteStatus.APPROVED,
            text=" ".join(dice.sample(words, 20)),
        )
        for _note in range(notes)
    )
    ending.end_play(workshop)
    debrief = leading.debrief_of(workshop)
    dot_vote.open_vote(debrief)
    leading.go_to(debrief, "vote:0")
