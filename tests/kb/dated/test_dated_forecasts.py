"""Forecasts from dated events: what they may rest on, and what changes them."""

import csv
import datetime
import gzip
import random
from itertools import takewhile

import pytest

from kb import DatedQuery, KnowledgeBase, Reporter, Scope
from kb.results import to_plain

START = datetime.date(2024, 1, 1)
EDGE = "MATCH (a:Verb {name: $a}), (b:Verb {name: $b}) "


def disputes(days, seed=0):
    """Each day some firms threaten others. Two days later they sue them, and the day after that they get an answer."""
    chance, rows = random.Random(seed), []
    for day in range(days):
        for _ in range(6):
            a, b, c = (f"Firm {number}" for number in chance.sample(range(25), 3))
            steps = [(a, "Threaten", b, 0), (a, "Sue", b, 2), (b, "Answer", a, 3), (a, "Praise", c, 0)]
            rows += [(*step[:3], START + datetime.timedelta(day + step[3])) for step in steps]
    return sorted((row for row in rows if (row[3] - START).days < days), key=lambda row: row[3])


@pytest.fixture
def store(kb, tmp_path):
    def ingest(rows, name="rows"):
        with (path := tmp_path / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("subject", "verb", "object", "date"), *rows])
        kb.ingest_events(path, name)
        return path

    return ingest


class Watcher(Reporter):
    def __init__(self):
        self.totals = {}

    def progress(self, task, done, total):
        self.totals[task] = total


def test_later_events_change_no_forecast_and_no_fit(kb, store):
    rows, day = disputes(48), START + datetime.timedelta(43)
    store([row for row in rows if row[3] < day])
    queries = [
        DatedQuery(**{role: name}, verb=verb, date=day - datetime.timedelta(back))
        for role in ("subject", "object")
        for name in ("Firm 1", "Firm 2", "Newcomer")
        for verb in ("Sue", "Merge with", None)
        for back in (0, 41)
    ]
    before = to_plain(kb.predict_dated_many(queries, top=30))
    assert all(each["predictions"] for each in before)
    later = [*(row for row in rows if row[3] >= day), ("Newcomer", "Merge with", "Firm 1", day)]
    store(later, "later")
    with KnowledgeBase(reporter=(watcher := Watcher())) as other:
        assert to_plain(other.predict_dated_many(queries, top=30)) == before
    assert not watcher.totals  # the stored history and fits served
    kb.cypher("MATCH (n:Cache) DETACH DELETE n", write=True)
    assert to_plain(kb.predict_dated_many(queries, top=30)) == before

    report = kb.evaluate("events", sample=50)
    (_, baseline, *_), (_, ours, *_) = report.tables[0].rows
    assert ours > 1.5 * baseline


def test_only_new_documents_are_read(kb, store, tmp_path):
    store(disputes(5))
    (tmp_path / "new.csv").write_text("subject,verb,object,date\nFirm 1,Sue,Newcomer,2024-02-01\n")
    with KnowledgeBase(reporter=(watcher := Watcher())) as other:
        other.ingest_events(tmp_path / "new.csv")
    assert watcher.totals["Reading dated events"] == 1

    def listed(**scope):
        return [each.object for each in kb.predict_dated("Firm 1", "Sue", top=50, scope=Scope(**scope)).predictions]

    assert "Newcomer" in listed()[:3] and "Newcomer" not in listed(source="rows")
    kb.cypher("MATCH (:Entity {name: 'Newcomer'})<-[r:OBJECT]-() DELETE r", write=True)
    assert "Newcomer" not in listed()


def test_an_edit_that_keeps_every_count_is_noticed(kb, store):
    store([("Acme", "Sue", "Bolt", START), ("Cork", "Sue", "Dune", START), ("Elm", "Sue", "Fir", START)])

    def first(edit, day="2024-02-01"):
        kb.predict_dated("Acme")
        kb.cypher(f"MATCH (:Entity {{name: 'Acme'}})<-[:SUBJECT]-(e)-[r:OBJECT]->() {edit}", write=True)
        return kb.predict_dated("Acme", "Sue", on=day)

    assert first("MATCH (d:Entity {name: 'Dune'}) DELETE r CREATE (e)-[:OBJECT]->(d)").predictions[0].object == "Dune"
    assert "'Acme' has no dated event" in first("SET e.negated = true").note
    assert first("SET e.negated = false").note is None
    assert "'Acme' has no dated event" in first("SET e.date = date('2024-03-01')").note


def test_a_deleted_edge_stays_away_through_a_backup_and_a_forgetting(empty_kb, store, tmp_path):
    kb, edge = empty_kb, "MATCH (:Verb {name: 'Threaten'})-[r:HAPPENS_BEFORE]->(:Verb {name: 'Sue'}) "
    store(disputes(8))
    store([("Acme", "Threaten", "Bolt", START)], "more")
    assert kb.cypher(f"{edge}DELETE r RETURN count(*) AS edges", write=True) == [{"edges": 1}]
    kb.backup(tmp_path / "kb.gz")
    kb.restore(tmp_path / "kb.gz", replace=True)
    kb.forget(source="more")
    kb.predict_dated("Firm 1")
    assert kb.cypher(f"{edge}RETURN r") == []
    kb.forget(source="rows")
    assert kb.cypher("MATCH (v:Verb) RETURN v") == []


