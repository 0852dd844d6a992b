"""Nothing is read twice from a graph that has not changed, and a change by anyone shows at once."""

import pytest

import cypher
from kb import KnowledgeBase, Reporter

SCANS = ("dated/checksum", "logs/marks", "memory/documents")
RUNNING = [{"case": "new", "activity": "Web order", "time": "2024-03-01T09:00"}]


class Scans(Reporter):
    def __init__(self):
        self.seen = []

    def query(self, text, parameters):
        self.seen += [name for name in SCANS if cypher.load(name) == text]


@pytest.fixture
def dated(kb, tmp_path):
    (path := tmp_path / "events.csv").write_text("subject,verb,object,date\nAcme,Sue,Bolt,2024-01-01\n")
    kb.ingest_events(path)
    return kb


def test_another_process_needs_no_checksum_until_someone_writes(dated, orders):
    def scans():
        with KnowledgeBase(reporter=(watcher := Scans())) as other:
            other.predict_dated("Acme")
            other.predict_cases(RUNNING)
        return watcher.seen

    scans(), scans()  # the first writes its fits
    assert scans() == []
    dated.cypher("MATCH (e:Event) SET e.negated = true", write=True)
    assert scans() == ["dated/checksum", "logs/marks"]
    assert dated.predict_dated("Acme").predictions == []


@pytest.mark.parametrize("note", ["", "7", "7 0", "\xff \xfe"])
def test_a_damaged_note_is_not_believed(dated, note):
    dated.predict_dated("Acme")
    dated.cypher("MATCH (e:Event) SET e.negated = true", write=True)
    (dated._ws.settings.home / "dated-checksum").write_text(note, "latin-1")
    assert dated.predict_dated("Acme").predictions == []


def test_one_process_reads_its_memory_again_only_after_a_write(news):
    with KnowledgeBase(reporter=(watcher := Scans())) as other:
        for _ in range(3):
            watcher.seen.clear()
            before = [each.verb for each in other.predict("Zeta buys a mill").predictions]
        assert watcher.seen == [] and "sell" in before
        news.cypher("MATCH ()-[r:PRECEDES]->()-[:VERB]->({name: 'sell'}) DELETE r", write=True)
        assert "sell" not in [each.verb for each in other.predict("Zeta buys a mill").predictions]
