"""How a programme adds up each built-in game."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from reports.figures import gaps
from reports.figures.charts import Bar, of_options
from reports.figures.conduct import ConductFigures
from reports.figures.dilemma import Answers, DilemmaCard, DilemmaFigures, of_results, times_asked
from reports.figures.record import PlayedCard
from reports.figures.scores import ALL, CardScore, Pooling, Score


def _private_answers(card: PlayedCard) -> CardScore | None:
    counts = gaps.counts_of(card)
    return CardScore(counts, gaps.score_of(card)) if counts else None


def _right_contacts(figures: ConductFigures) -> dict[str, Score]:
    by_role = {role["role"]: role["named"] for role in figures["roles"]} | {ALL: figures["contacts"]}
    return {role: Score(named["right"], named["total"], named["people"]) for role, named in by_role.items() if named}


def _right_at_once(answers: Answers) -> Score:
    return Score(answers["at_once"], times_asked(answers), answers["people"])


def _answers_or_votes(card: DilemmaCard) -> CardScore | None:
    if answers := card.get("results"):
        return CardScore([int(bar.count) for bar in of_results(answers)], _right_at_once(answers))
    if verdicts := card.get("verdicts"):
        return CardScore([verdicts["judges"]["a"], verdicts["judges"]["b"], 0, 0], None)
    leaning = card.get("leaning")
    return CardScore([0, 0, leaning["a"], leaning["b"]], None) if leaning else None


def _dilemma_bars(card: Mapping[str, Any], counts: list[int]) -> list[Bar]:
    if "position_a" in card:  # judges weigh arguments, so their votes are not added to what people prefer
        kinds = {_("Judges: %(position)s"): counts[:2], _("Leaning: %(position)s"): counts[2:]}
        return [
            Bar(label % {"position": card[side]}, count, sum(sides))
            for label, sides in kinds.items()
            for side, count in zip(("position_a", "position_b"), sides, strict=True)
        ]
    at_once, one_clue, two_clues, missed = counts
    return of_results(Answers(people=0, at_once=at_once, one_clue=one_clue, two_clues=two_clues, missed=missed))


def _topics(figures: DilemmaFigures) -> dict[str, Score]:
    by_tag = {row["topic"]: row["results"] for row in figures["topics"] + figures["goals"]} | {ALL: figures["quiz"]}
    return {tag: _right_at_once(answers) for tag, answers in by_tag.items() if answers}


OF_CONDUCT = Pooling(
    measure=_("Private answers in line with policy"),
    shared_gap=_("The sites share a gap on “%(subject)s”, so look at the rule."),
    standard="chs2024",
    standard_name=_("Commitments"),
    of_card=_private_answers,
    bars=of_options,
    by_role=_right_contacts,
)
OF_DILEMMA = Pooling(
    measure=_("Questions answered right at once"),
    shared_gap=_("The groups share a gap on “%(subject)s”, so give it more time."),
    standard="sdg",
    standard_name=_("Goals"),
    of_card=_answers_or_votes,
    bars=_dilemma_bars,
    by_tag=_topics,
)
