import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from graph import drafts, items
from kb import InputError, KnowledgeBase, NotFoundError, Reporter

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


@pytest.fixture
def long_text(monkeypatch):
    """A document that counts as too long for one transaction."""
    for module in (items, drafts):
        monkeypatch.setattr(module, "LONG_PARTS", 5)
        monkeypatch.setattr(module, "BATCH_PARTS", 3)
    return {"id": "long", "title": "All", "text": "\n\n".join(record["text"] for record in NEWS)}


class Stopper(Reporter):
    """Stops a command, as a kill would, just before its nth query that holds these words."""

    def __init__(self, words, nth):
        self.words, self.left = words, nth

    def query(self, text, parameters):
        self.left -= self.words in text
        if not self.left:
            raise KeyboardInterrupt


def test_a_long_document_is_stored_and_replaced_as_a_short_one_is(kb, request):
    def history(record):
        kb.ingest([record], "news")
        first = fingerprint(kb)
        kb.cypher("MATCH (e:Event {position: 7})-[r:VERB]->() SET e.mine = 1, r.mine = 2", write=True)
        assert kb.ingest([record | {"edition": 2}], "news", replace=True).replaced == 1
        second = fingerprint(kb)
        kb.forget(document="long")
        return first, second, fingerprint(kb)

    short = history({"id": "long", "title": "All", "text": "\n\n".join(record["text"] for record in NEWS)})
    assert history(request.getfixturevalue("long_text")) == short
    assert not short[2]


def test_a_long_document_is_never_seen_in_part(kb, long_text):
    def stopped(words, call):
        with KnowledgeBase(reporter=Stopper(words, 4)) as own, pytest.raises(KeyboardInterrupt):
            call(own)
        assert kb.cypher("RETURN COUNT { (:Document) } AS whole, EXISTS { (:Event) } AS left") == [
            {"whole": 0, "left": True}
        ]
        assert not list(kb.events()) and not kb.ask("Who bought a mill?").evidence

    kb.ingest([long_text], "news")
    expected = fingerprint(kb)
    stopped("Delete documents", lambda own: own.forget(source="news"))
    kb.forget(source="news")
    assert not fingerprint(kb)
    stopped("Write new documents", lambda own: own.ingest([long_text], "news"))
    kb.ingest([long_text], "news")
    assert fingerprint(kb) == expected


def test_a_stopped_forget_leaves_whole_documents_and_can_be_repeated(kb, monkeypatch):
    monkeypatch.setattr(items, "BATCH_PARTS", 8)
    kb.ingest(NEWS, "news")
    with KnowledgeBase(reporter=Stopper("Delete the shared nodes", 3)) as own, pytest.raises(KeyboardInterrupt):
        own.forget(source="news")
    left, ids = fingerprint(kb), {row["d.id"] for row in kb.cypher("MATCH (d:Document) RETURN d.id")}
    assert 0 < len(ids) < len(NEWS)
    assert kb.forget(source="news").documents == len(ids) and not fingerprint(kb)
    kb.ingest([record for record in NEWS if record["id"] in ids], "news")
    assert fingerprint(kb) == left
