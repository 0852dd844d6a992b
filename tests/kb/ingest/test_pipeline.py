import datetime
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from kb import KnowledgeBase, Reporter
from kb.workflows.ingest import batches
from reasoning import limits

NEWS = invented.news(12)


def graph_of(kb, ingest):
    if kb.status().counts["documents"]:
        kb.forget(source="news")
    ingest()
    return fingerprint(kb)


def test_a_document_becomes_the_documented_graph(kb):
    report = kb.ingest(
        [{"id": "a", "title": "Deal", "date": "2024-03-05", "text": "Acme Corp bought a mill. It sold coal."}], "wire"
    )
    assert (report.added, report.events) == (1, 2)
    assert kb.cypher("""
        MATCH (o:Source)-[:HAS]->(d:Document)-[:HAS_SENTENCE]->(s:Sentence)<-[:STATED_IN]-(e:Event)-[:VERB]->(v:Verb),
              (a:Entity)<-[r:SUBJECT]-(e)-[:OBJECT]->(b:Entity), (e)<-[:NEXT]-(first:Event)
        RETURN [o.name, d.name, s.name, v.name, a.name, r.mention, b.name, e.negated, e.date, first.name] AS row
    """) == [
        {
            "row": [
                "wire",
                "Deal",
                "It sold coal.",
                "sell",
                "Acme Corp",
                "It",
                "coal",
                False,
                datetime.date(2024, 3, 5),
                "Acme Corp buy mill",
            ]
        }
    ]


def test_every_node_has_a_name(kb):
    kb.ingest(NEWS, "news")
    assert kb.cypher("MATCH (n) WHERE coalesce(n.name, '') = '' RETURN labels(n)") == []


def test_a_second_ingest_parses_nothing_and_changes_nothing(kb):
    kb.ingest(NEWS, "news")
    before = fingerprint(kb)
    with KnowledgeBase(model="no such model") as again:  # it could not parse if it tried
        report = again.ingest(NEWS, "news")
    assert (report.added, report.unchanged) == (0, len(NEWS))
    assert fingerprint(kb) == before


def test_changed_text_is_kept_until_replacing_is_asked_for(kb):
    old, new = ({"id": "a", "text": f"Acme bought {thing}."} for thing in ("a mill", "two ships"))
    wanted = graph_of(kb, lambda: kb.ingest([new], "news"))
    stored = graph_of(kb, lambda: kb.ingest([old], "news"))
    assert kb.ingest([new], "news").changed == 1
    assert fingerprint(kb) == stored
    assert kb.ingest([new], "news", replace=True).replaced == 1
    assert fingerprint(kb) == wanted


@pytest.mark.parametrize("replace", [False, True])
def test_of_two_records_with_one_id_the_first_wins_every_time(kb, replace):
    records = [{"id": 1, "text": "Acme bought a mill."}, {"id": 1, "text": "Acme sold a mill."}]
    for _ in range(2):
        assert kb.ingest(records, replace=replace).changed == 1
        assert [row.verb for row in kb.events()] == ["buy"]


def test_the_graph_depends_only_on_the_set_of_documents(kb):
    expected = graph_of(kb, lambda: kb.ingest(NEWS, "news"))

    @settings(max_examples=6)
    @given(st.permutations(NEWS), st.integers(2, 12), st.integers(1, 2))
    def check(order, size, threads):
        def ingest(start):
            kb.ingest(order[max(start - 1, 0) : start + size], "news")  # the slices overlap

        def all_slices():
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(ingest, range(0, len(order), size)))

        assert graph_of(kb, all_slices) == expected

    check()


def test_workers_and_two_ingests_at_once_give_the_same_graph(kb, monkeypatch):
    expected = graph_of(kb, lambda: kb.ingest(NEWS, "news"))
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", 3)

    def ingest(workers, order):
        with KnowledgeBase(workers=workers) as own:
            return own.ingest(order, "news").added

    def both():
        with ThreadPoolExecutor(2) as pool:
            assert sum(pool.map(ingest, (1, 2), (NEWS, NEWS[::-1]))) == len(NEWS)

    assert graph_of(kb, both) == expected


