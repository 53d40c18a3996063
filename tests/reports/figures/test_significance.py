import random
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.figures.significance import Group, clear_differences, p_value


def group(good, people):
    return Group(good / people, people)


def test_the_tea_tasting_has_its_textbook_values():
    assert p_value(group(4, 4), group(0, 4)) == pytest.approx(2 * 1 / 70)
    assert p_value(group(3, 4), group(1, 4)) == pytest.approx(2 * 17 / 70)


groups = st.integers(1, 400).flatmap(lambda people: st.tuples(st.integers(0, people), st.just(people)))


@given(groups, groups)
def test_it_agrees_with_counting_every_table_exactly(one, other):
    (a, n), (b, m) = one, other
    ways = [comb(n, k) * comb(m, a + b - k) for k in range(a + b + 1)]
    expected = min(1, 2 * Fraction(min(sum(ways[: a + 1]), sum(ways[a:])), sum(ways)))
    assert p_value(group(*one), group(*other)) == pytest.approx(float(expected), rel=1e-6)


def test_a_difference_must_be_clearer_when_more_are_looked_for():
    slight, strong = (group(4, 4), group(0, 4)), (group(0, 20), group(20, 20))  # the first has p = 0.029
    none = (group(5, 10), group(5, 10))
    assert clear_differences({"slight": slight}) == ["slight"]
    assert clear_differences({"slight": slight, "none": none}) == []
    assert clear_differences({"slight": slight, "strong": strong}) == ["strong", "slight"]


@pytest.mark.parametrize(("scenarios", "people"), [(8, 10), (25, 25), (25, 60)])
def test_asking_the_worst_scenarios_again_finds_a_false_change_at_most_once_in_twenty(scenarios, people):
    """Nothing changes: every answer is the toss of a coin. Counting only the three asked, 25 and 60 give 1 in 11."""
    coin = random.Random(1)

    def answers():
        return group(coin.getrandbits(people).bit_count(), people)

    def pulse():
        worst = sorted((answers() for _scenario in range(scenarios)), key=lambda before: before.share)[:3]
        return {place: (before, answers()) for place, before in enumerate(worst)}

    assert sum(bool(clear_differences(pulse(), picked_from=scenarios)) for _pulse in range(1000)) <= 50
