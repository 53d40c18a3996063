from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from decks.models import DeckVersion
from reports.results import store_results
from reports.trends import trends_of
from sessions.models import PrivateCount
from tests.api import Room, play_scenario
from tests.cards import deck, scenario

GIFT, LOAN = scenario("gift", tags=["Money"]), scenario("loan", tags=["chs2024:9", "Money"])  # the policy is 2
codes = count()


def held(organisation, days_ago, *answered, version=None, **fields):
    fields = {"ended_at": timezone.now() - timedelta(days=days_ago), "frozen_minimum_group": 5} | fields
    workshop = organisation.workshops.create(
        title=f"{days_ago} days ago", game="conduct", settings={}, seed=0, code=next(codes), **fields
    )
    for number, (content, counts) in enumerate(answered):
        card = workshop.cards.create(number=number, pile="conduct", content=content, version=version)
        PrivateCount.objects.create(card=card, by_option=counts)
    if workshop.ended_at:
        store_results(workshop)


def figures(trends):
    return {trend.name: [(point.in_line, point.answers, point.people) for point in trend.points] for trend in trends}


def page_of(person, **query):
    return person.pages.get(f"{person.home}follow-up/trends/", query)


def run_of(organisation, title, previous=None):
    programme = organisation.programmes.create(
        title=title,
        game="conduct",
        settings={},
        seed=0,
        starts_on="2020-01-01",
        ends_on="2020-12-31",
        previous=previous,
    )
    programme.cards.create(number=0, pile="conduct", content=GIFT, version=DeckVersion.objects.first())
    return programme


def test_played_workshops_make_a_chart_and_its_table(game_master):
    for would in ([1, 1, 1, 1, 2], [2, 2, 2, 1, 3]):
        assert "A trend appears when" in page_of(game_master).text
        assert "Trends" not in game_master.pages.get(f"{game_master.home}follow-up/").text
        room = Room.playing(game_master.api, deck(scenario(tags=["<i>Money"])), seats=5)
        play_scenario(room.devices, would=would)
        room.end()
    assert "follow-up/trends/" in game_master.pages.get(f"{game_master.home}follow-up/").text
    page = page_of(game_master).text
    for words in ("From 20% on", "to 60% on", "<td>3/5</td><td>5+</td>", "Could be chance", "&lt;i&gt;Money"):
        assert words in page
    assert "A clear" not in page


def test_a_trend_follows_one_site_and_never_joins_groups(organisation, manager):
    coast, _hills = (organisation.sites.create(name=name) for name in ("Coast", "Hills"))
    for days_ago, site, in_line in [(60, "Coast", 1), (50, "Hills", 9), (40, "Coast", 2), (30, "Hills", 8)]:
        held(organisation, days_ago, (GIFT, [10 - in_line, in_line, 0, 0]), site=site)
    for days_ago in (20, 10):
        held(organisation, days_ago, (GIFT, [5, 5, 0, 0]))
    page = page_of(manager)
    assert [timeline.name for timeline in page.context["timelines"]] == ["Hills", "Coast"]
    assert figures(page.context["trends"].themes) == {"Money": [(9, 10, 10), (8, 10, 10)]}
    assert figures(page_of(manager, of="site:Coast").context["trends"].themes) == {"Money": [(1, 10, 10), (2, 10, 10)]}
    assert page_of(manager, of="site:").status_code == 404

    manager.member.sites.add(coast)
    assert "Hills" not in page_of(manager).text
    assert page_of(manager, of="site:Hills").status_code == 404


def test_a_run_of_a_programme_is_one_point_and_its_totals_name_no_site(organisation, game_master, manager):
    Room.set_up(game_master.api)
    first = run_of(organisation, "Conduct 2020")
    second = run_of(organisation, "Conduct 2022", previous=run_of(organisation, "Never played", previous=first))
    run_of(organisation, "Not played yet", previous=second)
    held(organisation, 90, (GIFT, [4, 1, 0, 0]), site="Coast", programme=first)
    held(organisation, 80, (GIFT, [4, 2, 0, 0]), site="Coast", programme=first)
    held(organisation, 70, (GIFT, [7, 3, 0, 0]), (LOAN, [5, 0, 0, 0]), site="Hills", programme=first)
    held(organisation, 20, (GIFT, [2, 6, 0, 0]), site="Coast", programme=second)
    held(organisation, 10, (GIFT, [1, 9, 0, 0]), (LOAN, [5, 0, 0, 0]), site="Hills", programme=second)
    manager.member.sites.add(organisation.sites.create(name="Coast"))
    page = page_of(manager)
    assert [timeline.name for timeline in page.context["timelines"]] == ["Coast", "Conduct 2022"]
    assert figures(page.context["trends"].cards) == {GIFT["text"]: [(3, 11, 11), (6, 8, 8)]}
    page = page_of(manager, of=f"programme:{second.pk}")
    assert figures(page.context["trends"].cards) == {GIFT["text"]: [(6, 21, 21), (15, 18, 18)]}
    assert [words in page.text for words in ("Conduct 2020", "days ago", "Hills")] == [True, False, False]


