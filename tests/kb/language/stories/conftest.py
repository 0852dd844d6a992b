import pytest

from graph.settings import Settings
from kb import Reporter
from kb.stories import ask_text
from kb.workspace import Workspace


@pytest.fixture(scope="session")
def offline(home):
    """A workspace that is never asked for its graph."""
    return Workspace(Settings.from_environment(), Reporter())


@pytest.fixture(scope="session")
def ask(offline):
    return lambda story, question: ask_text(offline, question, story).answers
