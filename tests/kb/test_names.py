import pytest

from graph.entities import nearest_names
from kb import InputError
from kb.workflows.gather.entities import find_term


def test_names_declared_the_same_answer_for_each_other_and_outlive_their_documents(kb):
    kb.declare_names("Big Blue", "Widget Machines", same=True)
    kb.declare_names("Widget Machines", "WMX", same=True)
    for _ in range(2):
        kb.ingest(["Widget Machines bought Bolt.", "WMX sued Cogwell."], source="news")
        assert kb.ask("What did Big Blue buy?").answers == ["Bolt"]
        assert kb.ask("Who did Big Blue sue?").answers == ["Cogwell"]
        kb.forget(source="news")


def test_an_answer_under_two_names_counts_once(kb):
    kb.ingest(["Acme bought Bolt.", "Acme purchased Fastener Works.", "Acme bought Cogwell."])
    assert kb.ask("How many companies did Acme buy?").answers == ["3"]
    kb.declare_names("Bolt", "Fastener Works", same=True)
    assert kb.ask("How many companies did Acme buy?").answers == ["2"]


def test_spellings_of_one_key_can_be_declared_different_and_the_same_again(kb):
    kb.ingest(["Acme Inc bought Bolt.", "Acme Ltd bought Cogwell."])
    kb.declare_names("Acme Inc", "Acme Ltd", same=False)
    assert kb.ask("What did Acme Inc buy?").answers == ["Bolt"]
    assert kb.ask("What did Acme Ltd buy?").answers == ["Cogwell"]
    assert kb.ask("Did Acme Inc buy Cogwell?").answers == []
    kb.declare_names("acme ltd", "Acme Inc", same=True)
    assert sorted(kb.ask("What did Acme Inc buy?").answers) == ["Bolt", "Cogwell"]


@pytest.mark.parametrize(("name", "other"), [("Widget Machines", "WMX"), ("Acme", "Acme Foods")])
def test_a_declaration_overrules_an_alias_or_a_short_form(kb, name, other):
    kb.ingest(["Widget Machines <WMX> grew.", "Acme grew.", f"{other} bought Bolt."])
    assert kb.ask(f"What did {name} buy?").answers == ["Bolt"]
    kb.declare_names(name, other, same=False)
    assert kb.ask(f"What did {name} buy?").answers == []


def test_an_alias_of_two_entities_joins_neither_to_the_other(kb, ws):
    kb.ingest(["Widget Machines <WMX> grew.", "Western Mining <WMX> bought Bolt."])
    assert find_term(ws, "Widget Machines").keys == ["widget machines"]


def test_a_name_and_a_noun_are_both_found_and_so_are_near_spellings(kb, ws):
    kb.ingest(["Yesterday Shell Oil bought a mill.", "Cogwell bought Shell. Cogwell found a shell."])
    assert find_term(ws, "Shell").keys == ["shell", "shell~"]
    assert find_term(ws, "shell").keys == ["shell~", "shell"]
    assert find_term(ws, "Cogwel").keys == []
    assert nearest_names(ws.graph, "Cogwel") == ["Cogwell"]


@pytest.mark.parametrize(("a", "b"), [("Acme", " acme "), ("Acme", ""), ("?", "Acme"), ("Acme", "x" * 2_000)])
def test_a_declaration_needs_two_names(kb, a, b):
    with pytest.raises(InputError):
        kb.declare_names(a, b, same=True)
