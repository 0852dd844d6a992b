import numpy as np

from reasoning.intervals import mean_interval


def covered(crossed: bool, grouped: bool) -> float:
    """How often the interval holds the true mean, 0, of values that share their uneven groups' luck."""
    chance, hits = np.random.default_rng(0), []
    for _ in range(300):
        verbs, articles = chance.zipf(1.3, 400) % 40, chance.integers(0, 30, 400)
        values = chance.normal(size=40)[verbs] + crossed * chance.normal(size=30)[articles] + chance.normal(size=400)
        groupings = [verbs, articles][: 1 + crossed] if grouped else [np.arange(400)]
        _, low, high = mean_interval(values, groupings)
        hits.append(low < 0 < high)
    return np.mean(hits)


def test_an_interval_holds_the_truth_as_often_as_it_says_where_a_plain_one_would_not():
    assert 0.9 < covered(crossed=False, grouped=True) < 0.99
    assert 0.9 < covered(crossed=True, grouped=True) < 0.995
    assert covered(crossed=False, grouped=False) < 0.5


def test_one_group_settles_nothing():
    assert mean_interval(np.ones(9), [["buy"] * 9]) == (1, -np.inf, np.inf)
