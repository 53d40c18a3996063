from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ReportsConfig(AppConfig):
    name = "reports"

    def ready(self) -> None:
        from accounts.directory import site_records
        from accounts.members import details, membership
        from reports import results
        from reports.actions import lists, of_members
        from reports.debrief import following  # noqa: F401 - a socket may ask for its subjects before any page does
        from sessions import signals

        signals.ended.connect(results.on_ended)
        signals.figures_changed.connect(results.on_figures_changed)
        membership.member_leaving.connect(of_members.on_leaving)
        details.member_corrected.connect(of_members.on_corrected)
        site_records.finding_uses.connect(lists.uses_of_site)
        post_migrate.connect(_count_earlier_workshops, sender=self)


def _count_earlier_workshops(**kwargs: Any) -> None:
    """Those of a release that stored no results. It is no migration, since a reporter needs today's models."""
    from accounts.management.base import has_migrations_to_run
    from reports.results import store_missing_results
    from sessions.models import Workshop

    if not has_migrations_to_run():
        store_missing_results(Workshop.objects.all())
