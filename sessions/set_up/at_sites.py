"""What `accounts` needs of workshops and programmes when a site is renamed or deleted."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Site
from sessions.models import Table
from sessions.play import writer


def on_renamed(site: Site, was: str, **signal: Any) -> None:
    """A running table's screens look up its contacts by the site's name, so they must read it again."""
    workshops = site.organisation.workshops
    workshops.filter(site=was).update(site=site.name)
    running = Table.objects.filter(workshop__in=workshops.filter(site=site.name, ended_at=None))
    for table_id in running.values_list("pk", flat=True):
        writer.refresh_screens(table_id)


def uses_of(site: Site, **signal: Any) -> list[str]:
    uses = {_("workshops"): site.organisation.workshops.filter(site=site.name), _("programmes"): site.programmes.all()}
    return [words for words, rows in uses.items() if rows.exists()]
