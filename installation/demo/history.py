"""Builds the demo from its story."""

import random

from django.db import transaction

from accounts.directory import pasting
from accounts.members import membership
from accounts.models import MemberRole, User
from installation.demo import programme
from installation.demo.debriefs import hold_vote
from installation.demo.following import Members, agree, put_back
from installation.demo.playing import play_workshop, starter
from installation.demo.pulses import hold_pulse
from installation.demo.story import DIRECTORY, YEAR, Chapter
from reports.actions import completion
from reports.models import Conclusion, FollowUp
from reports.results import results_of
from sessions.models import NoteKind, NoteStatus
from sessions.room import ending, typed_contacts
from sessions.set_up.selection import Selection

DECKS = {"conduct": ["conduct"], "dilemma": ["quiz-a", "dilemmas-1"]}
CARDS_AT_A_TABLE = {"conduct": 9, "dilemma": 22}


def owner() -> User | None:
    return User.objects.filter(memberships__organisation__made_up=True, memberships__role=MemberRole.OWNER).first()


@transaction.atomic
def create() -> User:
    random.seed("demo")  # the bots' dice
    organisation = membership.create_organisation(membership.free_slug("demo"), "Made-up Relief (demo)")
    organisation.made_up = True
    organisation.save()
    game_master = membership.add_member(organisation, "game-master@demo.invalid", MemberRole.OWNER)
    manager = membership.add_member(organisation, "manager@demo.invalid", MemberRole.MANAGER)
    for member, name in [(game_master, "Demo game master"), (manager, "Demo manager")]:
        member.user.name = name
        member.user.save()
    pasting.add_rows(organisation, pasting.read_rows(DIRECTORY))
    members = Members(game_master, manager)
    programme.add_sites(organisation)
    for chapter in YEAR:
        _hold(chapter, members)
    programme.run(members)
    random.seed()
    return game_master.user


def _hold(chapter: Chapter, members: Members) -> None:
    selection = Selection([starter(key) for key in DECKS[chapter.game]])
    cards = CARDS_AT_A_TABLE[chapter.game]
    workshop = play_workshop(
        members.game_master.organisation, chapter.title, chapter.game, selection, chapter.seats, cards, chapter.care
    )
    workshop.notes.create(kind=NoteKind.GAP, text=chapter.note, status=NoteStatus.APPROVED)
    talked_over = workshop.cards.filter(number__in=results_of(workshop).to_discuss)
    Conclusion.objects.create(workshop=workshop, card=talked_over.first(), text=chapter.conclusion)
    hold_vote(workshop)
    ending.end_workshop(workshop)
    typed_contacts.match(workshop, "The line manager", "Line manager")
    workshop.site = chapter.site
    workshop.save(update_fields=["site"])
    day = put_back(workshop, chapter.days_ago)
    FollowUp.objects.update_or_create(workshop=workshop, defaults={"summary": chapter.summary})
    for change in chapter.changes:
        agree(workshop, change, day, members)
    if not chapter.changes:
        completion.close_with_no_actions(workshop)
    for survey in chapter.pulses:
        hold_pulse(workshop, survey)
