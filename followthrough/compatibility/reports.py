"""Adapters for the names of `reports` in release 0.1, where a report was a dictionary that did not name its game."""

from collections.abc import Collection
from typing import Any, get_type_hints

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails
from rest_framework import serializers

from accounts.access import HtmxRequest
from accounts.credentials import digest
from reports import report_shape, results
from reports.by_game.catalogue import reporter_of
from reports.by_game.conduct import CONDUCT
from reports.by_game.dilemma import DILEMMA
from reports.by_game.reporter import AnyReporter
from reports.exports.figures import game_sections
from reports.figures import conduct, dilemma, pulses
from reports.figures.cards import card_for_reader
from reports.figures.gaps import widest_gap_first
from reports.figures.played import Played, played_at
from reports.findings.sections import Figure, Section
from reports.report import choose_findings
from reports.views.polling import live_page
from sessions.live.following.tickets import Ticket
from sessions.models import Workshop


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def polled_page(request: HtmxRequest, page: str, part: str, context: dict[str, Any]) -> HttpResponse:
    """It follows no revision, so it is rendered every two seconds to see whether it has changed."""
    seen = digest(render_to_string(part, context | {"csrf_token": "-", "form_key": "-"}, request))  # both are random
    return live_page(request, Ticket.issue({}, seconds=2), page, part, context | {"seen": seen})


def conduct_figures(workshop: Workshop, played: list[Played]) -> dict[str, Any]:
    return _figures(CONDUCT, workshop, played)


def dilemma_figures(workshop: Workshop, played: list[Played]) -> dict[str, Any]:
    return _figures(DILEMMA, workshop, played)


def cards_to_discuss(workshop: Workshop) -> list[int]:
    """It could be asked during play, when there are no results."""
    return reporter_of(workshop).count(workshop, played_at(workshop)).to_discuss


def on_policy_cards(workshops: Collection[Workshop]) -> list[results.ShownAnswers]:
    counted = {workshop: reporter_of(workshop).count(workshop, played_at(workshop)).cards for workshop in workshops}
    return results.policy_answers_in(counted)


def findings_of(report: Any) -> list[report_shape.ListedFinding]:
    return choose_findings(_reporter(report), report)


def gap_cards(report: Any) -> list[Any]:
    return widest_gap_first(report["cards"])


def of_the_game(report: Any) -> list[Section]:
    return game_sections(_reporter(report), report)


def of_card(report: Any, card: Any) -> Figure | None:
    return _reporter(report).figure_of_card(report, card)


def _reporter(report: dict[str, Any]) -> AnyReporter:
    return CONDUCT if "policy" in report else DILEMMA


def _figures(reporter: AnyReporter, workshop: Workshop, played: list[Played]) -> dict[str, Any]:
    counted = reporter.count(workshop, played)
    return {"cards": [card_for_reader(card) for card in counted.cards], **reporter.for_reader(counted.figures)}


class _AnyValue(serializers.JSONField):
    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return (True, None) if data is None else super().validate_empty_values(data)  # `allow_null` would invent nulls


def _serializer(*shapes: Any) -> type:
    """It passes on each field that these types have."""
    names = [name for shape in shapes for name in get_type_hints(shape)]
    fields = {name: _AnyValue(required=False) for name in names}
    return type(f"{shapes[0].__name__}Serializer", (serializers.Serializer,), fields)


AskedAgainSerializer = _serializer(pulses.AskedAgain)
CardReferenceSerializer = _serializer(report_shape.CardReference)
ConclusionSerializer = _serializer(report_shape.AgreedItem)
FindingSerializer = _serializer(report_shape.ListedFinding)
GuessesSerializer = _serializer(conduct.Guesses)
NoteSerializer = _serializer(report_shape.AgreedNote)
NoticedChangeSerializer = _serializer(pulses.NoticedChange)
PlayedCardSerializer = _serializer(dilemma.DilemmaCard)
ProposedChangeSerializer = _serializer(report_shape.Proposal)
PulseSerializer = _serializer(pulses.ClosedPulse)
ReportSerializer = _serializer(report_shape.Report, conduct.ConductFigures, dilemma.DilemmaFigures)
ResultsSerializer = _serializer(dilemma.Answers)
TopicSerializer = _serializer(dilemma.Topic)
