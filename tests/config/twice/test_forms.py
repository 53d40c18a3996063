import copy
import re
from collections import Counter
from contextlib import ExitStack
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connections

from tests.config.twice import (  # noqa: F401
    account_forms,
    deck_forms,
    own_pace_forms,
    paper_forms,
    policy_forms,
    programme_forms,
    register_forms,
    report_forms,
    workshop_forms,
)
from tests.config.twice.site import CASES, Site
from tests.server import databases
from tests.server.process import Server

# One entry for each form that has no key, since sending it again does nothing that matters.
HARMLESS = [
    "languages.html",  # sets a cookie
    "account/login.html",
    "account/logout.html",
    "accounts/account.html",  # signs out
    "sessions/own_pace/sharing.html",  # signs out
    "account/reauthenticate.html",
    "mfa/authenticate.html",
    "account/password_reset.html",  # both mailed links work
    "register/staff_list.html",  # a preview
    "decks/policies/import.html",  # the same document leads to the same preview
    "decks/printing/choose.html",  # a download
    "programmes/exchange/kit.html",  # a download
    "programmes/exchange/send.html",  # a download
    "installation/organisation_data.html",  # a download, and the audit log must show each copy
    *["installation/laptop/overview.html"] * 2,  # a download, and stopping
]
# These would replace the shared servers' data. A restore is sent twice in tests/installation/laptop/.
RESTORING = [*["installation/laptop/overview.html"] * 2, "installation/laptop/first_run.html"]


def test_every_form_is_known():
    """A new form needs `{% once %}`, and a case with `@sends`."""
    found = Counter()
    for template in settings.BASE_DIR.glob("*/templates/**/*.html"):
        name = template.as_posix().rpartition("/templates/")[2]
        markup = re.sub("{%.*?%}", "", template.read_text("utf-8"))
        found[name] += len(re.findall('<form[^>]* (?:method="post"|hx-post=)', markup))
    assert +found == Counter([*HARMLESS, *RESTORING, *(template for template, _case in CASES)])


@pytest.fixture(scope="module")
def servers(tmp_path_factory, django_db_setup, django_db_blocker):
    """One server on SQLite, and two on PostgreSQL. This process's own queries go to their database."""
    with ExitStack() as stack, django_db_blocker.unblock():
        shared = {"FOLLOWTHROUGH_SECRET_KEY": settings.SECRET_KEY, "FOLLOWTHROUGH_TWO_FACTOR": "on"}
        servers = [stack.enter_context(Server(tmp_path_factory.mktemp("worker"), **shared))]
        usual = connections["default"]
        theirs = copy.deepcopy(usual.settings_dict) | {"NAME": servers[0].data / databases.SQLITE_FILE}
        if databases.ON_POSTGRES:
            url = servers[0].environment["DATABASE_URL"]
            servers.append(stack.enter_context(Server(tmp_path_factory.mktemp("worker"), DATABASE_URL=url, **shared)))
            theirs |= {"NAME": urlsplit(url).path[1:], "OPTIONS": {}}
        connections["default"] = type(usual)(theirs)
        stack.enter_context(patch("sessions.live.database.IS_POOLED", True))  # no other thread has that connection
        yield servers
        connections["default"].close()
        connections["default"] = usual


@pytest.mark.parametrize("case", [case for _template, case in CASES], ids=lambda case: case.__name__)
def test_sent_twice_it_is_done_once(servers, case):
    case(Site(servers))
