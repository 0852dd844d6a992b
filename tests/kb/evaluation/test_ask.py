import json

import pytest

from kb import InputError
from kb.evaluation.ask import Labelled, evaluate_ask


@pytest.mark.parametrize(
    ("case", "given", "right"),
    [
        (Labelled("", ["acme", "ACM"], "subject"), ["Acme Corp", "Bolt"], True),
        (Labelled("", ["acme"], "subject"), ["Bolt", "Acme"], False),
        (Labelled("", ["acme"], "subject"), ["Acme " * 13], False),
        (Labelled("", ["acme"], "subject"), [], False),
        (Labelled("", [], "unanswerable"), [], True),
        (Labelled("", [], "unanswerable"), ["Acme"], False),
        (Labelled("", ["pen", "cup"], "list", "story", "parts"), ["the cup", "a pen"], True),
        (Labelled("", ["pen"], "list", "story", "parts"), ["the cup", "a pen"], False),
        (Labelled("", ["north", "east"], "path", "story", "parts"), ["east", "north"], False),
        (Labelled("", ["the Hay Wain"], "all", rule="overlap"), ["Constable's Hay Wain"], True),
        (Labelled("", ["mill"], "all", rule="overlap"), ["an old paper mill in Leeds"], False),
    ],
)
def test_what_counts_as_right(case, given, right):
    assert case.accepts(given) is right


def test_both_formats_are_scored_by_kind(kb, ws, tmp_path):
    kb.ingest(["Acme bought Bolt."])
    lines = [
        {"question": "Who bought Bolt?", "answers": ["Acme"], "kind": "subject"},
        {"question": "What did Acme buy?", "answers": ["Cogwell"], "kind": "object"},
        {"question": "What did Acme sell?", "answers": ["Cogwell"], "kind": "object"},
        {"story": "Ann went to the kitchen.", "questions": [{"question": "Where is Ann?", "answer": ["kitchen"]}]},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
    table, shares = evaluate_ask(ws, tmp_path / "q.jsonl").tables
    assert table.rows == [("object", 2, 0, 1, 1, 0.0), ("subject", 1, 1, 0, 0, 100.0), ("all", 4, 2, 1, 1, 50.0)]
    assert shares.rows[0][:4] == (50, 25, 25, None)


@pytest.mark.parametrize(
    "line", ["{nope", '{"question": "Who?"}', '{"story": 3, "questions": []}', '{"questions": [1]}']
)
def test_a_bad_line_is_named(ws, tmp_path, line):
    (tmp_path / "q.jsonl").write_text(f'{{"question": "Who?", "answers": []}}\n{line}\n')
    with pytest.raises(InputError, match=r"q\.jsonl:2: "):
        evaluate_ask(ws, tmp_path / "q.jsonl")
