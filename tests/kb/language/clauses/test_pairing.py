import pytest

from kb.language.clauses.finding import clauses
from kb.language.clauses.pairing import pair_off

SELLERS = "Ann/NNP/nsubj/2 Bo/NNP/conj/0 sell/VBD/ROOT/2"
RESPECTIVELY = "respectively/RB/advmod/2"


@pytest.mark.parametrize(
    "rest, expected",
    [
        (f"mill/NN/dobj/2 farm/NN/conj/3 {RESPECTIVELY}", ["Ann mill", "Bo farm"]),
        (f"oil/NN/dobj/2 to/IN/prep/2 Cy/NNP/pobj/4 Di/NNP/conj/5 {RESPECTIVELY}", ["Ann oil Cy", "Bo oil Di"]),
        (f"mill/NN/dobj/2 farm/NN/conj/3 mine/NN/conj/4 {RESPECTIVELY}", ["Ann Bo mill farm mine"]),
        ("mill/NN/dobj/2 farm/NN/conj/3", ["Ann Bo mill farm"]),
    ],
)
def test_lists_of_one_length_pair_off(tree, rest, expected):
    parts = pair_off(clauses(tree(f"{SELLERS} {rest}"))[0])
    heads = [(*part.subjects, *part.objects, *(head for _, head in part.roles)) for part in parts]
    assert [" ".join(head.text for head in each) for each in heads] == expected


def test_each_pair_is_an_event(extract):
    events = extract("Dorvik and Palmero bought the tannery and the sawmill, respectively.").events
    assert [event.name for event in events] == ["Dorvik buy tannery", "Palmero buy sawmill"]
