"""Stores a workshop's results and reads them back. Nothing above this module reads a game's log or a private count."""

import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, cast
from uuid import UUID

from cattrs.preconf.json import make_converter
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.credentials import digest
from accounts.directory.lookup import Directory
from accounts.write_lock import transactions
from reports.by_game.catalogue import reporter_of
from reports.figures import gaps, shown_answers
from reports.figures.evaluations import count_evaluations
from reports.figures.played import people_at, played_at
from reports.figures.record import FORMAT, Counted, PlayedCard, Results, upgraded
from reports.figures.scores import Scores, scores_of
from reports.models import StoredResults
from sessions.models import PrivateCount, Workshop
from sessions.play.storage import UnreadableTable
from sessions.refusals import Conflict

AnyResults = Results[PlayedCard, Any]

_converter = make_converter()
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ShownAnswers:
    workshop: Workshop
    deck: UUID | None
    card: PlayedCard
    in_line: int
    people: int


def results_of(workshop: Workshop) -> AnyResults:
    """They are counted again first if the directory has changed, since it says which contact was right."""
    stored = StoredResults.objects.filter(workshop=workshop, directory_digest=_directory_digest(workshop)).first()
    return _read(workshop, stored)


def played_cards(workshops: Collection[Workshop]) -> dict[Workshop, list[PlayedCard]]:
    """In one query: no card's figure depends on the directory. A workshop that cannot be counted has no cards."""
    stored = StoredResults.objects.in_bulk([workshop.pk for workshop in workshops])
    cards: dict[Workshop, list[PlayedCard]] = {workshop: [] for workshop in workshops}
    for workshop in cards:
        with suppress(UnreadableTable):
            cards[workshop] = _read(workshop, stored.get(workshop.pk)).cards
    return cards


def scores_by_site(workshops: QuerySet[Workshop]) -> list[tuple[str, Scores]]:
    """Call it with workshops that have ended. One that cannot be counted is left out."""
    current = StoredResults.objects.filter(is_outdated=False, format=FORMAT, scores__isnull=False)
    for workshop in workshops.exclude(Exists(current.filter(workshop=OuterRef("pk")))):
        _store_if_possible(workshop)
    rows = current.filter(workshop__in=workshops).values_list("workshop__site", "scores")
    return cast(list[tuple[str, Scores]], list(rows))  # `current` has no null


def with_private_answers(workshops: QuerySet[Workshop]) -> QuerySet[Workshop]:
    not_yet_counted = Q(Exists(PrivateCount.objects.filter(card__workshop=OuterRef("pk"))), results=None)
    return workshops.filter(Q(results__has_private_answers=True) | not_yet_counted)


def on_policy_cards(workshops: Collection[Workshop]) -> list[ShownAnswers]:
    """Call it with workshops that have ended."""
    return policy_answers_in(played_cards(workshops))


def policy_answers_in(cards_by_workshop: Mapping[Workshop, list[PlayedCard]]) -> list[ShownAnswers]:
    return [
        ShownAnswers(
            workshop,
            UUID(card["deck"]) if card["deck"] else None,
            card,
            gaps.in_line(card, gaps.counts_of(card)),
            sum(gaps.counts_of(card)),
        )
        for workshop, cards in cards_by_workshop.items()
        for card in gaps.with_policy_figure(cards)
    ]


def store_results(workshop: Workshop) -> StoredResults:
    with transactions.worked_out(lambda: _to_store(workshop.lock())) as stored:
        stored.save()
    return stored


def _to_store(workshop: Workshop) -> StoredResults:
    if not (workshop.play_ended_at or workshop.ended_at):  # a shown figure that then grew would give answers away
        raise Conflict("not_started", _("The debrief has not started yet."))
    if workshop.received_from:  # its logs are elsewhere
        stored = StoredResults.objects.get(workshop=workshop)
        return _received(workshop, upgraded(stored.record, stored.format), stored.has_private_answers)
    directory_digest = _directory_digest(workshop)  # before the count, so that a change during it is seen later
    results: AnyResults = Results(
        **vars(_counted(workshop)),
        mode=workshop.mode,
        people=people_at(workshop) if workshop.has_tables else workshop.headcount,
        minimum_group=workshop.minimum_group,
        evaluations=count_evaluations(workshop),
    )
    return _row(workshop, results, directory_digest, shown_answers.has_any(workshop))


def store_received(workshop: Workshop, record: dict[str, Any], has_private_answers: bool) -> StoredResults:
    """A record that another installation counted, in today's format."""
    stored = _received(workshop, record, has_private_answers)
    stored.save()
    return stored


def _received(workshop: Workshop, record: dict[str, Any], has_private_answers: bool) -> StoredResults:
    return _row(workshop, _typed(workshop, record), _directory_digest(workshop), has_private_answers)


def _row(workshop: Workshop, results: AnyResults, directory_digest: str, has_private_answers: bool) -> StoredResults:
    stored = StoredResults.objects.filter(workshop=workshop).first() or StoredResults(workshop=workshop, revision=0)
    if (record := asdict(results)) != stored.record:
        stored.record, stored.revision = record, stored.revision + 1
    stored.format, stored.is_outdated, stored.directory_digest = FORMAT, False, directory_digest
    stored.scores = scores_of(results, reporter_of(workshop).pooling)
    stored.has_private_answers = has_private_answers
    return stored


def store_missing_results(workshops: QuerySet[Workshop]) -> None:
    for workshop in workshops.filter(results=None).exclude(play_ended_at=None, ended_at=None):
        _store_if_possible(workshop)


def on_figures_changed(workshop: Workshop, **signal: Any) -> None:
    """The next reader counts again, so that matching thirty contacts is not thirty counts."""
    with transaction.atomic():
        workshop.lock()  # a count that began before this change must end first
        StoredResults.objects.filter(workshop=workshop).update(is_outdated=True)


def on_ended(workshop: Workshop, **signal: Any) -> None:
    on_figures_changed(workshop)
    transactions.without_the_lock(lambda: _store_if_possible(workshop))


def _counted(workshop: Workshop) -> Counted[Any, Any]:
    reporter = reporter_of(workshop)
    if reporter.without_tables and not workshop.has_tables:
        return reporter.without_tables.count(workshop, shown_answers.tallies(workshop))
    return reporter.count(workshop, played_at(workshop))


def _store_if_possible(workshop: Workshop) -> None:
    """A log that cannot be read must not stop an upgrade, or keep the players' names from being erased."""
    try:
        store_results(workshop)
    except Exception:
        logger.exception("A workshop's results could not be counted. Its report will try again.")


def _read(workshop: Workshop, stored: StoredResults | None) -> AnyResults:
    if stored is None or stored.is_outdated or stored.format != FORMAT:
        stored = store_results(workshop)
    return _typed(workshop, stored.record)


def _typed(workshop: Workshop, record: dict[str, Any]) -> AnyResults:
    reporter = reporter_of(workshop)
    return _converter.structure(record, Results[reporter.card_type, reporter.figures_type])  # type: ignore[name-defined]


def _directory_digest(workshop: Workshop) -> str:
    directory = Directory(workshop.organisation_id, workshop.site)
    roles = [
        (directory.described(role), sorted(alias.name for alias in role.aliases.all()))
        for role in directory.roles.values()
    ]
    return digest(repr(roles))
