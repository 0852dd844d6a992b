from graph.settings import Settings
from kb.workspace import Workspace
from reasoning.reporting import Reporter


class KnowledgeBase:
    def __init__(self):
        self._ws = Workspace(Settings.from_environment(), Reporter())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._ws.close()

    def cypher(self, query, parameters=None, *, write=False):
        return self._ws.graph.run_text(query, parameters, write=write)
