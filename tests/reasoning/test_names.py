import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.names import KEY_CHARACTERS, common_key, entity_key


@pytest.mark.parametrize(
    "spellings",
    [
        ("Acme Corp", "ACME", "Acme Corporation", "Acme, Inc.", "the Acme Co. Ltd", "Acme's"),
        ("Nestlé S.A.", "Nestle"),
        ("Procter & Gamble Co", "Procter and Gamble"),
        ("Morgan & Co", "Morgan"),
        ("U.S.", "US"),
        ("Allis-Chalmers", "Allis Chalmers"),
    ],
)
def test_spellings_share_a_key(spellings):
    assert len({entity_key(name) for name in spellings}) == 1


@pytest.mark.parametrize(
    "a, b",
    [
        ("John Smith", "Jane Smith"),
        ("Acme Corp", "Acme Steel Corp"),
        ("Газпром", "Лукойл"),
        ("C++", "C#"),
        ("1.5", "15"),
        ("x" * 500 + "a", "x" * 500 + "b"),
    ],
)
def test_different_names_differ(a, b):
    assert entity_key(a) != entity_key(b)


@given(st.text(), st.text())
def test_keys_are_short_and_a_noun_never_shares_one_with_a_name(name, noun):
    assert entity_key(name) != common_key(noun)
    assert max(len(entity_key(name * 50)), len(common_key(noun * 50))) <= KEY_CHARACTERS
