import pytest

ACME = "Acme/NNP/nsubj/1"
CASES = {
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
    "cleft": (
        "it/PRP/nsubj/1 be/VBD/ROOT/1 Acme/NNP/attr/1 that/WDT/nsubj/4 sell/VBD/ccomp/1",
        ["be(it; Acme)", "sell(Acme; )"],
    ),
}


@pytest.mark.parametrize("parse, expected", CASES.values(), ids=CASES)
def test_sharing(written, parse, expected):
    assert written(parse) == expected
