import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.language.lexicon.words import wordset
from kb.language.text.amounts import find_amounts, read_amount

AMOUNTS = {
    "$40 billion": ("money", 40e9, "USD"),
    "its £3.4m deal": ("money", 3.4e6, "GBP"),
    "EUR 5 million": ("money", 5e6, "EUR"),
    "a 108-billion dlr debt": ("money", 108e9, "USD"),
    "almost a billion dlrs": ("money", 1e9, "USD"),
    "2.5 mln Canadian dlrs": ("money", 2.5e6, "CAD"),
    "1.2 billion Belgian francs": ("money", 1.2e9, "Belgian franc"),
    "50 cts a barrel": ("money", 0.5, "USD/barrel"),
    "110 dlrs cash per share": ("money", 110, "USD/share"),
    "696p each": ("money", 6.96, "GBP/each"),
    "7-1/2 pct": ("percent", 7.5, "%"),
    "twenty-two per cent": ("percent", 22, "%"),
    "half a point": ("measure", 0.5, "point"),
    "two mln tonnes of wheat": ("measure", 2e6, "tonne"),
    "in March 1987 it cut 900 jobs": ("count", 900, "job"),
    "COVID-19 on 5 March": None,
}


@pytest.mark.parametrize(("text", "amount"), AMOUNTS.items())
def test_an_amount_has_a_kind_a_value_and_a_unit(text, amount):
    assert read_amount(text) == amount


PIECES = wordset("$ £ 1 0 2.5 1/2 1/0 , - half a an two mln bn p pct dlrs each per May jobs")


@given(st.lists(st.sampled_from(sorted(PIECES))))
def test_amounts_lie_in_their_text_in_order(words):
    for text in (" ".join(words), "".join(words)):
        found = list(find_amounts(text))
        assert all(0 <= start < end <= len(text) and amount.value >= 0 for start, end, amount in found)
        assert [each[0] for each in found] == sorted(each[0] for each in found)