def test_a_run_that_reached_other_sites_is_no_rise(organisation, game_master):
    Room.set_up(game_master.api)
    first = run_of(organisation, "Conduct 2020")
    second = run_of(organisation, "Conduct 2021", previous=first)
    held(organisation, 90, (GIFT, [40, 0, 0, 0]), site="Coast", programme=first)
    held(organisation, 10, (GIFT, [0, 40, 0, 0]), site="Hills", programme=second)
    page = page_of(game_master, of=f"programme:{second.pk}").text
    assert ("Other scenarios or sites" in page, "A clear" in page) == (True, False)


def test_a_run_is_no_rise_because_its_stronger_site_sent_more_people(organisation, game_master):
    Room.set_up(game_master.api)
    first = run_of(organisation, "Conduct 2020")
    second = run_of(organisation, "Conduct 2021", previous=first)
    for days_ago, run, coast, hills in [(90, first, 1, 6), (10, second, 6, 1)]:
        held(organisation, days_ago, (GIFT, [coast, 4 * coast, 0, 0]), site="Coast", programme=run)
        held(organisation, days_ago, (GIFT, [4 * hills, hills, 0, 0]), site="Hills", programme=run)
    page = page_of(game_master, of=f"programme:{second.pk}").text
    assert ("from 50% to 50%" in page, "A clear" in page) == (True, False)


# Fisher's test, worked out apart: 0 and 6 of 6 give 0.002, 1 and 6 of 6 give 0.015. Six charts need 0.05 / 6.
@pytest.mark.parametrize(("before", "after", "difference"), [(0, 6, "rise"), (6, 0, "fall"), (1, 6, "unclear")])
def test_a_change_is_a_rise_or_fall_only_if_chance_does_not_explain_it(organisation, before, after, difference):
    cards = [scenario(key, tags=["Money"]) for key in "abcde"]
    for days_ago, in_line in [(20, before), (10, after)]:
        held(organisation, days_ago, *((card, [6 - in_line, in_line, 0, 0]) for card in cards))
    trends = trends_of(organisation)
    assert [trend.difference for trend in trends.themes + trends.cards] == [difference] * 6


def test_a_theme_is_compared_only_on_the_cards_that_both_played(organisation, manager):
    held(organisation, 30, (GIFT, [30, 10, 0, 0]), (LOAN, [0, 40, 0, 0]))
    held(organisation, 20, (GIFT, [30, 10, 0, 0]))
    held(organisation, 10, (GIFT, [28, 12, 0, 0]), (LOAN, [0, 40, 0, 0]))
    page = page_of(manager).text
    assert "Comparing like with like: from 25% to 30%" in page
    assert "A clear" not in page


def test_a_theme_sums_only_figures_that_reports_show(organisation):
    held(organisation, 30, (GIFT, [4, 1, 0, 0]), (LOAN, [3, 3, 1, 1]))
    held(organisation, 20, (GIFT, [2, 4, 0, 0]), (LOAN, [0, 4, 0, 0]))
    held(organisation, 15, (GIFT, [0, 6, 0, 0]), frozen_minimum_group=7)
    held(organisation, 10, (GIFT, [1, 9, 0, 0]), (LOAN, [2, 5, 0, 0]), (scenario("new", tags=["Money"]), [5, 0, 0, 0]))
    trends = trends_of(organisation)
    assert figures(trends.themes) == {"Money": [(4, 13, 8), (4, 6, 6), (14, 17, 10)]}
    assert list(figures(trends.cards).items()) == [
        (LOAN["text"], [(3, 8, 8), (5, 7, 7)]),
        (GIFT["text"], [(1, 5, 5), (4, 6, 6), (9, 10, 10)]),
    ]


def test_rewording_keeps_a_trend_but_other_options_or_another_card_do_not(organisation, game_master):
    Room.set_up(game_master.api)
    version = DeckVersion.objects.get(deck__organisation=organisation)
    held(organisation, 50, (GIFT | {"text": "Another deck's card"}, [5, 0, 0, 0]), version=None)
    held(organisation, 40, (GIFT | {"options": ["A", "B", "C", "D"]}, [5, 0, 0, 0]), version=version)
    held(organisation, 30, (GIFT | {"policy_options": [1]}, [5, 0, 0, 0]), version=version)
    held(organisation, 20, (GIFT | {"text": "Old words"}, [3, 2, 0, 0]), version=version)
    held(organisation, 10, (GIFT, [2, 3, 0, 0]), version=version)
    trends = trends_of(organisation)
    assert list(figures(trends.cards + trends.themes).values()) == [[(2, 5, 5), (3, 5, 5)]] * 2


def test_only_its_own_real_and_ended_workshops_count(organisation, outsider):
    answers = (GIFT, [2, 3, 0, 0])
    held(organisation, 30, answers)
    held(organisation, 20, answers, rehearsal=True)
    held(organisation, 10, answers, ended_at=None)
    held(outsider.member.organisation, 5, answers)
    assert trends_of(organisation).cards == []


def test_the_work_does_not_grow_with_history(organisation, game_master):
    counts = []
    for days in (range(40, 42), range(42, 70)):
        for days_ago in days:
            held(organisation, days_ago, (GIFT, [2, 3, 0, 0]), frozen_minimum_group=None)
        with CaptureQueriesContext(connection) as queries:
            home, _trends = game_master.pages.get(f"{game_master.home}follow-up/"), page_of(game_master)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "More are waiting" in home.text
    assert [point.workshop.title for point in trends_of(organisation).cards[0].points] == [
        f"{days_ago} days ago" for days_ago in range(51, 39, -1)
    ]
