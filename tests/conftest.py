"""One real Neo4j for the whole run: the one that KB_TEST_NEO4J_URI names, else a local one."""

import contextlib
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from graph.server import LocalServer
from kb import KnowledgeBase, Reporter

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"
CONNECTION = ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE")


def stay_offline(folder):
    """VerbOcean has no licence, so tests use it where KB_DATA has it, and never download it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "verbocean-unreachable").touch()


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Points this process and its children at the test server, and never at the user's own.

    With KB_TEST_HOME, the local server lives there and stays up between runs.
    """
    kept = os.environ.get("KB_TEST_HOME")
    folder = Path(kept).resolve() if kept else tmp_path_factory.mktemp("home")
    stay_offline(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KB_HOME", str(folder))
        for name in CONNECTION:
            patch.delenv(name, raising=False)
            if value := os.environ.get(f"KB_TEST_{name}"):
                patch.setenv(name, value)
        yield folder
    if not kept:
        LocalServer(folder, Reporter()).stop()


@pytest.fixture
def empty_kb():
    """A knowledge base that holds nothing."""
    with KnowledgeBase() as opened:
        opened.cypher("MATCH (n) WHERE NOT n:KnowledgeBase DETACH DELETE n", write=True)
        yield opened


@contextlib.contextmanager
def cleared():
    with KnowledgeBase() as opened:
        opened.cypher("MATCH (n) WHERE NOT (n:KnowledgeBase OR n:Verb OR n:Lexicon) DETACH DELETE n", write=True)
        opened.cypher(
            "MATCH (:Verb)-[r]->() WHERE coalesce(r.source, 'user') = 'user' OR r.learned DELETE r", write=True
        )
        opened.cypher("MATCH (v:Verb) WHERE NOT (v)--() DELETE v", write=True)
        yield opened


@pytest.fixture
def kb():
    """A knowledge base that holds nothing but the lexicons of earlier tests, which are slow to load."""
    with cleared() as opened:
        yield opened


@pytest.fixture(scope="module")
def module_kb():
    """The same, for all the tests of a module. They only read it, and use no other knowledge base."""
    with cleared() as opened:
        yield opened


@pytest.fixture
def ws(kb):
    return kb._ws


@pytest.fixture
def run(kb):
    """Calls the command line in this process."""
    import cli

    return lambda *arguments, input=None: CliRunner().invoke(
        cli.app, [str(argument) for argument in arguments], input=input, catch_exceptions=False
    )


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the public data sets in ../shared")
    return SHARED


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("KB_TEST_NO_SKIP") and terminalreporter.stats.get("skipped"):
        pytest.exit("KB_TEST_NO_SKIP is set, and tests were skipped", returncode=1)