def test_a_bad_record_stops_no_other(kb):
    too_long = "word " * limits.SENTENCE_CHARACTERS * 60
    records = [
        {"text": 7},
        "Acme bought a mill.",
        {"text": "x", "date": "soon"},
        too_long,
        3,
        {"id": "k" * 9000, "text": "x"},
    ]
    report = kb.ingest(records)
    assert (report.added, report.skipped) == (2, 5)  # the third is stored without its date
    assert [problem.location for problem in report.problems] == [f"record {n}" for n in (1, 3, 4, 5, 6)]


def test_odd_text_stays_text(kb):
    text = "Acme \ud83d bought `a` mill'}) DETACH DELETE (n) // from " + "X" * 9000 + "."
    assert kb.ingest([{"text": text, "a`b": "$x"}], "'; //").added == 1
    assert next(iter(kb.events(verb="buy"))).fields == {"a`b": "$x"}


def test_progress_goes_to_the_reporter_and_nothing_is_printed(kb, capfd):
    class Listener(Reporter):
        def progress(self, task, done, total):
            self.last = (done, total)

    with KnowledgeBase(reporter=(listener := Listener())) as own:
        own.ingest(iter(NEWS))
    assert listener.last == (len(NEWS), len(NEWS))
    assert tuple(capfd.readouterr()) == ("", "")


def test_an_older_extraction_is_updated_and_keeps_what_users_attached(kb):
    record = {"id": "a", "text": "Acme bought a mill. Acme closed the mill."}
    kb.ingest([record])
    kb.cypher(
        """
        MATCH (d:Document), (buy:Event)-[:VERB]->({name: 'buy'}), (close:Event)-[:VERB]->({name: 'close'})
        MATCH (buy)-[:STATED_IN]->(s), (acme:Entity {key: 'acme'})
        SET d.extractor = 0, d.reviewed = true, buy:Checked, buy.rating = 5, acme.sector = 'paper'
        CREATE (note:Note {name: 'mine'})-[:ABOUT {why: 'odd'}]->(buy), (s)-[:FLAGGED_BY]->(note),
               (close)-[:NOT_BEFORE]->(buy),
               (note)-[:DOUBTS]->(:Event {name: 'Acme grind', position: 2})-[:STATED_IN]->(s)
        WITH note MATCH (note)-[:DOUBTS]->(wrong) MERGE (v:Verb {name: 'grind'}) CREATE (wrong)-[:VERB]->(v)
        """,
        write=True,
    )
    for _ in range(2):
        assert kb.ingest([record]).updated == 1
        assert kb.cypher("""
            MATCH (note:Note)-[about:ABOUT]->(buy:Event:Checked)<-[:NOT_BEFORE]-(close:Event),
                  (note)<-[:FLAGGED_BY]-(:Sentence)<-[:HAS_SENTENCE]-(d)-[:HAD]->(old:Retired)<-[:DOUBTS]-(note),
                  (buy)-[:SUBJECT]->(acme)
            RETURN [about.why, buy.rating, close.name, d.reviewed, old.name, acme.sector, COUNT { (:Event) }] AS row
        """) == [{"row": ["odd", 5, "Acme close mill", True, "Acme grind", "paper", 2]}]
        kb.cypher("MATCH (d:Document) SET d.extractor = 0", write=True)


def test_extract_gives_offsets_into_the_sentence(kb, tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_text("".join(f"{json.dumps(record)}\n" for record in NEWS))
    events = list(kb.extract(path))
    assert {event.document for event in events} == {record["id"] for record in NEWS}
    for event in events:
        for part in filter(None, (event.subject, event.object, *event.roles)):
            assert event.sentence[part.start : part.end] == part.text


def test_replacing_an_edited_file_drops_its_old_text(kb, run, tmp_path):
    path = tmp_path / "note.txt"
    for verb in ("bought", "sold"):
        path.write_text(f"Acme {verb} a mill.")
        said = run("ingest", "files", path)
    assert "--replace" in said.stderr and {row.verb for row in kb.events()} == {"buy", "sell"}
    kb.cypher("CREATE (note:Note) WITH note MATCH (d:Document) CREATE (note)-[:ABOUT]->(d)", write=True)
    assert [kb.ingest_files([path, path], replace=True).replaced for _ in range(2)] == [1, 0]
    assert [row.verb for row in kb.events()] == ["sell"]
    assert kb.cypher("MATCH (:Note)-->(n) RETURN n.name AS name") != []