def test_learned_edges_are_stored_and_a_users_edits_count(kb, store):
    last = START + datetime.timedelta(12)
    store([*disputes(12), ("Acme", "Threaten", "Bolt", last), ("Acme", "Praise", "Cork", last)])

    def chances():
        return {each.object: each.probability for each in kb.predict_dated("Acme", "Sue").predictions}

    def edge(a, b):
        found = kb.cypher(f"{EDGE}MATCH (a)-[r:HAPPENS_BEFORE]->(b) RETURN r {{.*}} AS r", {"a": a, "b": b})
        return found[0]["r"] if found else {"score": 0}

    assert edge("Threaten", "Sue")["source"] == "rows"
    assert edge("Threaten", "Sue")["score"] > 5 * edge("Sue", "Threaten")["score"]
    assert edge("Sue", "Answer")["reply"] > 5 * edge("Sue", "Answer")["score"]
    own, like = (first := kb.predict_dated("Acme", "Sue").predictions[0]).evidence
    assert (first.object, own.text, own.date) == ("Bolt", "Acme Threaten Bolt", last)
    assert like.label == "like" and "Threaten" in like.text.split("→")[0] and "Sue" in like.text.split("→")[1]

    learned = chances()
    kb.cypher(f"{EDGE}MATCH (a)-[r:HAPPENS_BEFORE]->(b) DELETE r", {"a": "Threaten", "b": "Sue"}, write=True)
    deleted = chances()
    assert deleted["Bolt"] < learned["Bolt"] / 1.5
    store([("Firm 1", "Praise", "Firm 2", last)], "more")
    assert not edge("Threaten", "Sue")["score"]
    kb.cypher(f"{EDGE}CREATE (a)-[:HAPPENS_BEFORE]->(b)", {"a": "Praise", "b": "Sue"}, write=True)
    added = chances()
    assert max(added, key=added.get) == "Cork" and added["Cork"] > 1.5 * deleted["Cork"]
    kb.cypher(f"{EDGE}CREATE (a)-[:NOT_BEFORE]->(b)", {"a": "Praise", "b": "Sue"}, write=True)
    assert chances().get("Cork", 0) < deleted["Cork"]


def test_a_year_is_known_once_it_is_over_and_a_faint_forecast_says_so(kb, store):
    store([("Acme", "supply", "Bolt", 2001), *(("Acme", "supply", f"Shop {at}", 2002) for at in range(150))])
    assert "no dated event before 2001-12-31" in kb.predict_dated("Acme", on="2001-12-31").note
    assert [each.object for each in kb.predict_dated("Acme", on="2002-07-01").predictions] == ["Bolt"]
    assert "No basis" in kb.predict_dated("Acme", "supply").note


def test_text_gives_facts_with_names_joined_and_each_occurrence_once(kb):
    reports = [
        ("2024-03-04", "Norvex Industries Corp sued Alder Motors on Monday."),
        ("2024-03-05", "Norvex Industries sued Alder Motors."),
        ("2024-03-06", "Norvex Industries Corp sued Alder Motors on Monday."),
        ("2024-03-06", "Norvex Industries Corp sued Birch Steel on Monday."),
        ("2024-03-07", "Norvex Industries did not sue Cedar Mining. Norvex Industries plans to sue Delta Foods."),
    ]
    kb.ingest([{"date": date, "text": text} for date, text in reports])
    found = kb.predict_dated("NORVEX INDUSTRIES", "sued")
    assert {each.object for each in found.predictions} == {"Alder Motors", "Birch Steel"}
    assert found.predictions[0].probability == found.predictions[1].probability
    assert found.predictions[0].evidence[0].text == reports[0][1]
    # What happened on the 4th and was reported on the 6th is not known on the 5th.
    early = kb.predict_dated("Norvex Industries", "sue", on="2024-03-05")
    assert [each.object for each in early.predictions] == ["Alder Motors"]


def test_a_sample_of_icews14_beats_the_same_again(kb, store, shared):
    with gzip.open(shared / "data" / "icews14" / "train.csv.gz", "rt") as file:
        rows = list(takewhile(lambda row: row[3] < "2014-01-10", list(csv.reader(file))[1:]))
    store([row for row in rows if row[3] < "2014-01-09"])
    report = kb.evaluate("events", store([row for row in rows if row[3] >= "2014-01-09"], "tested"), sample=150)
    (_, baseline, *_), (_, ours, *_) = report.tables[0].rows
    assert ours > 30 and ours > 1.3 * baseline
