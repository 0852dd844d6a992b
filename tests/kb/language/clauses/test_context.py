import pytest

from kb.language.clauses.finding import clauses

CASES = {
    "failed to": ("fail/VBD/ROOT/0 to/TO/aux/2 buy/VB/xcomp/0", (True, "actual")),
    "denied that": ("deny/VBD/ROOT/0 that/IN/mark/3 it/PRP/nsubj/3 buy/VBD/ccomp/0", (False, "denied")),
    "subjunctive": ("insist/VBD/ROOT/0 that/IN/mark/3 be/VB/auxpass/3 buy/VBN/ccomp/0", (False, "possible")),
    "no such thing": ("no/DT/det/1 firm/NN/ROOT/1 buy/VBG/acl/1", (False, "possible")),
    "asked why": ("ask/VBD/ROOT/0 why/WRB/advmod/3 it/PRP/nsubj/3 buy/VBD/ccomp/0", (False, "actual")),
    "a participle beside a plan": ("buy/VBN/advcl/2 will/MD/aux/2 close/VB/ROOT/2", (False, "actual")),
    "not barred from": ("not/RB/neg/1 bar/VBD/ROOT/1 from/IN/prep/1 buy/VBG/pcomp/2", (False, "possible")),
}


@pytest.mark.parametrize("parse, expected", CASES.values(), ids=CASES)
def test_the_words_above_a_verb(tree, parse, expected):
    assert [(each.negated, each.modality) for each in clauses(tree(parse)) if each.verb == "buy"] == [expected]
