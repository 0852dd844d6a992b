import gzip
import json
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import pytest

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from graph import dump, loading
from kb import InputError, KnowledgeBase, ServerError
from kb.workflows.upkeep import backup_file

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.kb.gz"

USERS_NODE = """
CREATE (n:Note:`Odd ``label` {
  name: 'mine <&>', day: date('2024-03-05'), days: [date('2024-03-06')], time: time('12:30:00.000000001+02:00'),
  zoned: datetime('2024-10-27T02:30:00+01:00[Europe/Berlin]'), local: localdatetime('2024-03-05T01:02:03'),
  long: duration('P1M2DT3.000000004S'), place: point({latitude: 1.5, longitude: 2.5}), spot: point({x: 1, y: 2, z: 3}),
  infinite: 1.0 / 0.0, whole: 1.0, most: 9223372036854775807, zero: -0.0, text: 'a\\r\\n"\u2028',
  bytes: $bytes, none: []
})-[:ABOUT {key: 1, type: 'x'}]->({name: 'no label'})
"""


@pytest.fixture
def filled(empty_kb):
    """Without the lexicons, which only make these tests slow."""
    empty_kb.cypher("UNWIND ['wordnet', 'verbocean'] AS name CREATE (:Lexicon {name: name})", write=True)
    empty_kb.ingest(invented.news(5), "news")
    empty_kb.cypher(USERS_NODE, {"bytes": b"\0\xff"}, write=True)
    yield empty_kb
    empty_kb.cypher("MATCH (n:!KnowledgeBase) DETACH DELETE n", write=True)


@pytest.mark.parametrize("small_pages", [False, True])
def test_a_restore_gives_back_everything(filled, tmp_path, monkeypatch, small_pages):
    if small_pages:
        monkeypatch.setattr(dump, "SPAN", 7)
        monkeypatch.setattr(backup_file, "PAGE_BYTES", 300)
        monkeypatch.setattr(loading, "BATCH_BYTES", 2000)
    as_text = "MATCH (n:Note) RETURN [k IN ['time', 'zoned', 'local', 'long', 'place', 'whole'] | toString(n[k])] AS v"
    filled.cypher("CREATE INDEX notes FOR (n:Note) ON (n.name)", write=True)
    expected = fingerprint(filled), filled.cypher(as_text)
    size = filled.backup(tmp_path / "backup")
    filled.cypher("DROP INDEX notes", write=True)
    filled.ingest(["Acme sold a mill."])
    with pytest.raises(InputError, match="--replace"):
        filled.restore(tmp_path / "backup")
    assert filled.restore(tmp_path / "backup", replace=True) == size
    assert (fingerprint(filled), filled.cypher(as_text)) == expected
    filled.cypher("DROP INDEX notes", write=True)  # fails unless it came back


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: content[:-5],
        lambda content: content[:200] + b"\0" * 9 + content[209:],
        lambda content: gzip.compress(b"".join(gzip.decompress(content).splitlines(True)[:-1])),
        lambda content: gzip.compress(gzip.decompress(content).replace(b'"starts":[', b'"starts":[99999', 1)),
        lambda content: gzip.compress(gzip.decompress(content).replace(b'"ends":[', b'"ends":[0,', 1)),
        lambda content: gzip.compress(gzip.decompress(content).replace(b'"labels"', b'"tags"', 1)),
        lambda content: b"not a backup",
        lambda content: b"",
    ],
)
def test_a_damaged_backup_changes_nothing(filled, tmp_path, spoil):
    path, expected = tmp_path / "backup", fingerprint(filled)
    filled.backup(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match="not a whole kb backup"):
        filled.restore(path, replace=True)
    assert fingerprint(filled) == expected


def test_a_full_disk_leaves_the_last_backup(filled, tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "backup"
    path.write_text("the last one")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        with pytest.raises(InputError, match="cannot be written"):
            filled.backup(path, replace=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("backup", "the last one")]


def test_a_backup_taken_during_an_ingest_holds_whole_documents(filled, tmp_path):
    news = invented.news(30, seed=1)
    with KnowledgeBase() as writer, ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [writer.ingest([record], "live") for record in news])
        while len(filled.status().names["sources"]) < 2 and not writing.done():
            pass
        filled.backup(tmp_path / "backup")
        writing.result()
    expected = fingerprint(filled)
    filled.restore(tmp_path / "backup", replace=True)
    filled.ingest(news, "live")
    assert fingerprint(filled) == expected


