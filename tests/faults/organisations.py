"""Makes the run's organisations, and prints as JSON how to sign in. It needs the installation's settings."""

import json
import os
import sys

import django

OWNER = "owner@example.org"


def make(offices):
    """Tables play in the first. Each of the others takes files, so that all that it holds came from them."""
    from django.test import Client

    from accounts.members import membership, tokens

    slugs = [f"office-{number}" for number in range(offices)]
    owner, *_others = [
        membership.add_member(membership.create_organisation(slug, "River Relief"), OWNER, "owner")
        for slug in ("relief", *slugs)
    ]
    (pages := Client()).force_login(owner.user)
    return {"token": tokens.create_token(owner, "faults"), "session": pages.cookies["sessionid"].value, "slugs": slugs}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(json.dumps(make(int(sys.argv[1]))))
