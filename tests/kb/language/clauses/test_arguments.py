import pytest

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
    "inversion": (
        "oil/NN/nsubj/1 fall/VBD/ccomp/2 say/VBD/ROOT/2 Lee/NNP/dobj/2",
        ["fall(oil; )", "say(Lee; )"],
    ),
    "a subject listed among the objects": (
        "mob/NN/nsubj/1 throw/VBD/ROOT/1 stone/NNS/dobj/1 and/CC/cc/2 police/NNS/conj/2 respond/VBD/conj/1",
        ["throw(mob; stone)", "respond(police; )"],
    ),
    "attribute": ("Lee/NNP/nsubj/1 become/VBD/ROOT/1 chairman/NN/attr/1", ["become(Lee; ; attribute chairman)"]),
    "amount": ("oil/NN/nsubj/1 rise/VBD/ROOT/1 5/CD/nummod/3 percent/NN/dobj/1", ["rise(oil; ; amount percent)"]),
    "a past tense read as a participle": (
        "Acme/NNP/ROOT/0 invested/VBN/acl/0 in/IN/prep/1 farm/NN/pobj/2 ././punct/0",
        ["invested(Acme; ; in farm)"],
    ),
    "a participle after a comma": ("bond/NN/ROOT/0 ,/,/punct/0 priced/VBN/acl/0 ././punct/0", ["priced(; ~bond)"]),
    "a spring is a thing": (f"{ACME} find/VBD/ROOT/1 a/DT/det/3 spring/NN/dobj/1", ["find(Acme; spring)"]),
    "minutes are a thing": (f"{ACME} write/VBD/ROOT/1 the/DT/det/3 minutes/NNS/dobj/1", ["write(Acme; minutes)"]),
    "last spring is a time": (
        f"{ACME} close/VBD/ROOT/1 last/JJ/amod/3 spring/NN/dobj/1",
        ["close(Acme; ; time spring)"],
    ),
}


@pytest.mark.parametrize("parse, expected", CASES.values(), ids=CASES)
def test_arguments(written, parse, expected):
    assert written(parse) == expected
