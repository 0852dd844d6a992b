import socket

import pytest

from graph.lexicons import loaded_lexicons, relatives
from graph.settings import Settings
from kb import InputError, MissingDataError
from kb.sources import verbocean
from kb.workflows.ingest.lexicons import ensure_lexicons, ensure_wordnet, ingest_verbocean, ingest_wordnet

SAMPLE = """# a header
zorp [happens-before] blick :: 9.5
zorp [happens-before] blick :: 11.0
zorp [similar] blick :: 8.0
blick [similar] zorp :: 8.0
zorp [unk] frell :: 0.000000
"""


@pytest.fixture
def without_verbocean(kb):
    def remove():
        kb.cypher("MATCH (:Verb)-[r {source: 'verbocean'}]->() DELETE r", write=True)
        kb.cypher("MATCH (l:Lexicon {name: 'verbocean'}) DELETE l", write=True)

    remove()
    yield
    remove()


def links(kb, source):
    query = "MATCH (:Verb)-[r]->() WHERE r.source = $source AND r.kind IS NOT NULL AND r.score IS NOT NULL"
    rows = kb._ws.graph.run_text(f"{query} RETURN type(r) AS type, count(*) AS n", {"source": source})
    return {row["type"]: row["n"] for row in rows}


def test_wordnet_is_loaded_once(kb, ws):
    ensure_wordnet(ws)
    assert ingest_wordnet(ws) == sum(links(kb, "wordnet").values())
    assert links(kb, "wordnet")["ENTAILS"] > 5_000


def test_entailment_runs_one_way_and_only_by_common_senses(ws):
    ensure_wordnet(ws)
    buy = relatives(ws.graph, "buy")
    assert "buy" in relatives(ws.graph, "acquire").entailing
    assert "purchase" in buy.entailing
    assert "acquire" in buy.entailed
    assert not {"acquire", "bribe"} & set(buy.entailing)
    assert "bribe" not in buy.entailed
    assert list(buy.opposite) == ["sell"]
    assert "snore" in relatives(ws.graph, "sleep").presupposing
    assert "kill" not in relatives(ws.graph, "die").entailing


@pytest.mark.usefixtures("without_verbocean")
def test_all_of_verbocean(kb, ws, shared):
    assert ingest_verbocean(ws, shared / "data" / "verbocean" / verbocean.FILE) == 22_306
    expected = {"SIMILAR_TO": 11_515, "STRONGER_THAN": 4_220, "OPPOSITE_OF": 1_973, "CAN_RESULT_IN": 393}
    assert links(kb, "verbocean") == expected | {"HAPPENS_BEFORE": 4_205}


@pytest.mark.usefixtures("without_verbocean")
def test_another_copy_of_verbocean_replaces_the_first_and_the_same_copy_keeps_edits(kb, ws, tmp_path):
    path = tmp_path / "verbs.txt"
    path.write_text(SAMPLE)
    assert ingest_verbocean(ws, path) == 2
    assert kb.cypher("MATCH (:Verb {name: 'zorp'})-[r:HAPPENS_BEFORE]->() RETURN r.score AS score") == [{"score": 11}]
    kb.cypher("MATCH (:Verb {name: 'zorp'})-[r:SIMILAR_TO]-() DELETE r", write=True)
    ingest_verbocean(ws, path)
    assert links(kb, "verbocean") == {"HAPPENS_BEFORE": 1}
    path.write_text("frell [stronger-than] blick :: 3\n")
    ingest_verbocean(ws, path)
    assert links(kb, "verbocean") == {"STRONGER_THAN": 1}
    assert kb.cypher("MATCH (v:Verb {name: 'zorp'}) RETURN v") == []


@pytest.mark.parametrize(("text", "message"), [(f"{SAMPLE}zorp before blick\n", r"verbs.txt:7: "), ("", "holds no")])
def test_a_wrong_file_is_named_with_its_line(ws, tmp_path, text, message):
    (tmp_path / "verbs.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        ingest_verbocean(ws, tmp_path / "verbs.txt")


@pytest.mark.usefixtures("without_verbocean")
def test_verbocean_out_of_reach_gets_one_note_and_is_loaded_once_it_is_at_hand(ws, tmp_path, monkeypatch):
    ensure_wordnet(ws)
    notes = []
    monkeypatch.setattr(ws.reporter, "note", notes.append)
    ws.settings = Settings(tmp_path / "home")
    monkeypatch.setenv("KB_DATA", str(tmp_path))
    monkeypatch.setenv("KB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(verbocean, "URL", f"http://127.0.0.1:{closed.getsockname()[1]}/")
        ensure_lexicons(ws)
        ensure_lexicons(ws)
        with pytest.raises(MissingDataError, match="kb ingest verbocean PATH"):
            ingest_verbocean(ws)
    assert len(notes) == 1
    assert loaded_lexicons(ws.graph) == {"wordnet"}
    (tmp_path / verbocean.FILE).write_text(SAMPLE)
    ensure_lexicons(ws)
    assert loaded_lexicons(ws.graph) == {"wordnet", "verbocean"}
