import pytest


@pytest.mark.parametrize(
    "text, links",
    [
        ("Acme bought the mill after Beta closed the plant.", [("close", "buy", "after")]),
        ("Acme sold the farm after buying the mill.", [("buy", "sell", "after")]),
        ("Before selling the farm, Acme cut jobs.", [("cut", "sell", "before")]),
        ("After its purchase of the mill, Acme closed the plant.", [("purchase", "close", "after")]),
        ("Acme bought the mill and then sold the farm.", [("buy", "sell", "then")]),
        ("Acme bought the mill. Beta later closed the plant.", [("buy", "close", "then")]),
        ("Acme bought the mill on Tuesday. Beta closed the plant on Monday.", [("close", "buy", "date")]),
        ("Acme bought the mill in 2020. Beta closed the plant in May 2020.", []),
        ("Acme bought the mill. It closed the plant.", [("buy", "close", "actor")]),
        ("Acme bought the mill and the farm.", []),
    ],
)
def test_precedences(extract, text, links):
    found = extract(text)
    assert [(found.events[a].verb, found.events[b].verb, cue) for a, b, cue in found.precedences] == links
