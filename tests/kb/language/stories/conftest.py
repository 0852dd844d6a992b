import pytest

from kb import KnowledgeBase
from kb.workflows.tell import consult_text


@pytest.fixture(scope="session")
def offline(home):
    """A knowledge base that is never asked for its graph."""
    return KnowledgeBase()


@pytest.fixture(scope="session")
def ask(offline):
    """The world model alone."""
    return lambda story, question: consult_text(offline._ws, question, story).answer.answers
