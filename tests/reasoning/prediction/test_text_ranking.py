import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning import mcn
from reasoning.prediction.text.chains import FACT, LINK, WORD, Chains, ChainTables
from reasoning.prediction.text.features import COMPARISON, AskedPredicate, Followers, Situation
from reasoning.prediction.text.ranking import shared_out
from reasoning.prediction.vectors import unit

CHANCES = st.integers(0, 10_000).map(np.random.default_rng)
VERBS = list("abcd")


def document(chance):
    """One chain of all the verbs."""
    facts = np.array([(0, verb, chance.integers(1, 3), 1, False, 0) for verb in chance.permutation(4)], FACT)
    links = np.array([(at, at + 1, 1, False) for at in range(3)], LINK)
    return ChainTables(VERBS, facts, links, np.array([(0, word) for word in chance.choice(9, 3, False)], WORD))


def candidates(chains, vectors):
    likeness, nothing = chains.likeness(np.arange(4), np.ones(4)), np.zeros(4)
    alike = vectors @ vectors[0]
    whole = AskedPredicate(0, np.array([1]), alike, alike / 2)
    asked = Situation(0, 1, False, 1, alike, whole, likeness, nothing, nothing, 0, np.zeros((4, 4)), [])
    followers = Followers(chains, vectors, backward=False)
    return followers.candidates(asked, followers.likeness(asked))


@given(CHANCES)
def test_features_depend_on_neither_the_order_of_parts_nor_documents_left_out(chance):
    parts, vectors = [document(chance) for _ in range(5)], unit(chance.normal(size=(4, 3)))
    numbers, order = np.array([[0], [1], [2], [-1], [-1]]), chance.permutation(5)
    plain = candidates(Chains(parts[:3], numbers[:3]), vectors)
    mixed = candidates(Chains([parts[at] for at in order], numbers[order]), vectors)
    assert plain.verbs.tolist() == mixed.verbs.tolist()
    assert all(np.array_equal(values, mixed.features[name]) for name, values in plain.features.items())


@given(CHANCES)
def test_the_comparison_is_the_papers_score_over_every_link(chance):
    chains, vectors = Chains([document(chance) for _ in range(3)], np.arange(3)[:, None]), unit(chance.random((4, 3)))
    lefts, rights = (vectors[chains.facts["verb"][chains.links[end]]] for end in ("first", "second"))
    found, (scale, bias, gamma) = candidates(chains, vectors), COMPARISON
    for verb, score in zip(found.verbs, found.features["comparison"], strict=True):
        u = [
            mcn.similarity(a @ vectors[0], b @ vectors[verb], scale, bias)
            for a, b in ((lefts, rights), (rights, lefts))
        ]
        assert score == pytest.approx(mcn.score(*u, gamma), abs=1e-4)


@given(CHANCES, st.integers(1, 10))
def test_sharing_out_keeps_the_total_and_follows_the_preferences(chance, size):
    probabilities, preferences = chance.uniform(0.001, 0.1, size), chance.lognormal(0, 3, size)
    shared = shared_out(probabilities, preferences)
    assert shared.sum() == pytest.approx(probabilities.sum())
    assert np.argsort(shared).tolist() == np.argsort(probabilities * preferences).tolist()
