import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning import mcn
from reasoning.answering.trees import Trees
from reasoning.calibration import calibration_error
from reasoning.prediction import analogy, calibration, vectors
from reasoning.prediction.analogy import Analogies
from reasoning.prediction.boosting import Boosting, fit_trees

CHANCES = st.integers(0, 10_000).map(np.random.default_rng)


def compare(a, b, lefts, rights):
    return Analogies(lefts @ a, rights @ b, rights @ a, lefts @ b)


@given(CHANCES, st.integers(1, 12))
def test_swapping_the_events_negates_every_term(chance, size):
    (a, b), (lefts, rights) = (vectors.unit(chance.normal(size=shape)) for shape in ((2, 8), (2, size, 8)))
    ones = np.ones(size)
    forward, backward = compare(a, b, lefts, rights), compare(b, a, lefts, rights)
    for terms in (
        lambda found: analogy.comparison_terms(found, mcn.Parameters()),
        lambda found: analogy.consensus_terms(found, lefts, rights, ones, ones),
    ):
        assert terms(forward) == pytest.approx(-terms(backward))


def test_the_comparison_terms_add_up_to_the_papers_score():
    found = Analogies(*np.random.default_rng(0).uniform(-1, 1, (4, 5)))
    u_pos, u_neg = mcn.similarity(*found[:2], 1.0, -0.5), mcn.similarity(*found[2:], 1.0, -0.5)
    assert analogy.comparison_terms(found, mcn.Parameters()).sum() == pytest.approx(mcn.score(u_pos, u_neg, 5.0))


def test_copies_of_one_pair_do_not_add_up_like_votes():
    a, b = np.eye(2)
    lefts, rights, ones = np.tile(a, (10, 1)), np.tile(b, (10, 1)), np.ones(10)
    assert 0.9 < analogy.consensus_terms(compare(a, b, lefts, rights), lefts, rights, ones, ones).sum() < 1


@given(CHANCES, st.integers(1, 200))
def test_every_vector_falls_in_exactly_one_cell(chance, size):
    centres, cells = vectors.partition(vectors.unit(chance.normal(size=(size, 4))))
    assert sorted(np.concatenate(cells)) == list(range(size))
    assert len(centres) == len(cells)


def test_fitted_odds_trust_the_score_that_predicts():
    chance = np.random.default_rng(0)
    signal, noise = chance.normal(1, 1, 2_000), chance.normal(0, 1, 2_000)
    weights = calibration.fit_odds(np.column_stack([signal, noise]), default=[1, 1], least=[0, 0])
    assert weights == pytest.approx([2, 0], abs=0.2)  # the log odds of N(1, 1) against N(-1, 1) are 2x
    truth = 1 / (1 + np.exp(-weights[0] * signal))
    assert calibration_error(each for chance in truth for each in ((chance, True), (1 - chance, False))) < 0.03


def test_with_nothing_held_out_the_defaults_stay():
    assert calibration.fit_odds(np.zeros((0, 2)), default=[3, 1], least=[0, 0]) == [3, 1]
    assert calibration.fit_choice([], [], (1.0, -1.0)) == [1, -1]
    assert calibration.fit_comparison([], mcn.Parameters(), 8) == mcn.Parameters()


def test_weighted_trees_split_on_the_values_and_not_on_their_bins():
    chance = np.random.default_rng(0)
    rows = np.c_[chance.lognormal(0, 3, 3_000), chance.integers(0, 3, 3_000) / 10]
    targets, weights = (rows[:, 0] > 5) ^ (rows[:, 1] > 0.15), chance.choice([1, 8], 3_000)
    trees = Trees(fit_trees(rows, targets, ["a", "b"], Boosting(trees=20), weights))
    assert ((trees.scores_of(rows) > 0) == targets).mean() > 0.99
