from typing import TypedDict
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import audit
from accounts.api import IsMember, member_of
from accounts.models import Deed
from decks.cards.translations import for_reader
from decks.cards.wording import plain
from programmes.figures.changes import Progress
from programmes.figures.findings import findings_of
from programmes.figures.picture import Picture, SiteRow
from programmes.figures.rows import counts_on
from programmes.figures.sums import Sum, is_theme
from reports.figures.clauses import ClauseGap
from reports.figures.conduct import InLine
from reports.figures.scores import Score
from sessions.models import Mode


class CardCounts(TypedDict):
    """`would` is the private answers by option, or null if no workshop's report shows any."""

    key: str
    would: list[int] | None


class WordedCard(CardCounts):
    text: str


class ClauseCounts(TypedDict):
    id: str
    answers: InLine | None


class TagScore(TypedDict):
    """`good` of `total` answers were in line with policy, or right at once. At least `people` gave them."""

    name: str
    good: int
    total: int
    people: int


class Changes(TypedDict):
    planned: int
    verified: int
    overdue: int


class Figures(TypedDict):
    people: int
    workshops: int
    modes: list[Mode]
    themes: list[TagScore]
    standard: list[TagScore]
    changes: Changes


class SiteFigures(Figures):
    name: str
    staff: int | None
    cards: list[CardCounts]
    clauses: list[ClauseCounts]


class ProgrammeFinding(TypedDict):
    key: str
    sentence: str
    detail: str


class ProgrammeFigures(Figures):
    cards: list[WordedCard]
    clauses: list[ClauseGap]
    sites: list[SiteFigures]
    findings: list[ProgrammeFinding]


class ProgrammeReport(APIView):
    permission_classes = [IsMember]

    @extend_schema(responses={200: resolve_type_hint(ProgrammeFigures)})  # type: ignore[no-untyped-call]
    def get(self, request: Request, id: UUID) -> Response:
        """Only ended workshops count. A member who is limited to sites gets those sites, and the totals."""
        member = member_of(request)
        picture = Picture(get_object_or_404(member.organisation.programmes, pk=id), member)
        audit.record(member.organisation, member, Deed.REPORT_EXPORTED, f"{picture.programme} (API)")
        return Response(_described(picture))


def _described(picture: Picture) -> ProgrammeFigures:
    return {
        **_figures(picture.total, picture.progress),
        "cards": [
            {**_counts(picture.total, number), "text": plain(for_reader(card)["text"])}
            for number, card in picture.cards.by_number.items()
        ],
        "clauses": picture.total.by_clause,
        "sites": [_site(site) for site in picture.sites if site.name],
        "findings": [
            {"key": finding.key, "sentence": finding.sentence, "detail": finding.detail}
            for finding in findings_of(picture)
        ],
    }


def _site(site: SiteRow) -> SiteFigures:
    cards = [_counts(site.played, number) for number in site.played.cards.by_number]
    clauses = [ClauseCounts(id=gap["id"], answers=gap["answers"]) for gap in site.played.by_clause]
    figures = _figures(site.played, site.progress)
    return {"name": site.name, "staff": site.staff, **figures, "cards": cards, "clauses": clauses}


def _counts(played: Sum, number: int) -> CardCounts:
    card = played.cards.by_number[number]
    return {"key": card["key"], "would": counts_on(played, number) or None if "options" in card else None}


def _figures(played: Sum, progress: Progress) -> Figures:
    scores = [_tag_score(tag, score) for tag, score in sorted(played.by_tag.items())]
    standard = f"{played.pooling.standard}:" if played.pooling else ()
    return {
        "people": played.people,
        "workshops": len(played.workshops),
        "modes": played.modes,
        "themes": [score for score in scores if is_theme(score["name"])],
        "standard": [score for score in scores if score["name"].startswith(standard)],
        "changes": {"planned": progress.planned, "verified": progress.verified, "overdue": progress.overdue},
    }


def _tag_score(tag: str, score: Score) -> TagScore:
    return {"name": tag, "good": score.good, "total": score.total, "people": score.people}


urlpatterns = [path("programmes/<uuid:id>/report/", ProgrammeReport.as_view(), name="api-programme-report")]
