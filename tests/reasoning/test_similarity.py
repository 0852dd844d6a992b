import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.errors import InputError
from reasoning.similarity import MEASURES, jaccard, measure_named

SETS = st.sets(st.integers(0, 12))


@pytest.mark.parametrize("name, value", [("jaccard", 2 / 11), ("dice", 4 / 13), ("ochiai", 1 / 3), ("simpson", 1 / 2)])
def test_each_measure_has_its_formula(name, value):
    assert measure_named(name)(2, 4, 9) == pytest.approx(value)


@given(SETS, SETS)
def test_jaccard_with_totals_is_intersection_over_union(first, second):
    assert jaccard(len(first & second), len(first), len(second)) == len(first & second) / (len(first | second) or 1)


@given(SETS, SETS)
def test_measures_are_symmetric_and_ordered(first, second):
    a, b, c = len(first & second), len(first), len(second)
    values = [measure(a, b, c) for measure in MEASURES.values()]
    assert values == [measure(a, c, b) for measure in MEASURES.values()]
    assert [0, *values, 1] == pytest.approx(sorted([0, *values, 1]))


def test_an_impossible_overlap_and_an_unknown_measure_are_refused():
    with pytest.raises(ValueError, match="Overlap"):
        jaccard(3, 2, 5)
    with pytest.raises(InputError, match="jaccard, dice"):
        measure_named("cosine")
