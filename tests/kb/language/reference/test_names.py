import pytest

from kb.language.reference.names import find_names


@pytest.mark.parametrize(
    "parse, kind",
    [
        ("Susan/NNP/compound/1 Dray/NNP/ROOT/1", "person"),
        ("Morgan/NNP/compound/1 Stanley/NNP/ROOT/1", None),
        ("Victoria/NNP/compound/1 Petroleum/NNP/ROOT/1", "organisation"),
        ("Sara/NNP/compound/2 Lee/NNP/compound/2 Corp/NNP/ROOT/2", "organisation"),
        ("Walter/NNP/compound/1 Brothers/NNP/ROOT/1", "organisation"),
        ("Pearl/NNP/compound/1 River/NNP/ROOT/1", None),
        ("the/DT/det/2 Mary/NNP/compound/2 Rose/NNP/ROOT/2", None),
        ("Sara/NNP/compound/1 Lee/NNP/nsubj/2 say/VBD/ROOT/2 it/PRP/nsubj/4 buy/VBD/ccomp/2", None),
    ],
)
def test_a_given_name_does_not_always_make_a_person(tree, parse, kind):
    sentence = tree(parse)
    for token in sentence.tokens:
        token.pos = "PROPN" if token.tag == "NNP" else ""
    assert [name.kind for name in find_names(sentence, ())] == [kind]
