"""All that one member may see of a programme. Its pages, exports and API answer read only this."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from decks.cards.standards import STANDARDS
from decks.cards.wording import theme
from programmes.figures import changes, comparing
from programmes.figures.changes import Progress
from programmes.figures.comparing import Comparison
from programmes.figures.sums import Cards, Sum, clause_tag, is_theme
from reports.by_game.catalogue import REPORTERS
from reports.figures.clauses import place_in_policy, short_name
from reports.figures.scores import ALL, Scores
from reports.results import scores_by_site
from sessions.models import Programme, Workshop

NO_SITE = ""


@dataclass(frozen=True)
class SiteRow:
    name: str
    staff: int | None
    played: Sum
    progress: Progress

    @property
    def label(self) -> str:
        return self.name or _("No site")


class Picture:
    def __init__(self, programme: Programme, member: Member) -> None:
        self.programme, self.member = programme, member
        self.pooling = REPORTERS[programme.game].pooling
        self.cards = Cards.of(programme)
        self._scores = _scores_of(programme)
        self.total = self._sum(self._scores, set(self._scores))

    @cached_property
    def sites(self) -> list[SiteRow]:
        """In alphabetical order, which ranks nobody."""
        return [site for site in self._every_site if self._may_see(site.name)]

    @cached_property
    def progress(self) -> Progress:
        return sum(self._progress.values(), Progress())

    @cached_property
    def staff(self) -> int | None:
        """None if a site has no headcount, or more players than staff: they would hide another site's absent ones."""
        known = [site.staff for site in self._every_site if site.staff and site.played.people <= site.staff]
        return sum(known) if known and len(known) == len(self._every_site) else None

    @cached_property
    def site_counts(self) -> tuple[int, int]:
        """How many have played, of how many."""
        named = [site for site in self._every_site if site.name]
        return sum(bool(site.played.people) for site in named), len(named)

    @cached_property
    def themes(self) -> dict[str, str]:
        """Those with a figure, by tag."""
        names = {tag: name_of(tag) for tag in self.total.by_tag if is_theme(tag)}
        return dict(sorted(names.items(), key=lambda item: (not item[0], item[1].casefold())))

    @cached_property
    def clauses(self) -> dict[str, str]:
        """The names of those with a figure, by tag, in their policies' order."""
        shown = sorted((gap for gap in self.total.by_clause if gap["answers"]), key=place_in_policy)
        if len({gap["policy"] for gap in shown}) > 1:
            return {clause_tag(gap): f"{gap['policy']} · {short_name(gap)}" for gap in shown}
        return {clause_tag(gap): short_name(gap) for gap in shown}

    @cached_property
    def standard(self) -> dict[str, str]:
        """All of its commitments or goals, by tag: an auditor must also see which no card touched."""
        if not self.pooling:
            return {}
        _title, names = STANDARDS[self.pooling.standard]
        return {f"{self.pooling.standard}:{number}": f"{number}. {name}" for number, name in enumerate(names, 1)}

    @property
    def standard_title(self) -> str:
        return str(STANDARDS[self.pooling.standard][0]) if self.pooling else ""

    @property
    def uses_standard(self) -> bool:
        return any(tags & self.standard.keys() for tags in self.cards.tags.values())

    @cached_property
    def differences(self) -> list[tuple[str, Comparison]]:
        """Corrected for every site's comparisons, so that a limit to sites changes no verdict."""
        sites = {site.name: site.played.parts for site in self._every_site if site.name}
        everyone = self._sum(self._scores, set(sites)) if NO_SITE in self._scores else self.total
        found = comparing.differing_sites(sites, everyone.parts)
        return [(site, comparison) for site, comparison in found if self._may_see(site)]

    @cached_property
    def in_both_runs(self) -> dict[str, tuple[Sum, Sum]]:
        """This run and the one before. Only sites that the member may see: a part of the total could give one away."""
        before = _scores_of(self.programme.previous) if self.programme.previous else {}
        sums = {site.label: (site.played, self._sum(before, {site.name})) for site in self.sites}
        return {site: (now, then) for site, (now, then) in sums.items() if now.parts and then.parts}

    @cached_property
    def against_last_run(self) -> list[Comparison]:
        found = [comparison for comparison in self._between_runs if comparison.tag not in self.clauses]
        return sorted(found, key=lambda comparison: (comparison.tag != ALL, name_of(comparison.tag).casefold()))

    @property
    def clauses_against_last_run(self) -> list[Comparison]:
        found = {comparison.tag: comparison for comparison in self._between_runs}
        return [found[tag] for tag in self.clauses if tag in found]

    @property
    def sums_of_every_site(self) -> list[Sum]:
        """With no names, for saying what all of them share."""
        return [site.played for site in self._every_site if site.name]

    @cached_property
    def _between_runs(self) -> list[Comparison]:
        """Themes and clauses are corrected together, although they are on two pages."""
        sites = ((now.parts, then.parts) for now, then in self.in_both_runs.values())
        return comparing.between_runs(sites, self.clauses)

    @cached_property
    def _progress(self) -> dict[str | None, Progress]:
        return changes.progress_by_site(self.programme)

    @cached_property
    def _every_site(self) -> list[SiteRow]:
        progress = {site: counted for site, counted in self._progress.items() if site is not None}
        names = {*self.programme.sites.values_list("name", flat=True), *self._scores, *progress}
        staff = dict(self.programme.organisation.sites.values_list("name", "staff"))
        return [
            SiteRow(name, staff.get(name), self._sum(self._scores, {name}), progress.get(name, Progress()))
            for name in sorted(names, key=lambda name: (name == NO_SITE, _in_order(name)))
        ]

    def _may_see(self, site: str) -> bool:
        return self.member.site_names is None or site in self.member.site_names

    def _sum(self, scores: dict[str, list[Scores]], sites: set[str]) -> Sum:
        return Sum([workshop for site in sites for workshop in scores.get(site, [])], self.cards, self.pooling)


def counted_workshops(programme: Programme) -> QuerySet[Workshop]:
    return programme.workshops.filter(rehearsal=False, ended_at__isnull=False)


def name_of(tag: str) -> str:
    return _("All cards") if tag == ALL else theme([tag]) or _("No theme")


def _in_order(name: str) -> str:
    """Group 2 comes before Group 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.casefold())


def _scores_of(programme: Programme) -> dict[str, list[Scores]]:
    by_site = defaultdict(list)
    for site, scores in scores_by_site(counted_workshops(programme)):
        by_site[site].append(scores)
    return dict(by_site)
