"""DANI's long-term graph of motives and places, as users meet it."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fingerprint import fingerprint
from graph.stories import derive_cases
from kb import KnowledgeBase
from kb.workflows.ask.tools import Tools
from reasoning.attributes import Attribute, AttributeGraph

WHERE = "Where will Omar go?"
EDGES = "MATCH (m:LongTerm)-[e:ASSOCIATED]->(p) RETURN m.name AS m, p.name AS p, e.together AS n, e.jaccard AS j"
CASES = "MATCH (e:Example) RETURN e.motive + ' > ' + e.place AS found ORDER BY e.lines, e.motive"


def edges(kb):
    return {(row["m"], row["p"]): (row["n"], row["j"]) for row in kb.cypher(EDGES)}


@pytest.fixture
def taught(kb, monkeypatch):
    monkeypatch.delattr(Tools, "models")  # no neural model has a say
    kb.tell("Ada is hungry. It rained. Ada went to the kitchen.", "one")
    kb.tell("Bo was hungry, so he ran to the kitchen. Cy is hungry. Cy walked to the inn.", "two")
    return kb


def test_an_expectation_is_marked_and_cites_its_cases(taught):
    taught.tell("Omar is in the hall. Omar is hungry. Omar is tall.", "asked")
    answer = taught.ask(WHERE, "asked")
    assert (answer.answers, answer.labels, answer.confidence) == (["the kitchen"], ["expected"], 0.5)
    assert "2 of 3 cases" in answer.note
    assert [(each.document, each.text) for each in answer.evidence] == [
        ("asked", "Omar is hungry."),
        ("one", "Ada is hungry. Ada went to the kitchen."),
        ("two", "Bo was hungry, so he ran to the kitchen."),
    ]
    assert taught.ask(WHERE, "asked", min_confidence=0.6).answers == []


def test_the_default_story_expects_too(taught):
    taught.tell("Omar is hungry.")
    assert taught.ask(WHERE).labels == ["expected"]


@pytest.mark.parametrize(
    "text",
    [
        "Omar is cold. Ada went to the barn.",
        "Omar went to the barn.",
        "Ada is hungry. Ada will go to the barn.",
        "Omar is hungry. Omar went to the barn.",
        "Omar is hungry. Omar is not hungry.",
    ],
)
def test_with_no_basis_it_is_unknown(taught, text):
    answer = taught.ask(WHERE, text=text)
    assert (answer.answers, answer.evidence) == ([], []) and "does not say" in answer.note


def test_what_the_story_says_comes_first(kb):
    kb.tell("Ada is hungry. Ada went to the kitchen.", "one")
    answer = kb.ask(WHERE, text="Omar is hungry. Omar will go to the shed.")
    assert (answer.answers, answer.labels) == (["the shed"], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada is cold. Ada is in the hall. She went to the barn. She went to the mill.", ["cold > the barn"]),
        ("Ada is cold. Ada went to the barn. Ada is in the barn.", ["cold > the barn"]),
        ("Ada is cold. Ada went to the barn. Ada is cold. Ada entered the inn.", ["cold > the barn", "cold > the inn"]),
        ("Ada is cold. Ada is sad. Ada went to the barn.", ["cold > the barn", "sad > the barn"]),
        ("Ada went to the barn. Ada is cold.", []),
        ("Ada is cold. Bo went to the barn.", []),
        ("Ada is not cold. Ada went to the barn.", []),
        ("Ada is cold. Ada is not cold. Ada went to the barn.", []),
        ("Ada is cold. Ada did not go to the barn.", []),
        ("Ada is cold. Ada will go to the barn.", []),
        ("Ada is cold. Ada went either to the barn or to the mill.", []),
        ("Today Ada is cold. Yesterday Ada went to the barn.", []),
        ("The milk is cold. The milk went into the pan.", []),
    ],
)
def test_a_case_is_a_state_and_the_next_move(kb, text, expected):
    kb.tell(text, "one")
    assert [row["found"] for row in kb.cypher(CASES)] == expected


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("MATCH ()-[e:ASSOCIATED]->({name: 'the inn'}) SET e.jaccard = 0.9", ["the inn"]),
        ("MATCH ()-[e:ASSOCIATED]->({name: 'the kitchen'}) SET e.together = 0", ["the inn"]),
        ("MATCH ()-[e:ASSOCIATED]->({name: 'the kitchen'}) DELETE e", ["the inn"]),
        ("MATCH ()-[e:ASSOCIATED]->() SET e.jaccard = 0.5, e.together = 1", []),
        ("MATCH (n:LongTerm) DETACH DELETE n", []),
        ("MATCH (n:LongTerm {name: 'the kitchen'}) SET n.name = 'the galley'", ["the galley"]),
    ],
)
def test_an_edit_changes_the_next_answer_and_can_be_forgotten(taught, edit, expected):
    taught.cypher(edit, write=True)
    assert taught.ask(WHERE, text="Omar is hungry.").answers == expected
    taught.forget(story="one")
    taught.forget(story="two")
    assert not fingerprint(taught)


def test_an_edge_that_a_user_adds_answers_and_outlives_stories(taught):
    taught.cypher(
        "MATCH (m:LongTerm {name: 'hungry'}) CREATE (m)-[:ASSOCIATED]->(:LongTerm {kind: 'place', name: 'the cafe'})",
        write=True,
    )
    assert taught.ask(WHERE, text="Omar is hungry.").answers == ["the cafe"]
    before = fingerprint(taught)
    taught.tell("Di is hungry. Di went to the cafe.", "three")
    taught.forget(story="three")
    assert fingerprint(taught) == before


def test_a_throwaway_story_never_writes(taught):
    before = fingerprint(taught)
    assert taught.ask(WHERE, text="Di is hungry. Di went to the inn. Omar is hungry.").answers == ["the kitchen"]
    assert fingerprint(taught) == before


def test_a_throwaway_story_creates_no_knowledge_base(tmp_path):
    with KnowledgeBase(home=tmp_path) as unused:
        assert unused.ask(WHERE, text="Omar is hungry.").answers == []
        assert unused.ask("Where is Omar?", text="Omar went to the inn.").answers == ["the inn"]
    assert not (tmp_path / "neo4j").exists()


def test_cases_are_derived_afresh_from_a_stored_world(taught, ws):
    before = fingerprint(taught)
    taught.cypher("MATCH (n:LongTerm|Example) DETACH DELETE n", write=True)
    for name in ("two", "one", "two", "absent"):
        ws.graph.atomically(partial(derive_cases, name=name))
    assert fingerprint(taught) == before


def test_a_backup_carries_the_long_term_graph(taught, tmp_path):
    before = taught.ask(WHERE, text="Omar is hungry.")
    taught.backup(tmp_path / "all.kb.gz")
    taught.cypher("MATCH (n) WHERE NOT n:KnowledgeBase DETACH DELETE n", write=True)
    taught.restore(tmp_path / "all.kb.gz")
    after = taught.ask(WHERE, text="Omar is hungry.")
    assert (after.answers, after.note, len(after.evidence)) == (before.answers, before.note, 3)


TRIPS = st.tuples(*map(st.sampled_from, (["Ada", "Bo"], ["cold", "hungry", "bored"], ["barn", "inn", "mill"])))


@settings(max_examples=6)
@given(st.lists(st.lists(TRIPS, min_size=1, max_size=3), min_size=2, max_size=3), st.randoms())
def test_m_depends_only_on_the_set_of_stories(kb, stories, chance):
    """Whatever their order, however they are cut into tells, and whatever was told and forgotten."""
    lines = {
        str(name): [line for who, how, place in trips for line in (f"{who} is {how}.", f"{who} went to the {place}.")]
        for name, trips in enumerate(stories)
    }
    gone, *kept = lines
    memory = AttributeGraph()
    for name in kept:
        kb.tell(" ".join(lines[name]), name)
        for _, how, place in stories[int(name)]:
            memory.observe(Attribute("motive", how), Attribute("place", f"the {place}"))
    pairs = [(*sorted(each[:2]), *each[2:]) for each in memory.associations()]
    assert edges(kb) == {(motive.name, place.name): (n, weight) for motive, place, n, weight in pairs}
    expected = fingerprint(kb)
    for name in kept:
        kb.forget(story=name)
    assert not fingerprint(kb)
    turns = [name for name, told in lines.items() for _ in told]
    for name in chance.sample(turns, len(turns)):
        kb.tell(lines[name].pop(0), name)
    kb.forget(story=gone)
    assert fingerprint(kb) == expected
    for name in kept:
        kb.forget(story=name)
