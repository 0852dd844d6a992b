import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from kb import InputError, NotFoundError

NEWS = invented.news(8)


def test_ingest_then_forget_equals_never_ingested(kb):
    @settings(max_examples=5)
    @given(st.sets(st.sampled_from(range(len(NEWS))), min_size=1, max_size=len(NEWS) - 1))
    def check(gone):
        kb.ingest([record for number, record in enumerate(NEWS) if number not in gone], "news")
        expected = fingerprint(kb)
        kb.ingest(NEWS, "news")
        for number in gone:
            kb.forget(document=NEWS[number]["id"])
        assert fingerprint(kb) == expected
        kb.forget(source="news")
        assert not fingerprint(kb)

    check()


def test_an_entity_loses_the_spelling_of_a_forgotten_document(kb):
    kb.ingest(["Acme Corp bought a mill."], "kept")
    kb.ingest(["Acme Corporation sold a mill."], "gone")
    kb.forget(source="gone")
    assert kb.cypher("MATCH (n:Entity {key: 'acme'}) RETURN n.name AS name") == [{"name": "Acme Corp"}]


def test_stories_readers_sequences_and_memory_leave_no_trace(kb, tmp_path):
    (tmp_path / "steps.csv").write_text("boil water,brew tea,drink tea\nboil water,cook rice,eat rice\n")
    (tmp_path / "examples.txt").write_text(invented.moves(30))
    kb.ingest_sequences(tmp_path / "steps.csv")
    kb.order("boil water", "drink tea")
    kb.tell("Ingrid went to the cellar.", "night")
    kb.learn(tmp_path / "examples.txt", "depots")
    assert kb.forget(source=str(tmp_path)).sequences == 2
    kb.forget(story="night")
    kb.forget(reader="depots")
    assert not fingerprint(kb)
    assert kb.cypher("MATCH (n) WHERE n.name CONTAINS 'brew tea' RETURN n.name") == []


def test_it_says_what_goes_and_asks_first(kb, run):
    kb.ingest([{"id": "a", "text": "Acme bought a mill."}, {"id": "b", "text": "Acme sold coal."}], "news")
    kb.cypher("CREATE (note:Note) WITH note MATCH (n:Entity) CREATE (note)-[:ABOUT]->(n)", write=True)
    refused = run("forget", "--document", "a", input="n\n")
    assert refused.exit_code == 1
    assert "1 document, 1 event" in refused.stderr and "1 relationship of your own" in refused.stderr
    assert run("forget", "--document", "a", input="").exit_code == 1
    assert kb.status().counts["documents"] == 2
    assert run("forget", "--document", "a", input="y\n").exit_code == 0
    assert kb.cypher("MATCH (:Note)-->(n) RETURN n.name AS name ORDER BY name") == [{"name": "Acme"}, {"name": "coal"}]


def test_what_is_unknown_or_ambiguous_is_refused(kb):
    for source in ("one", "two"):
        kb.ingest([{"id": "a", "text": "Acme bought a mill."}], source)
    with pytest.raises(InputError, match="--source"):
        kb.forget(document="a")
    for kind in ("document", "source", "story", "reader"):
        with pytest.raises(NotFoundError, match="nothing"):
            kb.forget(**{kind: "nothing"})
    assert kb.forget(document="a", source="one").documents == 1
    assert kb.status().names["sources"] == ["two"]
