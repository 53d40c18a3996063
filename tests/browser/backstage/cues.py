"""What a test has done, or looked up, inside its server. A slug names an organisation that has one workshop."""

from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.credentials import new_secret
from accounts.members import membership, tokens
from accounts.models import Member, MemberRole
from accounts.sign_in import terminal_links
from reports.debrief import dot_vote, leading
from sessions.models import Device, Player, Workshop
from sessions.people import joining
from sessions.play.scenes import load_scene
from sessions.room import bots, ending
from tests.api import NAMES
from tests.browser.backstage import seeded_follow_up


def command(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue().strip()


def new_organisation(email, password):
    organisation = membership.create_organisation(membership.free_slug("relief"), "River Relief")
    user = membership.create_user(email, "Made-up Owner", password)
    owner = membership.add_member(organisation, email, MemberRole.OWNER)
    pages = Client()
    pages.force_login(user)
    return {
        "slug": organisation.slug,
        "token": tokens.create_token(owner, "tests"),
        "session": pages.cookies[settings.SESSION_COOKIE_NAME].value,
    }


def first_run_path():
    """The link that `serve` prints. It works only while no one is an owner, so those of earlier tests step down."""
    Member.objects.filter(role=MemberRole.OWNER).update(role=MemberRole.GAME_MASTER)
    return urlsplit(terminal_links.issue(None)).path


def projector_keys(slug):
    """That of the first table, and that of the whole room."""
    workshop = _workshop(slug)
    return workshop.tables.first().projector_key, workshop.projector_key


def add_note(slug, text):
    workshop = _workshop(slug)
    workshop.notes.create(kind="idea", text=text, card=workshop.cards.get())


def approve_notes(slug):
    _workshop(slug).notes.update(status="approved")


def notes(slug):
    return [(note.text, note.kind, note.card and str(note.card)) for note in _workshop(slug).notes.all()]


def end_play(slug):
    ending.end_play(_workshop(slug))


def open_the_vote(slug):
    """On every note."""
    end_play(slug)
    approve_notes(slug)
    debrief = leading.debrief_of(_workshop(slug))
    dot_vote.open_vote(debrief)
    leading.go_to(debrief, "vote:0")


def age_last_heartbeat(slug, name):
    """By a minute. False once the server has marked that player's device as absent."""
    theirs = Device.objects.filter(players__table__workshop=_workshop(slug), players__name=name)
    return bool(theirs.filter(is_absent=False).update(seen_at=F("seen_at") - timedelta(minutes=1)))


def let_in(slug, people):
    for number in range(people):
        joining.join(_workshop(slug), None, f"{NAMES[number % len(NAMES)]} {number + 1}", new_secret())


def play_until(slug, phase):
    """At every table, each player moves as a bot would."""
    for table in _workshop(slug).tables.all():
        while (scene := load_scene(table.pk)).state.phase != phase:
            for player in scene.players:
                bots.make(player, bots.next_move(scene, scene.view(player.device_id)))


def lose_a_phone(slug, table):
    """That of the player for whom this table has waited for two minutes."""
    tables, then = _workshop(slug).tables.filter(number=table), timezone.now() - timedelta(minutes=2)
    scene = load_scene(tables.get().pk)
    Device.objects.filter(players__in=scene.on_seat(scene.needed_seats[0])).update(seen_at=then)
    tables.update(waiting_since=then, version=F("version") + 1)  # as the writer does: a console keeps each version


def vote_for_the_first_item(slug):
    debrief = leading.debrief_of(_workshop(slug))
    dots = [str(dot_vote.ballot(debrief)[0].pk)]
    for player in Player.objects.filter(table__workshop=debrief.workshop):
        dot_vote.cast(debrief, player, dots)


def let_the_last_day_pass(slug):
    workshop = _workshop(slug)
    Workshop.objects.filter(pk=workshop.pk).update(closes=workshop.organisation.today() - timedelta(days=1))


def seed_follow_up(slug):
    return seeded_follow_up.seed(Member.objects.get(organisation__slug=slug))


def _workshop(slug):
    return Workshop.objects.get(organisation__slug=slug)
