"""A format 1 graph upgrades by itself, from what it holds."""

import gzip
import json
from pathlib import Path

import pytest

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from benchmarks.kills import age
from kb import KnowledgeBase, Reporter
from kb.workflows.upkeep import upgrading

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.kb.gz"
REPORT = {
    "id": "r1",
    "title": "Mill sold",
    "date": "2024-09-10",
    "desk": "Leeds",
    "text": "Acme Corp <ACM> bought the mill twenty-two days ago. It grew.\n\nRESULTS\n\nBolt sued Acme. Ann Lee quit.",
}


def add(kb):
    marked = "MATCH (d:Document {id: 'r1'})-->()<--(e:Event)-[r:SUBJECT]->() WHERE e.name CONTAINS 'sue' "
    kb.cypher(marked + "SET d.read = true, e:Checked, r.sure = 1 CREATE (:Note {name: 'mine'})-[:ON]->(e)", write=True)


def test_the_first_command_upgrades_a_database_to_what_a_fresh_one_holds(kb, home):
    kb.ingest([REPORT, "A note with no id was filed."], "news")
    add(kb)
    fresh = fingerprint(kb)
    age(kb)
    with KnowledgeBase() as later:
        assert later.ask("Who sued Acme?").answers == ["Bolt"]
        assert (fingerprint(later), later.status().format) == (fresh, 2)
        assert later.ingest([REPORT, "A note with no id was filed."], "news").unchanged == 2
        later.restore(max(home.glob("format-1-*.kb.gz")), replace=True)
        assert fingerprint(later) == fresh


def test_an_upgrade_that_is_stopped_goes_on(kb):
    class Stopping(Reporter):
        def progress(self, task, done, total):
            if task == upgrading.TASK:
                raise KeyboardInterrupt

    kb.ingest(invented.news(1100, sentences=1), "news")
    fresh = fingerprint(kb)
    age(kb)
    with KnowledgeBase(reporter=Stopping(), workers=1) as stopped, pytest.raises(KeyboardInterrupt):
        stopped.ask("Who grew?")
    assert kb.cypher("MATCH (d:Document) RETURN count(DISTINCT d.extractor) AS n") == [{"n": 2}]
    with KnowledgeBase(workers=1) as later:
        later.ask("Who grew?")
        assert fingerprint(later) == fresh


def test_a_format_1_backup_is_upgraded_as_it_is_restored(kb):
    kb.restore(FIXTURE, replace=True)
    assert kb.cypher("MATCH (d:Document) RETURN DISTINCT d.extractor AS version") == [{"version": 2}]
    assert kb.cypher("MATCH (m:KnowledgeBase) RETURN m.format AS n, m.upgrading AS old") == [{"n": 2, "old": None}]


def test_corrections_outlive_an_upgrade_and_a_replace(kb):
    events = "MATCH (e:Event) RETURN e.negated AS negated, e.modality AS modality ORDER BY e.position"
    record = {"id": 1, "text": "Acme bought a mill. Bolt did not sue Acme. Ann Lee quit."}
    kb.ingest([record], "news")
    age(kb)
    kb.cypher("MATCH (e:Event) WHERE e.position < 2 SET e.negated = NOT e.negated", write=True)
    kb.cypher("MATCH (e:Event {position: 2}) SET e.modality = 'retracted'", write=True)
    expected = [(True, "actual"), (False, "actual"), (False, "retracted")]
    with KnowledgeBase() as later:
        assert later.ask("Who sued Acme?").answers == ["Bolt"]
        assert [tuple(row.values()) for row in later.cypher(events)] == expected
        assert later.ingest([record | {"edition": 2}], "news", replace=True).replaced == 1
        assert [tuple(row.values()) for row in later.cypher(events)] == expected


def test_names_that_have_become_kbs_lose_nothing_and_the_copy_is_in_the_old_layout(kb, home):
    kb.ingest(["Ann Lee quit."], "news")
    age(kb)
    kb.cypher("MATCH (e:Event)-->(n:Entity) SET e:History, e.precision = 0.9, n.initials = 'A.L.'", write=True)
    with KnowledgeBase() as later:
        list(later.events())
        mine = "MATCH (e:Event:History)-->(n:Entity) RETURN [e.`user.precision`, n.`user.initials`, e.precision] AS v"
        assert later.cypher(mine) == [{"v": [0.9, "A.L.", None]}]
    with gzip.open(max(home.glob("format-1-*.kb.gz"))) as copy:
        assert {json.loads(line)["kind"] for line in copy} == {"kb backup", "node", "relationship", "end"}
