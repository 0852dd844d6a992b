import datetime
import json

import pytest

from kb import NotFoundError, Scope

ERRANDS = Scope(source="errands")


def test_order_generalises_to_new_wording_and_names_its_cases(errands):
    result = errands.order("look at the menu", "pay for the meal")
    assert result.a_first > 0.6
    best = result.evidence[0]
    assert (best.label, best.source) == ("for", "errands")
    assert best.text.startswith("read the menu → pay the ")


def test_swapping_gives_the_complement_alone_or_in_a_batch(errands):
    pairs = [("Shower", "drive to work"), ("drive to work", "Shower"), ("eat", "order lunch")]
    forward, backward, other = errands.order_many(pairs, scope=ERRANDS)
    assert forward.a_first == pytest.approx(1 - backward.a_first)
    assert forward.a_first > 0.8
    assert backward.evidence[0].label == "against"
    assert errands.order("order lunch", "eat", scope=ERRANDS).a_first == pytest.approx(1 - other.a_first, abs=1e-4)


def test_far_from_memory_or_unreadable_is_one_half(errands):
    pairs = [("the quasar emits gamma rays", "zxqv blorp"), ("?!", "order food"), ("Shower.", "shower")]
    for result in errands.order_many(pairs, scope=ERRANDS):
        assert result.a_first == pytest.approx(0.5, abs=0.02)
        assert result.note


def test_a_reversed_edge_shows_at_once_though_no_count_changes(errands):
    assert errands.order("get dressed", "drive to work", scope=ERRANDS).a_first > 0.8
    errands.cypher(
        "MATCH (a:Step {name: 'get dressed'})-[r:PRECEDES]->(b) CREATE (b)-[:PRECEDES {cue: r.cue}]->(a) DELETE r",
        write=True,
    )
    assert errands.order("get dressed", "drive to work", scope=ERRANDS).a_first < 0.2


def test_a_users_denial_outweighs_what_was_learned(errands):
    errands.cypher("MATCH (a:Step {name: 'wake up'}), (b {name: 'Shower.'}) CREATE (a)-[:NOT_BEFORE]->(b)", write=True)
    result = errands.order("wake up", "shower", scope=ERRANDS)
    assert result.a_first < 0.3
    assert (result.evidence[0].label, result.evidence[0].text) == ("against", "not: wake up → Shower.")


def test_a_users_relation_between_verbs_orders_their_events(kb):
    kb.ingest_wordnet()
    kb.cypher("MATCH (a:Verb {name: 'knit'}), (b:Verb {name: 'yodel'}) CREATE (a)-[:HAPPENS_BEFORE]->(b)", write=True)
    result = kb.order("Ann knits a scarf", "Ann yodels")
    assert result.a_first > 0.95
    assert (result.evidence[0].text, result.evidence[0].document) == ("knit → yodel", "user")


def test_news_orders_events_only_from_the_past(news):
    until = [Scope(until=datetime.date(year, 12, 31)) for year in (2019, 2020)]
    before, after = (news.order("a firm buys a mill", "the firm closes the mill", scope=scope) for scope in until)
    assert (before.a_first, before.evidence) == (0.5, [])
    assert after.a_first > 0.8
    assert {item.date.year for item in after.evidence} == {2020}


def test_an_unknown_source_is_named(errands):
    with pytest.raises(NotFoundError, match="nowhere"):
        errands.order("a", "b", scope=Scope(source="nowhere"))


def test_the_scenario_picks_the_scripts_that_count(kb, tmp_path):
    scripts = {"eat at a restaurant": ["order", "eat", "pay"], "get fast food": ["order", "pay", "eat"]}
    lines = (json.dumps({"scenario": name, "steps": steps}) + "\n" for name, steps in scripts.items())
    (path := tmp_path / "scripts.jsonl").write_text("".join(lines))
    kb.ingest_sequences(path)
    seated, fast, swapped = kb.order_many(
        [("eat", "pay", "eating at a restaurant"), ("eat", "pay", "get fast food"), ("pay", "eat", "get fast food")]
    )
    assert seated.a_first > 0.7 > 0.3 > fast.a_first
    assert swapped.a_first == pytest.approx(1 - fast.a_first)
    assert (seated.evidence[0].document, fast.evidence[0].document) == tuple(scripts)


def test_a_scenario_alone_orders_steps_and_says_so(run):
    options = "--context", "make dough", "--until", "2000-01-01"  # which leaves out the lexicon
    lines = [{"a": "get a bowl", "b": "wash up"}, {"a": "leave", "b": "enter", "context": "visit a shop"}]
    printed = run("order", "--batch", "-", *options, input="\n".join(map(json.dumps, lines))).stdout
    first, second = map(json.loads, printed.splitlines())
    assert first["a_first"] > 0.6 > 0.4 > second["a_first"]
    assert first["note"].startswith("No basis")
    assert json.loads(run("order", "get a bowl", "wash up", *options, "--json").stdout) == first
