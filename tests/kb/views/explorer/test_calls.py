"""What the explorer asks of a knowledge base, in Python and over HTTP."""

import datetime
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.browsing.statements import literal
from kb import InputError, NotFoundError, Scope
from kb.views.explorer.calls import CALLS

TABLE = "Who bought what for how much?"


@pytest.mark.parametrize(
    "typed, kind, text",
    [
        ("ACME", "name", "Acme Corp"),
        ("shipyard", "name", "shipyard"),
        ("bought", "verb", "buy"),
        ("Visit", "verb", "Visit"),
        ("night", "story", "night"),
        ("depots", "reader", "depots"),
        ("orders", "log", "orders"),
        ("who sued Acme", "question", "who sued Acme"),
        ("Acme?", "question", "Acme?"),
        (TABLE, "table", TABLE),
    ],
)
def test_what_is_typed_is_told_apart(base, typed, kind, text):
    found = base.look_up(typed)
    assert (found.kind, found.text) == (kind, text)


def test_suggestions_fit_a_start_a_last_word_or_a_misspelling(base):
    typed = ("ced", "vask", "Borealsi", "nig", "hir", "?")
    firsts = [next((term.text for term in base.suggest(text)), None) for text in typed]
    assert firsts == ["Cedar Bank", "Oren Vask", "Borealis Ltd", "night", "hire", None]


def test_a_process_map_has_counts_and_median_waits_as_of_a_day(base):
    def moves(**period):
        found = base.process_map(scope=Scope("orders", **period)).moves
        return {(move.earlier, move.later): (move.times, move.wait_seconds) for move in found}

    assert moves()[None, "Take order"] == (3, None)
    assert moves()["Take order", "Pack goods"] == (2, 4 * 3600)
    assert moves()["Ship goods", None] == (2, None)
    assert moves(since=datetime.date(2024, 3, 2), until=datetime.date(2024, 3, 5)) == {
        (None, "Take order"): (1, None),
        ("Take order", "Pack goods"): (1, 5 * 3600),
        ("Pack goods", "Pack goods"): (1, 3 * 3600),
    }


def test_pages_hold_every_item_once(base):
    pages = [base.occurrences(verb="ship", page=page) for page in range(1, 9)]
    assert [row.text for page in pages for row in page.items] == [f"Pumpco shipped {n} pumps" for n in range(2, 162)]
    assert base.document("long", holding="Pumpco shipped 160").sentences.page == 2
    with pytest.raises(InputError, match="counted from 1"):
        base.documents(page=0)
    with pytest.raises(NotFoundError, match="no document called 'n2' in the source 'trade'"):
        base.document("n2", "trade")


def test_an_occurrence_marks_its_parties_and_keeps_to_a_scope(base):
    row = next(row for row in base.name_profile("Acme").occurrences if row.verb == "buy" and row.status == "done")
    nodes = [each.nodes[0] for each in row.evidence]
    late = base.occurrence(nodes, scope=Scope(since=datetime.date(2024, 3, 6)))
    assert len(base.occurrence(nodes).sentences) == 2
    [sentence] = late.sentences
    marked = [(sentence.evidence.text[each.start : each.end], each.role) for each in sentence.parties]
    assert marked == [("Acme Corp", "subject"), ("Alder Motors", "object")]


_VALUES = (
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.dates() | st.text(st.sampled_from("\\u0`'\"$\n é😀"))
)


@given(
    st.recursive(
        _VALUES,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a`. $", min_size=1), inner, max_size=2),
        max_leaves=4,
    )
)
def test_a_value_written_into_a_query_comes_back_the_same(base, value):
    assert base.cypher(f"RETURN {literal(value)} AS value") == [{"value": value}]


def test_only_its_own_address_is_served(explorer, get):
    address = urlsplit(explorer.url)
    root, token = f"http://{address.netloc}", address.path.strip("/")
    assert address.hostname == "127.0.0.1" and len(token) >= 32
    for path in ("", "name", "api/contents", "static/explorer/main.js"):
        assert get(explorer.url + path).status == 200
        for wrong in ("", f"{token[:-1]}/", f"{token}x/", "%C3%A9/"):
            assert get(f"{root}/{wrong}{path}").status == 403
        for host in ("example.org", f"example.org:{address.port}", "127.0.0.1"):
            assert get(explorer.url + path, Host=host).status == 403
        assert get(explorer.url + path, "POST").status == 405
    assert get(f"{explorer.url}static/explorer/../app.py").status == get(f"{explorer.url}api/forget").status == 404
    for response in (get(explorer.url), get(f"{root}/")):
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy and token not in response.body


def test_no_call_changes_what_is_stored_and_each_query_shown_can_be_pasted(base, explorer, call, asked):
    stored = "MATCH (n) WHERE NOT (n:Cache OR n:Verb OR n:Lexicon) RETURN properties(n) AS own ORDER BY elementId(n)"
    before = base.cypher(stored)
    replies = {name: call(explorer, name, **values) for name, values in asked.items()}
    node = replies["ask"]["result"]["evidence"][0]["nodes"][0]
    replies["occurrence"] = call(explorer, "occurrence", node=node)
    assert replies.keys() == CALLS.keys()
    assert [name for name, reply in replies.items() if not reply.get("result")] == []
    assert base.cypher(stored) == before
    pasted = ("name", "verb", "document", "log", "ask")
    assert all(replies[name]["queries"] for name in pasted)
    results = [base.cypher(query) for name in pasted for query in replies[name]["queries"]]
    assert "Delta Group" in str(results[0])


@pytest.mark.parametrize(
    "name, values, message",
    [
        ("name", {}, "gives no 'name'"),
        ("name", {"name": "Acme", "since": "soon"}, "is a day"),
        ("name", {"name": "Acme", "source": "nowhere"}, "no source called"),
        ("name", {"name": "x" * 5_000}, "the limit is"),
        ("documents", {"page": "two"}, "whole number"),
        ("documents", {"page": 10**30}, "no page"),
        ("occurrence", {"node": "gone"}, "No sentence tells"),
        ("timeline", {"name": "Acme", "top": -1}, "at least 1 row"),
    ],
)
def test_a_bad_address_gets_its_cause(explorer, call, name, values, message):
    assert message in call(explorer, name, **values)["error"]["message"]
