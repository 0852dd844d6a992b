"""Each row spells out its parse, so that a failure points at a rule and not at the model."""

import pytest

from kb.language.clauses.finding import clauses
from kb.language.clauses.phrases import phrase

ACME = "Acme/NNP/nsubj/1"
CASES = {
    "active": (f"{ACME} buy/VBD/ROOT/1 mill/NN/dobj/1", ["buy(Acme; mill)"]),
    "passive": (
        "mill/NN/nsubjpass/2 be/VBD/auxpass/2 buy/VBN/ROOT/2 by/IN/agent/2 Acme/NNP/pobj/3",
        ["buy(Acme; mill)"],
    ),
    "agentless": ("mill/NN/nsubjpass/2 be/VBD/auxpass/2 sell/VBN/ROOT/2", ["sell(; mill)"]),
    "noun conjuncts": (
        f"{ACME} buy/VBD/ROOT/1 mill/NN/dobj/1 and/CC/cc/2 farm/NN/conj/2",
        ["buy(Acme; mill farm)"],
    ),
    "verb conjuncts": (
        f"{ACME} make/VBZ/ROOT/1 and/CC/cc/1 sell/VBZ/conj/1 pump/NNS/dobj/3",
        ["make(Acme; pump)", "sell(Acme; pump)"],
    ),
    "subject control": (
        f"{ACME} plan/VBZ/ROOT/1 to/TO/aux/3 buy/VB/xcomp/1 mill/NN/dobj/3",
        ["plan(Acme; )", "buy(Acme; mill)"],
    ),
    "object control": (
        f"{ACME} force/VBD/ROOT/1 Beta/NNP/dobj/1 to/TO/aux/4 sell/VB/xcomp/1",
        ["force(Acme; Beta)", "sell(Beta; )"],
    ),
    "addressee": (
        f"{ACME} tell/VBD/ROOT/1 Beta/NNP/dobj/1 to/TO/aux/4 sell/VB/xcomp/1",
        ["tell(Acme; ; recipient Beta)", "sell(Beta; )"],
    ),
    "purpose": (
        f"{ACME} borrow/VBD/ROOT/1 to/TO/aux/3 buy/VB/advcl/1 mill/NN/dobj/3",
        ["borrow(Acme; )", "buy(~Acme; mill)"],
    ),
    "an aim does nothing": (
        "aim/NN/nsubj/1 be/VBZ/ROOT/1 to/TO/aux/3 cut/VB/xcomp/1 cost/NNS/dobj/3",
        ["be(aim; )", "cut(; cost)"],
    ),
    "subject relative": ("firm/NN/ROOT/0 that/WDT/nsubj/2 buy/VBD/relcl/0 mill/NN/dobj/2", ["buy(firm; mill)"]),
    "object relative": ("mill/NN/ROOT/0 which/WDT/dobj/3 Acme/NNP/nsubj/3 buy/VBD/relcl/0", ["buy(Acme; mill)"]),
    "gap": ("mill/NN/ROOT/0 Acme/NNP/nsubj/2 buy/VBD/relcl/0", ["buy(Acme; ~mill)"]),
    "no gap": ("day/NN/ROOT/0 Acme/NNP/nsubj/2 close/VBD/relcl/0", ["close(Acme; )"]),
    "relative by number": (
        "maker/NNS/ROOT/0 of/IN/prep/0 steel/NN/pobj/1 that/WDT/nsubj/4 export/VBP/relcl/2",
        ["export(maker; )"],
    ),
    "reduced relative": ("a/DT/det/1 mill/NN/ROOT/1 own/VBN/acl/1 by/IN/agent/2 Acme/NNP/pobj/3", ["own(Acme; ~mill)"]),
    "headline": ("man/NN/ROOT/0 arrest/VBN/acl/0", ["arrest(; man)"]),
    "inversion": (
        "oil/NN/nsubj/1 fall/VBD/ccomp/2 say/VBD/ROOT/2 Lee/NNP/dobj/2",
        ["fall(oil; )", "say(Lee; )"],
    ),
    "a subject listed among the objects": (
        "mob/NN/nsubj/1 throw/VBD/ROOT/1 stone/NNS/dobj/1 and/CC/cc/2 police/NNS/conj/2 respond/VBD/conj/1",
        ["throw(mob; stone)", "respond(police; )"],
    ),
    "cleft": (
        "it/PRP/nsubj/1 be/VBD/ROOT/1 Acme/NNP/attr/1 that/WDT/nsubj/4 sell/VBD/ccomp/1",
        ["be(it; Acme)", "sell(Acme; )"],
    ),
    "attribute": ("Lee/NNP/nsubj/1 become/VBD/ROOT/1 chairman/NN/attr/1", ["become(Lee; ; attribute chairman)"]),
    "the owner of an attribute": (
        "Lee/NNP/nsubj/1 become/VBD/ROOT/1 chairman/NN/attr/1 of/IN/prep/2 Acme/NNP/pobj/3",
        ["become(Lee; ; attribute chairman; of Acme)"],
    ),
    "amount": ("oil/NN/nsubj/1 rise/VBD/ROOT/1 5/CD/nummod/3 percent/NN/dobj/1", ["rise(oil; ; amount percent)"]),
    "preposition under the object": (
        f"{ACME} buy/VBD/ROOT/1 stake/NN/dobj/1 in/IN/prep/2 Beta/NNP/pobj/3",
        ["buy(Acme; stake; in Beta)"],
    ),
    "two-word preposition": (
        f"{ACME} close/VBD/ROOT/1 because/IN/prep/1 of/IN/pcomp/2 flood/NN/pobj/2",
        ["close(Acme; ; because of flood)"],
    ),
    "event noun": ("its/PRP$/poss/1 acquisition/NN/ROOT/1 of/IN/prep/1 mill/NN/pobj/2", ["acquire(its; mill)"]),
    "event noun about nothing in particular": ("sale/NN/ROOT/0 of/IN/prep/0 alcohol/NN/pobj/1", []),
}


def written(clause):
    def words(heads):
        return " ".join("~" * (head in clause.implied) + head.text for head in heads)

    parts = [words(clause.subjects), words(clause.objects), *(f"{role} {head.text}" for role, head in clause.roles)]
    return f"{clause.verb}({'; '.join(parts)})"


@pytest.mark.parametrize("parse, expected", CASES.values(), ids=CASES)
def test_arguments(tree, parse, expected):
    assert [written(clause) for clause in clauses(tree(parse))] == expected


def test_a_phrase_keeps_its_of_part_but_no_clause(tree):
    sentence = tree("the/DT/det/2 old/JJ/amod/2 mill/NN/ROOT/2 of/IN/prep/2 Leeds/NNP/pobj/3 burn/VBN/acl/2")
    assert sentence.span(*phrase(sentence.root)) == "the old mill of Leeds"
