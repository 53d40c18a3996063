import gc
import sqlite3
import threading
from contextlib import closing
from dataclasses import dataclass

import pytest
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck, settings

from accounts.members import membership, tokens
from accounts.models import Member, Organisation
from decks.printing import typesetter
from sessions.play import limits
from tests.api import Api
from tests.players_sentences import players_see_only_their_sentences, watch_translations  # noqa: F401
from tests.server import databases
from tests.server.deep_calls import make_room_below
from tests.server.process import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
typesetter.NICENESS = 0  # or a PDF would wait for the tests of the other workers
make_room_below(pytest.CallInfo.from_call.__func__)  # which calls each test, and its fixtures
make_room_below(threading.Thread.run)

PASSWORD = "a long enough password"
SLOW_FOLDERS = ("tests/browser/", "tests/faults/", "tests/hosted/", "tests/installation/")
# Django's own, the folder that a server or a command needs, and whatever reads the settings of a hosted installation.
WAYS_TO_A_DATABASE = {"django_db_setup", "tmp_path_factory", "client", "rf", "settings"}
IN_MEMORY = "file:tests?mode=memory&cache=shared"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_collection_modifyitems(config, items):
    # The slow files start first, so that no worker is left with one at the end.
    items.sort(key=lambda item: (not item.nodeid.startswith(SLOW_FOLDERS), item.path))
    config.hook.pytest_deselected(items=[item for item in items if not _is_for_this_database(item)])
    items[:] = filter(_is_for_this_database, items)


def _is_for_this_database(item):
    if not databases.ON_POSTGRES:
        return not item.get_closest_marker("postgres_only")
    return _could_differ(item) and not any(map(item.get_closest_marker, ("sqlite_only", "own_services")))


def _could_differ(item):
    """On another database. pytest-django refuses the queries of a test that has not asked for one."""
    return bool(item.get_closest_marker("django_db") or WAYS_TO_A_DATABASE.intersection(item.fixturenames))


def pytest_collection_finish():
    gc.freeze()  # or each full collection of garbage would walk all that has been imported


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Django's test database starts as a copy of the migrated one."""
    if databases.ON_POSTGRES:
        connection.settings_dict["TEST"]["TEMPLATE"] = databases.postgres_template()
        yield
        return
    connection.settings_dict["TEST"]["NAME"] = IN_MEMORY
    with closing(sqlite3.connect(IN_MEMORY, uri=True)) as copy:  # it lasts while it has a connection
        with closing(sqlite3.connect(databases.sqlite_template())) as template:
            template.backup(copy)
        yield


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def api(server):
    return server.owner_api()


@dataclass
class Person:
    """A member, with a signed-in browser and an API token."""

    member: Member
    pages: Client
    api: Api

    @property
    def home(self):
        return f"/o/{self.member.organisation.slug}/"


def person(organisation, email, role):
    member = membership.add_member(organisation, email, role)
    member.user.set_password(PASSWORD)
    member.user.save()
    pages = Client()
    pages.force_login(member.user)
    return Person(member, pages, Api.in_process(tokens.create_token(member, "tests")))


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    limits.MOVES.forget()
    limits.NOTES.forget()


def _relief():
    return Organisation.objects.filter(slug="relief").first() or membership.create_organisation(
        "relief", "River Relief"
    )


@pytest.fixture(scope="module")
def lasting_game_master(django_db_setup, django_db_blocker):
    """The same member as `game_master`, for a fixture that plays once for a whole file.

    What that stores is there until the file's last test. What each test changes is rolled back as usual.
    """
    with django_db_blocker.unblock(), transaction.atomic():
        yield person(_relief(), "gm@example.org", "game_master")
        transaction.set_rollback(True)


@pytest.fixture
def organisation(db):
    return _relief()


@pytest.fixture
def owner(organisation):
    return person(organisation, "owner@example.org", "owner")


@pytest.fixture
def game_master(organisation):
    return person(organisation, "gm@example.org", "game_master")


@pytest.fixture
def manager(organisation):
    return person(organisation, "manager@example.org", "manager")


@pytest.fixture
def outsider(db):
    return person(membership.create_organisation("other", "Other Aid"), "outsider@example.org", "owner")
