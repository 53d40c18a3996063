"""The share of private answers in line with policy, along one timeline."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from accounts.models import Organisation
from decks.cards.wording import plain, theme
from reports.figures import charts
from reports.figures.cards import card_for_reader
from reports.figures.significance import Difference, Group, differences, site_by_site
from reports.results import ShownAnswers, on_policy_cards
from reports.timelines import Occasion, Timeline, timelines_of
from sessions.models import ProgrammeCard, Workshop

MOST = 12  # themes, and cards

Series = dict[int, list[ShownAnswers]]  # one card's answers, by the place of their occasion


@dataclass(frozen=True)
class Point:
    workshop: Workshop  # the last of its occasion
    in_line: int
    answers: int
    people: int  # on each workshop's most answered card, so at least this many
    title: str = ""

    @property
    def percent(self) -> int:
        return charts.percent(self.in_line, self.answers)

    @property
    def group(self) -> Group:
        return Group(self.in_line / self.answers, self.people)


@dataclass(frozen=True)
class Trend:
    name: str
    points: list[Point]  # the oldest first
    compared: tuple[Group, Group] | None = None  # its last two, on the cards that the same sites played both times
    difference: Difference | None = None  # between those


@dataclass(frozen=True)
class Trends:
    workshops: list[Workshop]  # one for each occasion, the oldest first
    themes: list[Trend]
    cards: list[Trend]


def trends_of(organisation: Organisation) -> Trends:
    """Of the site that played last, or of the whole organisation if it has no sites."""
    timelines = timelines_of(organisation)
    return trends_along(timelines[0]) if timelines else Trends([], [], [])


def trends_along(timeline: Timeline) -> Trends:
    """Every figure is a sum of ones that a report shows, so nothing can be found by subtraction."""
    occasions = timeline.occasions
    place = {workshop: number for number, occasion in enumerate(occasions) for workshop in occasion.workshops}
    answers = on_policy_cards(place)
    if timeline.is_programme:
        answers = _on_the_programmes_cards(answers)
    by_card, by_theme = [], defaultdict(list)
    for same in _by_card(sorted(answers, key=lambda shown: -place[shown.workshop])):
        series: Series = defaultdict(list)
        for shown in same:
            series[place[shown.workshop]].append(shown)
        if len(series) > 1:
            by_card.append(_trend(plain(card_for_reader(same[0].card)["text"] or ""), [series], occasions))
            by_theme[theme(same[0].card.get("tags"))].append(series)
    themes = [_trend(name, cards, occasions) for name, cards in by_theme.items() if name]
    tested = _tested([*themes, *by_card])
    workshops = [occasion.last for occasion in occasions]
    return Trends(workshops, _lowest(tested[: len(themes)]), _lowest(tested[len(themes) :]))


def _on_the_programmes_cards(answers: list[ShownAnswers]) -> list[ShownAnswers]:
    """A workshop that was added later may have played others, whose figures are its site's alone."""
    cards = ProgrammeCard.objects.filter(programme__in={shown.workshop.programme_id for shown in answers})
    fixed = {(card.programme_id, card.content["key"]) for card in cards}
    return [shown for shown in answers if (shown.workshop.programme_id, shown.card["key"]) in fixed]


def _by_card(newest_first: list[ShownAnswers]) -> list[list[ShownAnswers]]:
    """Each card as it was last played, with the earlier times that it had the same options."""
    by_key: dict[str, list[list[ShownAnswers]]] = defaultdict(list)
    for shown in newest_first:
        known = by_key[shown.card["key"]]
        series = next((series for series in known if _is_same_card(series[0], shown)), None)
        if series is None:
            known.append([shown])
        elif _has_same_options(series[0], shown):
            series.append(shown)
    return [series for known in by_key.values() for series in known]


def _is_same_card(one: ShownAnswers, other: ShownAnswers) -> bool:
    """A key is unique only in its deck. In another deck, the same key and words are a copy."""
    return one.deck == other.deck or one.card["text"] == other.card["text"]


def _has_same_options(one: ShownAnswers, other: ShownAnswers) -> bool:
    same_policy = set(one.card["policy_options"]) == set(other.card["policy_options"])
    return same_policy and one.card["options"] == other.card["options"]


def _trend(name: str, cards: list[Series], occasions: list[Occasion]) -> Trend:
    def point(place: int) -> Point:
        return _point(occasions[place], [shown for series in cards for shown in series.get(place, [])])

    def group(place: int, site: str) -> Group:
        there = [shown for series in shared for shown in series[place] if shown.workshop.site == site]
        return _point(occasions[place], there).group

    places = sorted({place for series in cards for place in series})
    before, after = places[-2:]
    shared = [series for series in cards if _sites(series, before) == _sites(series, after) != set()]
    sites = sorted({site for series in shared for site in _sites(series, after)})
    compared = site_by_site([(group(before, site), group(after, site)) for site in sites]) if sites else None
    return Trend(name, [point(place) for place in places], compared)


def _sites(series: Series, place: int) -> set[str]:
    """A run that reached other sites is another group, and a part of its total could give one site away."""
    return {shown.workshop.site for shown in series.get(place, [])}


def _point(occasion: Occasion, answers: list[ShownAnswers]) -> Point:
    people: dict[Workshop, int] = defaultdict(int)
    for shown in answers:
        people[shown.workshop] = max(people[shown.workshop], shown.people)
    in_line, total = sum(shown.in_line for shown in answers), sum(shown.people for shown in answers)
    return Point(occasion.last, in_line, total, sum(people.values()), occasion.title)


def _tested(trends: list[Trend]) -> list[Trend]:
    found = differences({place: trend.compared for place, trend in enumerate(trends) if trend.compared})
    return [replace(trend, difference=found.get(place)) for place, trend in enumerate(trends)]


def _lowest(trends: Iterable[Trend]) -> list[Trend]:
    return sorted(trends, key=lambda trend: (trend.points[-1].percent, trend.name))[:MOST]
