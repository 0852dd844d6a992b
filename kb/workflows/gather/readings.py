"""The models on many sentences at once. What they found is remembered for the next asking."""

import json
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from graph.gathering import load_readings, save_readings
from kb.models.cores import cores
from kb.workflows.ask.spans import trimmed
from kb.workflows.ask.tools import Models, Tools
from kb.workspace import Workspace
from reasoning.identity import digest

T = TypeVar("T")

WORTH_KEEPING = 400  # runs of a model; fewer are soon made again
WORTH_SHOWING = 150
SPANS = 4


class Read(NamedTuple):
    start: int
    end: int
    margin: float  # how far it is likelier than no answer, in logits
    share: float


class Readings:
    """Those of one question. Each is filed under a digest of its input, so none can go stale or holds any text."""

    def __init__(self, ws: Workspace, question: str) -> None:
        self._ws, self._key = ws, digest(question)
        stored = load_readings(ws.graph, self._key)
        self._stored: dict[str, Any] = json.loads(zlib.decompress(stored)) if stored else {}
        self._used: dict[str, Any] = {}
        self.lacked_models = False

    def read(self, asked: Sequence[tuple[str, str]]) -> list[list[Read]]:
        """For each question and text, the likeliest spans, best first."""

        def spans(models: Models, question: str, text: str) -> list[Any]:
            found: dict[tuple[int, int], list[float]] = {}
            for span in models.reader.read(question, text):
                found.setdefault(trimmed(text, span.start, span.end), [round(span.margin, 2), 0.0])[1] += span.share
            return [[*at, margin, round(share, 3)] for at, (margin, share) in found.items() if at[0] < at[1]][:SPANS]

        return [[Read(*span) for span in found or ()] for found in self._run("Reading", self._models, spans, asked)]

    def relevance(self, asked: Sequence[tuple[str, str]]) -> list[float]:
        scores = self._run("Ranking", self._models, lambda models, *pair: round(models.reranker.score(*pair), 2), asked)
        return [score or 0.0 for score in scores]

    def check(self, claims: Sequence[tuple[str, str]]) -> list[list[float] | None]:
        """For each text and claim, the log odds of entailment and of contradiction."""
        load = self._ws.keep(Tools).checker
        return self._run("Checking", load, lambda model, *pair: [round(x, 2) for x in model.check(*pair)], claims)

    def keep(self) -> None:
        if len(self._used) >= WORTH_KEEPING and self._used.keys() - self._stored.keys():
            save_readings(self._ws.graph, self._key, zlib.compress(json.dumps(self._used).encode()))

    def _models(self) -> Models | None:
        return self._ws.keep(Tools).models(1)

    def _run(
        self,
        task: str,
        load: Callable[[], T | None],
        run: Callable[[T, str, str], Any],
        asked: Sequence[tuple[str, str]],
    ) -> list[Any]:
        keys = [digest(task, *pair)[:16] for pair in asked]
        self._used |= {key: self._stored[key] for key in keys if key in self._stored}
        unread = (each for each in zip(keys, asked, strict=True) if each[0] not in self._used)
        new = dict(sorted(unread, key=lambda each: -sum(map(len, each[1]))))  # no core waits for a long last one
        models = load() if new else None
        self.lacked_models |= bool(new) and not models
        if models:
            pool = ThreadPoolExecutor(cores())
            try:
                results = pool.map(lambda pair: run(models, *pair), new.values())
                for done, (key, result) in enumerate(zip(new, results, strict=True), 1):
                    self._used[key] = result
                    if len(new) >= WORTH_SHOWING:
                        self._ws.reporter.progress(task, done, len(new))
            finally:
                pool.shutdown(cancel_futures=True)
        return [self._used.get(key) for key in keys]
