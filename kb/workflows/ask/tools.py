"""What is slow to load and serves every question: the question grammar, word lists and the neural models."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from kb.language.questions.grammar import Grammar
from kb.language.questions.vocabulary import Vocabulary
from kb.workflows.failures import Failure
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.errors import MissingDataError
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    from kb.models.entailment import Checker
    from kb.models.reader import Reader
    from kb.models.reranker import Reranker

T = TypeVar("T")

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
        self._loaded: dict[tuple[str, int], Any] = {}
        self._loading = threading.Lock()

    def models(self, threads: int) -> Models | None:
        from kb.models import reader, reranker

        def load(reporter: Reporter) -> Models:
            ranking = reranker.Reranker(reranker.reranker_folder(reporter), threads)
            return Models(ranking, reader.Reader(reader.reader_folder(reporter), threads))

        return self._fetched("reader", reader.CONVERTED, threads, load)

    def checker(self) -> "Checker | None":
        from kb.models.entailment import CONVERTED, Checker, checker_folder

        return self._fetched("checker", CONVERTED, 1, lambda reporter: Checker(checker_folder(reporter), 1))

    def _fetched(self, name: str, folder: str, threads: int, load: Callable[[Reporter], T]) -> T | None:
        """None when it cannot be fetched. The questions that follow a failure do not try again at once."""
        from graph.cache import cache_folder

        with self._loading:
            if (name, threads) not in self._loaded:
                failure = Failure(self._ws, name, RETRY_SECONDS)
                if failure.is_recent() and not (cache_folder() / folder).is_dir():
                    return None
                try:
                    self._loaded[name, threads] = load(self._ws.reporter)
                except MissingDataError as error:
                    self._ws.reporter.note(str(error))
                    failure.record()
            return self._loaded.get((name, threads))
