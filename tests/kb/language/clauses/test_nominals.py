import pytest

CASES = {
    "event noun": ("its/PRP$/poss/1 acquisition/NN/ROOT/1 of/IN/prep/1 mill/NN/pobj/2", ["acquire(its; mill)"]),
    "event noun about nothing in particular": ("sale/NN/ROOT/0 of/IN/prep/0 alcohol/NN/pobj/1", []),
}


@pytest.mark.parametrize("parse, expected", CASES.values(), ids=CASES)
def test_nominals(written, parse, expected):
    assert written(parse) == expected
