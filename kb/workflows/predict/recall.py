"""Access to memory as it stands, and to what was fitted on it."""

import copy
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from graph import memory_cache
from graph.memory import Memory, Nodes
from graph.search import events_of
from kb.models.embeddings import EMBEDDERS
from kb.results import Evidence, to_plain
from kb.workflows.ingest.lexicons import ensure_lexicons
from kb.workflows.predict.embedding import STATES, ClauseVectors
from kb.workflows.predict.fit import Fit, FitReplacedError
from kb.workflows.predict.phrases import load_phrase_reader
from kb.workflows.predict.text.archive import ChainArchive
from kb.workflows.reuse import reused
from kb.workspace import Workspace
from reasoning.identity import digest
from reasoning.precedence import UNEVENTFUL
from reasoning.prediction.vectors import one_thread
from reasoning.scope import Scope

VERSION = 6  # of what a fit holds

T = TypeVar("T")


class Recall:
    def __init__(self, ws: Workspace, scope: Scope, saving: bool = True) -> None:
        """Without `saving`, as in an evaluation, fits are neither read from the graph nor stored there."""
        ensure_lexicons(ws)
        self.ws = ws
        self.memory = Memory(ws.graph, scope)
        self.reader = ws.keep(load_phrase_reader)
        self.vectors = {name: ClauseVectors(ws, name, saving) for name in (*EMBEDDERS, STATES)}
        self.edges = self.memory.stamp()
        self._saving = saving
        self._stamp = digest(VERSION, self.edges)
        self._scope = digest(self.memory.sources, to_plain(scope)) if scope else ""
        self._fits: dict[str, Fit] = {}
        self._kept: dict[tuple[object, ...], Any] = {}
        self._restating: dict[str | None, frozenset[str]] = {None: UNEVENTFUL}

    def hiding(self, keys: Collection[str]) -> "Recall":
        """The same without these documents and sequences, to be fitted afresh."""
        other = copy.copy(self)
        other.memory, other._fits, other._kept, other._saving = self.memory.hiding(keys), {}, {}, False
        return other

    def keep(self, make: Callable[..., T], *given: Hashable) -> T:
        """`make(self, *given)`, called once. What it makes must not hold on to this, or both outlive their use."""
        if (key := (make, *given)) not in self._kept:
            self._kept[key] = make(self, *given)
        return self._kept[key]

    @property
    def archive(self) -> ChainArchive:
        return self.keep(Recall._archive)

    def _archive(self) -> ChainArchive:
        return ChainArchive(self.ws, self.memory, self._saving)

    def fit(self, name: str, build: Callable[["Recall"], Fit]) -> Fit:
        """The stored fit of that name for this scope; built, if memory has changed since."""
        if name not in self._fits:
            graph, key = self.ws.graph, f"{name} {self._scope}".strip()
            if self._saving and (stored := memory_cache.load_fit(graph, key, self._stamp)):
                self._fits[name] = Fit.stored(stored, partial(memory_cache.load_cells, graph, key, self._stamp))
            else:
                fit = self._fits[name] = build(self)
                if self._saving:
                    identity = {"key": key, "name": name, "stamp": self._stamp, "scope": self._scope}
                    memory_cache.save_fit(graph, fit.properties() | identity, fit.cells)
        return self._fits[name]

    def look_up(self, verbs: Iterable[str | None]) -> None:
        """Prepare `no_news` for these verbs, with one query."""
        if missing := {verb for verb in verbs if verb and verb not in self._restating}:
            for verb, entailed in self.memory.entailed(missing).items():
                self._restating[verb] = UNEVENTFUL | {verb, *entailed}

    def no_news(self, verb: str | None) -> frozenset[str]:
        """The verbs that predict nothing after `verb`: itself, those it entails, and reporting and light verbs."""
        self.look_up([verb])
        return self._restating[verb]

    def evidence(self, pairs: Iterable[Nodes]) -> dict[Nodes, Evidence]:
        cases, found = self.memory.cases(pairs), {}
        clauses = self._clauses(
            {node for nodes in cases for node in nodes}, [each for case in cases.values() for each in case.stated]
        )
        for nodes, case in cases.items():
            text = " → ".join(map(clauses.get, nodes, case[:2]))
            found[nodes] = Evidence(
                text, case.document, case.source, case.date, "for", nodes=nodes, precision=case.precision
            )
        return found

    def _clauses(self, nodes: Collection[str], stated: Sequence[Sequence[str]]) -> dict[str, str]:
        """For those of `nodes` that are events, given their sentences and verbs."""
        if not stated:
            return {}
        from kb.workflows.gather.clauses import clause_of, load_inflector  # slow to import

        sentences, verbs = (sorted(set(each)) for each in zip(*stated, strict=True))
        statements, inflector = events_of(self.ws.graph, sentences, verbs), self.ws.keep(load_inflector)
        return {each.node: clause_of(each, inflector).text for each in statements if each.node in nodes}

    @property
    def no_basis(self) -> str:
        """The note for a question that nothing remembered bears on."""
        if self.edges["steps"] or self.edges["events"]:
            return "No basis: nothing like this is in memory" + (" within that scope." if self._scope else ".")
        return "No basis: memory holds no sequence or event yet. Add some with `kb ingest sequences` or `files`."


def with_recall(ws: Workspace, scope: Scope, work: Callable[[Recall], T]) -> T:
    """Run `work`, and once more if another process refits under it."""
    with one_thread():
        try:
            return work(reused(ws, "recall", scope, lambda: Recall(ws, scope)))
        except FitReplacedError:
            return work(Recall(ws, scope))
