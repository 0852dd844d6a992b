import os
import socket
import stat
import subprocess
import sys
from dataclasses import replace

import psutil
import py2neo
import pytest

from graph import cache
from graph.server import LocalServer
from kb import Address, KnowledgeBase, MissingDataError, QueryError, Reporter, ServerError
from tests.conftest import stay_offline


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    """Another knowledge base, which two commands start at once, over a stale record of a server."""
    home = tmp_path_factory.mktemp("second home")
    stay_offline(home)
    (home / "neo4j").mkdir(mode=0o700)
    (home / "neo4j" / "server.json").write_text(f'{{"pid": {os.getpid()}, "bolt_port": 0, "http_port": 0}}')
    env = {name: value for name, value in os.environ.items() if name != "NEO4J_URI"} | {"KB_HOME": str(home)}
    command = [sys.executable, "-m", "cli", "server", "start"]
    starts = [
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in "ab"
    ]
    server = LocalServer(home, Reporter())
    server.said = [start.communicate() for start in starts]
    yield server
    assert server.stop() and not server.process() and not server.stop()


@pytest.fixture
def foreign(second):
    """The address of a database that kb has not marked, and a way to write to it."""
    with KnowledgeBase(second.folder.parent) as owner:
        owner.cypher("MATCH (n) DETACH DELETE n", write=True)
        yield second.address(), lambda query: owner.cypher(query, write=True)


def test_two_commands_share_one_server(second):
    (out, err), (other_out, other_err) = second.said
    assert out == other_out == f"Neo4j is running at {second.address().uri}.\n"
    assert (err + other_err).count("Starting a local Neo4j") == 1


def test_it_listens_on_loopback_only_and_keeps_its_password_private(second):
    listening = [c.laddr.ip for c in second.process().net_connections() if c.status == psutil.CONN_LISTEN]
    assert len(listening) == 2 and all(ip.endswith("127.0.0.1") for ip in listening)
    assert stat.S_IMODE(second.password_file.stat().st_mode) == 0o600
    assert second.address().password not in " ".join(second.process().cmdline())


def test_load_csv_reads_no_file(second, tmp_path):
    (tmp_path / "secret.csv").write_text("secret")
    with KnowledgeBase(second.folder.parent) as kb, pytest.raises(QueryError):
        kb.cypher(f"LOAD CSV FROM '{(tmp_path / 'secret.csv').as_uri()}' AS row RETURN row")


def test_an_outside_database_is_written_only_when_empty_or_adopted(foreign):
    address, write = foreign
    write("CREATE (:Customer), (:Event)")
    with KnowledgeBase(server=address) as kb:
        for attempt in (lambda: kb.ingest(["Acme sold a mill."]), lambda: kb.cypher("CREATE ()", write=True)):
            with pytest.raises(ServerError, match="kb server adopt"):
                attempt()
        with pytest.raises(ServerError, match=r"\(Event\)"):
            kb.adopt()
        assert "other data" in kb.status().missing[0]
        assert kb.cypher("RETURN COUNT { () } AS n") == [{"n": 2}]
        write("MATCH (n:Event) DELETE n")
        assert kb.adopt() and not kb.adopt()
        kb.tell("Ingrid went home.")
        assert kb.cypher("RETURN COUNT { (:Customer) } AS n") == [{"n": 1}]


def test_an_empty_outside_database_is_marked_by_the_first_write(foreign):
    with KnowledgeBase(server=foreign[0]) as kb:
        assert kb.status().format is None
        kb.cypher("CREATE (:Note)", write=True)
        assert kb.status().format == 2


def test_a_wrong_password_or_address_gives_one_line(second):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address, cause in [
            (replace(second.address(), password="wrong"), "NEO4J_PASSWORD"),
            (Address(f"bolt://127.0.0.1:{unused.getsockname()[1]}"), "Cannot reach"),
            (Address("nonsense"), "not an address"),
        ]:
            with KnowledgeBase(server=address) as kb, pytest.raises(ServerError, match=cause) as raised:
                kb.status()
            assert "\n" not in str(raised.value)


def test_status_starts_and_creates_nothing(tmp_path):
    assert not KnowledgeBase(tmp_path / "new").status().running
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "query", ["CREATE ()", "profile MATCH (n) DELETE n", "CALL () { CREATE () }", "CREATE INDEX FOR (n:A) ON (n.b)"]
)
def test_a_query_writes_only_when_allowed(kb, query):
    with pytest.raises(QueryError, match="--write"):
        kb.cypher(query)


def test_a_query_keeps_to_its_limits(kb):
    assert len(kb.cypher("UNWIND range(1, 100000) AS n RETURN n", limit=3)) == 3
    with pytest.raises(QueryError, match="time"):
        kb.cypher("UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)", seconds=0.2)


def test_py2neo_reads_the_graph(kb):
    kb.ingest(["Acme bought a mill."])
    address = kb._ws.graph.address
    graph = py2neo.Graph(address.uri, auth=(address.username, address.password))
    event = graph.nodes.match("Event").first()
    assert graph.match((event,), "OBJECT").first().end_node["name"] == "mill"


def test_a_failed_download_leaves_nothing(tmp_path, monkeypatch):
    def fail(folder):
        (folder / "half").touch()
        raise ConnectionError("reset\nby peer")

    monkeypatch.setenv("KB_CACHE", str(tmp_path))
    with pytest.raises(MissingDataError, match="Cannot fetch a thing: reset by peer"):
        cache.cached("thing", "a thing", fail)
    assert not list(tmp_path.rglob("half"))
    assert (cache.cached("thing", "a thing", lambda folder: (folder / "whole").touch()) / "whole").exists()
