import pytest

from benchmarks import chance
from programmes.figures.comparing import between_runs, differing_sites
from programmes.figures.sums import added
from reports.figures.scores import Score


@pytest.mark.parametrize("kind", chance.KINDS)
def test_at_most_one_programme_in_twenty_names_an_innocent_site(kind):
    assert chance.share_naming_an_innocent_site(chance.KINDS[kind], 120) <= 1 / 20


@pytest.mark.parametrize("kind", chance.KINDS)
def test_a_site_of_forty_that_is_forty_points_lower_is_named_in_four_of_five(kind):
    assert chance.share_naming_the_low_site(chance.KINDS[kind], 60) >= 4 / 5


def safety(**cards):
    return {"Safety": {card: Score(good, people, people) for card, (good, people) in cards.items()}}


def named(**sites):
    cards = {card for site in sites.values() for card in site["Safety"]}
    everyone = {
        card: added([site["Safety"][card] for site in sites.values() if card in site["Safety"]]) for card in cards
    }
    return [(site, found.percents) for site, found in differing_sites(sites, {"Safety": everyone})]


def test_a_card_that_only_one_site_played_is_left_out():
    others = safety(easy=(36, 40))
    assert named(coast=safety(easy=(36, 40), hard=(0, 40), harder=(0, 40)), delta=others, hills=others) == []


def test_a_site_that_played_more_of_the_hard_card_is_not_lower():
    others = safety(easy=(200, 200), hard=(0, 20))
    assert named(coast=safety(easy=(20, 20), hard=(0, 200)), delta=others, hills=others) == []


def test_more_cards_do_not_make_six_people_many():
    low, usual = (safety(**dict.fromkeys("abcdefghij", counts)) for counts in [(3, 6), (48, 60)])
    assert named(coast=low, delta=usual, hills=usual) == []


def test_sites_that_only_look_high_beside_a_low_one_are_not_named():
    usual = safety(a=(90, 100))
    assert named(coast=safety(a=(10, 100)), delta=usual, hills=usual) == [("coast", (10, 90))]


def test_of_two_sites_the_lower_is_named():
    assert named(coast=safety(a=(36, 40)), delta=safety(a=(10, 40))) == [("delta", (25, 90))]


@pytest.mark.parametrize(("now", "is_clear"), [((24, 40), False), ((36, 40), True)])
def test_a_run_is_better_only_if_chance_does_not_explain_it(now, is_clear):
    (found,) = between_runs([(safety(a=now, new=(0, 40)), safety(a=(20, 40), dropped=(0, 40)))])
    assert (found.percents, found.is_clear) == ((now[0] * 100 // 40, 50), is_clear)


def test_a_run_is_no_better_because_its_stronger_site_sent_more_people():
    strong, weak = (safety(a=(24, 30)), safety(a=(4, 5))), (safety(a=(1, 5)), safety(a=(6, 30)))
    (found,) = between_runs([strong, weak])
    assert (found.percents, found.is_clear) == ((50, 50), False)


def test_a_small_rise_at_many_sites_is_clear():
    (found,) = between_runs([(safety(a=(24, 40)), safety(a=(20, 40)))] * 9)  # 216 against 180 of 360: p = 0.009
    assert (found.percents, found.one.people, found.is_clear) == ((60, 50), 360, True)
