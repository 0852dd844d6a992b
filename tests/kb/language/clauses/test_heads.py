import pytest

from kb.language.clauses.heads import is_time


@pytest.mark.parametrize(
    "parse, dated",
    [
        ("in/IN/ROOT/0 the/DT/det/2 spring/NN/pobj/0", True),
        ("in/IN/ROOT/0 a/DT/det/2 spring/NN/pobj/0", False),
        ("near/IN/ROOT/0 the/DT/det/2 spring/NN/pobj/0", False),
        ("from/IN/ROOT/0 the/DT/det/2 summer/NN/pobj/0 of/IN/prep/2 1987/CD/pobj/3", True),
        ("cancel/VB/ROOT/0 the/DT/det/2 season/NN/dobj/0", False),
        ("close/VB/ROOT/0 all/DT/det/2 winter/NN/npadvmod/0", True),
    ],
)
def test_a_season_needs_words_of_time_around_it(tree, parse, dated):
    assert is_time(tree(parse).tokens[2]) == dated
