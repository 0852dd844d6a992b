"""What is slow to load and serves every question: the question grammar, word lists and the two neural models."""

import threading
from typing import TYPE_CHECKING, NamedTuple

from kb.language.questions.grammar import Grammar
from kb.language.questions.vocabulary import Vocabulary
from kb.workflows.failures import Failure
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.errors import MissingDataError

if TYPE_CHECKING:
    from kb.models.reader import Reader
    from kb.models.reranker import Reranker

RETRY_SECONDS = 600
NO_MODELS = "The reading models could not be downloaded, so only the graph was asked."


class Models(NamedTuple):
    reranker: "Reranker"
    reader: "Reader"


class Tools:
    """For `ws.keep`."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self.grammar, self.vocabulary = Grammar(ws.keep(load_wordnet)), Vocabulary(ws.keep(load_wordnet))
        self._models: dict[int, Models] = {}
        self._loading = threading.Lock()

    def models(self, threads: int) -> Models | None:
        """None when they cannot be fetched. The questions that follow a failure do not try again at once."""
        from graph.cache import cache_folder
        from kb.models import reader, reranker

        with self._loading:
            if threads not in self._models:
                failure, reporter = Failure(self._ws, "reader", RETRY_SECONDS), self._ws.reporter
                if failure.is_recent() and not (cache_folder() / reader.CONVERTED).is_dir():
                    return None
                try:
                    ranking = reranker.Reranker(reranker.reranker_folder(reporter), threads)
                    self._models[threads] = Models(ranking, reader.Reader(reader.reader_folder(reporter), threads))
                except MissingDataError as error:
                    reporter.note(str(error))
                    failure.record()
            return self._models.get(threads)
