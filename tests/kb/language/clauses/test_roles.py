import pytest

ACME = "Acme/NNP/nsubj/1"
CASES = {
    "the owner of an attribute": (
        "Lee/NNP/nsubj/1 become/VBD/ROOT/1 chairman/NN/attr/1 of/IN/prep/2 Acme/NNP/pobj/3",
        ["become(Lee; ; attribute chairman; of Acme)"],
    ),
    "preposition under the object": (
        f"{ACME} buy/VBD/ROOT/1 stake/NN/dobj/1 in/IN/prep/2 Beta/NNP/pobj/3",
        ["buy(Acme; stake; in Beta)"],
    ),
    "two-word preposition": (
        f"{ACME} close/VBD/ROOT/1 because/IN/prep/1 of/IN/pcomp/2 flood/NN/pobj/2",
        ["close(Acme; ; because of flood)"],
    ),
}


@pytest.mark.parametrize("parse, expected", CASES.values(), ids=CASES)
def test_roles(written, parse, expected):
    assert written(parse) == expected
