"""Three ended workshops with the longest texts, and the addresses of their pages."""

import random
from datetime import timedelta
from urllib.parse import urlsplit

from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from installation.demo.debriefs import hold_vote
from installation.demo.playing import play_workshop, starter
from installation.demo.pulses import hold_pulse
from installation.demo.story import Survey
from reports.actions import completion, lifecycle, owner_links
from reports.pulse import collecting
from sessions.models import Workshop
from sessions.room import ending
from sessions.set_up.selection import Selection


def longest(letters):
    return ("Responsabilités interorganisationnelles du bureau régional, " * 9)[:letters].strip()


def ended(member, game, decks, cards, days_ago):
    title = longest(Workshop._meta.get_field("title").max_length)
    workshop = play_workshop(member.organisation, title, game, Selection([*map(starter, decks)]), [5], cards, 0.3)
    workshop.notes.create(kind="gap", text=longest(500), status="approved")
    hold_vote(workshop)
    ending.end_workshop(workshop)
    Workshop.objects.filter(pk=workshop.pk).update(ended_at=timezone.now() - timedelta(days_ago))
    return Workshop.objects.get(pk=workshop.pk)


@override_settings(PUBLIC_URL="https://play.example.org")  # a laptop makes no links for owners
def seed(member):
    random.seed(1)
    slug, today = member.organisation.slug, member.organisation.today()
    dilemma = ended(member, "dilemma", ["quiz-a", "dilemmas-1"], 6, 10)
    earlier, later = (ended(member, "conduct", ["conduct"], 5, days_ago) for days_ago in (91, 31))
    late, done = (
        lifecycle.create(
            earlier, member, lifecycle.Plan(longest(200), today - timedelta(3), longest(60)), "finding:gap"
        )
        for _action in range(2)
    )
    lifecycle.complete(done, member, lifecycle.Evidence(longest(300), "https://example.org/register"))
    lifecycle.reply(late, None, longest(400))
    lifecycle.create(later, member, lifecycle.Plan(longest(200), today, owner_email=member.user.email))
    hold_pulse(earlier, Survey(30, 6, 0.5))
    pulse = collecting.open_pulse(earlier, 90)
    names = ["report", "new-action", "action-sheet", "match-contacts"]
    names += [f"report-{name}" for name in ("changes", "pulses", "findings", "cards", "notes", "themes", "method")]
    pages = {name: reverse(name, args=[slug, earlier.pk]) for name in names} | {
        "dilemma-report": reverse("report-cards", args=[slug, dilemma.pk]),
        "open-action": reverse("action", args=[slug, late.pk]),
        "done-action": reverse("action", args=[slug, done.pk]),
        "remove-member": reverse("remove-member", args=[slug, member.pk]),
        "follow-up": reverse("follow-up", args=[slug]),
        "trends": reverse("trends", args=[slug]),
        "pulse-preview": reverse("pulse", args=[slug, later.pk, 30]),
        "pulse-open": reverse("pulse", args=[slug, earlier.pk, 90]),
        "pulse-sheet": reverse("pulse-sheet", args=[slug, earlier.pk, 90]),
        "organisation-data": reverse("organisation-data", args=[slug]),
    }
    public = {
        "pulse-answer": reverse("pulse-link", args=[pulse.key]),
        "pulse-thanks": reverse("pulse-link", args=[pulse.key]) + "?sent=now",
        "owners-link": urlsplit(owner_links.link_to(late)).path,
        "players-link": reverse("agreed", args=[completion.follow_up_of(earlier).players_key]),
    }
    return pages, public