def test_a_newer_format_is_refused_untouched(filled, tmp_path):
    path = tmp_path / "backup"
    path.write_bytes(gzip.compress(b'{"kind":"kb backup","format":3}\n{"kind":"end"}\n'))
    with pytest.raises(ServerError, match="format 3"):
        filled.restore(path, replace=True)
    filled.cypher("MATCH (m:KnowledgeBase) SET m.format = 3", write=True)
    try:
        with KnowledgeBase() as older, pytest.raises(ServerError, match="Upgrade kb"):
            older.ingest(["Acme sold a mill."])
        assert filled.cypher("RETURN COUNT { (:Document) } AS n") == [{"n": 5}]
    finally:
        filled.cypher("MATCH (m:KnowledgeBase) SET m.format = 2", write=True)


def test_format_1_opens_whole(filled, tmp_path):
    size = filled.restore(FIXTURE, replace=True)
    assert filled.backup(tmp_path / "again").nodes >= size.nodes
    assert filled.ask("Who bought the Alder mill?").answers[0] == "Acme Corp"
    assert filled.ask("Where is the lantern?", "night").answers == ["the cellar"]
    assert filled.ask("where are bolts?", text="bolts sent to Oslo.", reader="depots").answers == ["Oslo"]
    assert filled.predict("boil water").predictions[0].text == "brew tea"
    assert filled.cypher("MATCH (n:Note)-->(e) RETURN e.name AS name") == [{"name": "Acme Corp"}]


def test_exports_hold_the_whole_graph(filled, tmp_path):
    stored = filled.cypher("RETURN [COUNT { () }, COUNT { ()-->() }] AS size")[0]["size"]
    filled.export(tmp_path / "graph.graphml")
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    assert [graph.number_of_nodes(), graph.number_of_edges()] == stored
    assert ("mine <&>", "2024-03-05") in {(node["name"], node.get("day")) for node in graph.nodes.values()}
    assert 'a\r\n"\u2028' in {node.get("text") for node in graph.nodes.values()}
    filled.export(tmp_path / "graph.jsonl")
    kinds = [json.loads(line)["kind"] for line in (tmp_path / "graph.jsonl").read_bytes().splitlines()]
    assert [kinds.count("node"), kinds.count("relationship")] == stored


def test_a_restore_drops_the_constraints_and_indexes_that_the_backup_lacks(filled, tmp_path):
    filled.backup(tmp_path / "backup")
    expected = fingerprint(filled)
    filled.forget(source="news")
    filled.cypher("CREATE CONSTRAINT `odd`` one` FOR (d:Document) REQUIRE d.source IS UNIQUE", write=True)
    filled.cypher("CREATE INDEX later FOR (d:Document) ON (d.title)", write=True)
    filled.restore(tmp_path / "backup", replace=True)
    assert fingerprint(filled) == expected
    assert not filled.cypher("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'kb_'")


@pytest.mark.parametrize(
    "command, name, private",
    [
        ("backup", "b.gz", True),
        ("export", "g.jsonl", True),
        ("export", "g.graphml", True),
        ("show -o", "p.html", False),
    ],
)
def test_only_a_file_that_kb_wrote_is_overwritten_unasked(filled, run, tmp_path, monkeypatch, command, name, private):
    monkeypatch.delenv("DISPLAY", raising=False)
    call = [*command.split(), path := tmp_path / name]
    path.write_text("my thesis")
    refused = run(*call)
    assert (refused.exit_code, path.read_text()) == (1, "my thesis") and "--replace" in refused.stderr
    assert [run(*call, "--replace").exit_code, run(*call).exit_code] == [0, 0]
    assert (stat.S_IMODE(path.stat().st_mode) == 0o600) == private


def test_the_files_of_a_format_1_base_are_not_stored_twice(filled):
    """The first release lost one of two rows with the same text, and misread two of these files."""
    folder = FIXTURE.parent / "format-1-files"
    filled.restore(folder.with_suffix(".kb.gz"), replace=True)
    report = filled.ingest_files(folder, "notes")
    assert (report.added, report.unchanged, report.changed, filled.status().counts["documents"]) == (1, 3, 2, 6)
    assert filled.ingest_sequences(FIXTURE.parent / "format-1-steps.csv", "steps").unchanged == 2
    assert filled.ingest_files(folder, "notes", replace=True).replaced == 2
    assert filled.cypher("MATCH (d:Document {checked: true}) RETURN count(d) AS n") == [{"n": 5}]
    filled.cypher("MATCH (d:Document) REMOVE d.checked", write=True)
    upgraded = fingerprint(filled)
    filled.forget(source="notes")
    filled.ingest_files(folder, "notes")
    assert fingerprint(filled) == upgraded
