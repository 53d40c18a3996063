"""No page or list makes more queries for a larger organisation. Every route is tried, unless it is listed here."""

import random
import re
from collections import Counter
from fnmatch import fnmatch

from django.db import connection, transaction

from tests.config.addresses import ARGUMENTS
from tests.config.growth.sized import Sized

NOT_TRIED = [
    # They show nothing of an organisation's.
    *("account_*", "mfa_*", "sso*", "manual*", "set_language", "api-schema", "api-no-such-route", "first-run*"),
    "laptop*",
    # One picture.
    *("*-picture", "logo"),
    # They only redirect, or show one row.
    *("home", "tutorial", "agreed-phone", "confirm-address", "account-details", "sign-in-link"),
]

# The stages of a workshop at which a route is tried. Any other is tried at the first at which it opens.
STAGES = {
    "console": ["lobby", "playing", "dilemmas"],
    "phone": ["lobby", "playing", "dilemmas"],
    "projector": ["lobby", "playing", "dilemmas"],
    "debrief": ["playing", "debrief"],
    "debrief-*": ["debrief"],
    "report": ["ended", "ended link", "ended dilemmas"],
    "report-cards": ["ended", "ended dilemmas"],
    "own-pace": ["link"],
    "own-pace-console": ["link"],
    "people": ["playing"],
    "room-screen": ["lobby", "playing"],
    "console-*": ["playing"],
    "console-prepare": ["lobby"],
    "write-card": ["dilemmas"],
    "find-team": ["seeking a team"],
    "join-with-code": ["stranger"],
    "paper*": ["paper"],
}

OTHER_ARGUMENTS = {"export-programme": {"extension": "xlsx"}, "paper-card": {"number": 1}}


def opened(sized, name, stage):
    """Its status, and how often it made each kind of query. It leaves no change."""

    def count(execute, sql, *rest):
        queries[re.sub(r"^SELECT .*? FROM|%s(, )?|\d+", "", sql)] += 1
        return execute(sql, *rest)

    send, queries = sized.get(name, stage, OTHER_ARGUMENTS.get(name, {})), Counter()
    with transaction.atomic():
        with connection.execute_wrapper(count):
            response = send()
            b"".join(response)
        transaction.set_rollback(True)
    return response.status_code, queries


def faults_of(name, small, large):
    wanted = STAGES.get(name) or next((stages for pattern, stages in STAGES.items() if fnmatch(name, pattern)), None)
    for stage in wanted or small.stages:
        (status, few), (other_status, many) = opened(small, name, stage), opened(large, name, stage)
        if status == 405:  # it takes only a POST
            return
        if status == other_status == 200:
            if many.total() > few.total():
                ((query, _more),) = (many - few).most_common(1)
                yield f"{name} ({stage}) makes {few.total()} queries, and then {many.total()}. More of: {query[:200]}"
            if not wanted:
                return
        elif wanted:
            yield f"{name} ({stage}) answers {status} and {other_status}."
    if not wanted:
        yield f"{name} never opens: give `Sized` what it needs."


def test_no_page_or_list_makes_more_queries_for_a_larger_organisation(db, settings):
    settings.PUBLIC_URL = "http://testserver"  # for an action owner's link
    random.seed(1)  # for the bots' moves
    small, large = Sized("small", 2), Sized("large", 3)
    names = [name for name in ARGUMENTS if not any(fnmatch(name, pattern) for pattern in NOT_TRIED)]

    faults = [fault for name in names for fault in faults_of(name, small, large)]

    assert not faults, "\n".join(faults)
