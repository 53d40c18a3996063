"""All that a programme's PDF and workbook are made from."""

from datetime import date
from functools import cached_property

from django.db.models import Case, F, Max, Min, When
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import slugify
from django.utils.translation import gettext as _

from programmes.figures.changes import actions_of
from programmes.figures.picture import Picture, counted_workshops
from register.counts import RegisterCounts, count_people
from reports.exports.contents import DEMONSTRATION
from reports.models import ActionQuerySet, ActionStatus

MOST_ADVANCED_FIRST = (ActionStatus.VERIFIED, ActionStatus.DONE, ActionStatus.OPEN, ActionStatus.DROPPED)


class Proof:
    def __init__(self, picture: Picture) -> None:
        self.picture, self.programme = picture, picture.programme
        self.organisation = self.programme.organisation

    @property
    def file_name(self) -> str:
        made_up = _("made up") if self.made_up else ""
        return slugify(f"{made_up} {self.programme.title} {self.organisation.today()}", allow_unicode=True)

    @property
    def made_up(self) -> str:
        return str(DEMONSTRATION) if self.organisation.made_up else ""

    @property
    def scope(self) -> str:
        if self.picture.member.site_names is None:
            return ""
        return _(
            "This copy names only the sites of the member who made it. "
            "Its totals are those of all sites, except in “The run before”."
        )

    @property
    def facts(self) -> list[tuple[str, str | int | date]]:
        played, sites = self.picture.site_counts
        period = {"first": date_format(self.programme.starts_on), "last": date_format(self.programme.ends_on)}
        return [
            (_("Game"), self.programme.get_game_display()),
            (_("Period"), _("%(first)s to %(last)s") % period),
            (_("Sites reached"), _("%(n)s of %(of)s") % {"n": played, "of": sites}),
            (_("Workshops"), len(self.picture.total.workshops)),
            (_("As of"), self.organisation.today()),
        ]

    @cached_property
    def register(self) -> RegisterCounts | None:
        keeping = counted_workshops(self.programme).filter(keeps_register=True)
        return count_people(keeping) if keeping.exists() else None

    @cached_property
    def held(self) -> dict[str, tuple[date, date]]:
        """The days of each site's first and last workshop."""
        days = counted_workshops(self.programme).values_list("site").annotate(Min("ended_at"), Max("ended_at"))
        return {site: (timezone.localdate(first), timezone.localdate(last)) for site, first, last in days.order_by()}

    @property
    def actions(self) -> ActionQuerySet:
        """The changes for every site first, each with its copies together."""
        ours = actions_of(self.programme).open_to(self.picture.member)
        return ours.order_by(F("common_id").asc(nulls_last=True), "site__name", "due", "assigned_at")

    @property
    def most_advanced_actions(self) -> ActionQuerySet:
        """So that a list which is cut short keeps the evidence."""
        stage = Case(*(When(status=status, then=place) for place, status in enumerate(MOST_ADVANCED_FIRST)))
        return self.actions.order_by(stage, "due", "title", "site__name", "assigned_at")
