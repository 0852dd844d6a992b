"""A format 1 graph upgrades by itself, from what it holds."""

from pathlib import Path

import pytest

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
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


def age(kb):
    """As the first release left it: with other events, and a user's additions."""
    kb.cypher("MATCH (e:Event) SET e.negated = true REMOVE e.date", write=True)
    kb.cypher("MATCH (n:Entity) REMOVE n.backwards, n.initials", write=True)
    kb.cypher("MATCH (d:Document) SET d.extractor = 1", write=True)
    kb.cypher("MATCH (m:KnowledgeBase) SET m.format = 1", write=True)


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
