"""The history of dated events within a scope, and the fits on it. Both are kept in the graph between calls."""

import datetime
import io
import json
import secrets
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from graph import dated, histories
from graph.forgetting import source_names
from graph.histories import Kept
from kb.results import Evidence, to_plain
from kb.workflows.reuse import noted
from kb.workspace import Workspace
from reasoning.errors import NotFoundError
from reasoning.identity import digest
from reasoning.prediction.dated.forecaster import Case, Forecaster
from reasoning.prediction.dated.history import History
from reasoning.prediction.dated.ranking import Weights, fit_weights
from reasoning.prediction.dated.succession import Edits
from reasoning.scope import Scope

VERSION = 4  # of what is kept
HISTORY, FIT = "dated history", "dated fit"
KEPT_FITS = 24
TASK = "Fitting forecasts"


class Chronicle:
    def __init__(self, ws: Workspace, stamp: str, history: History, nodes: list[str], from_text: bool) -> None:
        """`nodes` has the element id of each event's first report."""
        self.stamp, self.history, self.nodes, self.from_text = stamp, history, nodes, from_text
        self._ws = ws
        self._forecaster: Forecaster | None = None
        self._evidence: dict[str, Evidence] = {}

    def packed(self) -> bytes:
        words = json.dumps([self.history.names, self.history.verbs, self.nodes, self.from_text]).encode()
        packed = io.BytesIO()
        np.savez_compressed(packed, table=self.history.table, words=np.frombuffer(words, np.uint8))
        return packed.getvalue()

    @classmethod
    def unpacked(cls, ws: Workspace, kept: Kept) -> "Chronicle":
        arrays = np.load(io.BytesIO(kept.data))
        names, verbs, nodes, from_text = json.loads(arrays["words"].tobytes())
        return cls(ws, kept.stamp, History(names, verbs, arrays["table"]), nodes, from_text)

    def forecaster(self, edits: Edits) -> Forecaster:
        if self._forecaster is None or self._forecaster.edits != edits:
            self._forecaster = Forecaster(self.history, edits, self._weights)
        return self._forecaster

    def _weights(self, count: int) -> Weights:
        """A fit is kept under the events that it rests on, so later ones leave it standing."""
        graph, reporter, key = self._ws.graph, self._ws.reporter, f"{FIT} {VERSION} {self.history.digest(count)}"
        if kept := histories.load(graph, key):
            return Weights(*kept.content())
        weights = fit_weights(self.history, count, lambda done, total: reporter.progress(TASK, done, total))
        histories.save(graph, key, Kept.of("", weights), FIT, KEPT_FITS)
        return weights

    def evidence(self, cases: Iterable[Case]) -> dict[Case, Evidence]:
        """A case of two events is written "earlier → later", and cites the later one."""
        known, wanted = self._evidence, {case: [self.nodes[event] for event in case] for case in cases}
        missing = sorted({node for nodes in wanted.values() for node in nodes} - known.keys())
        known |= {each.event: _evidence(each) for each in dated.statings(self._ws.graph, missing)}
        return {
            case: _succession(*map(known.__getitem__, nodes)) if nodes[1:] else known[nodes[0]]
            for case, nodes in wanted.items()
            if all(node in known for node in nodes)
        }


def _evidence(stated: dated.Stating) -> Evidence:
    date = datetime.date.fromisoformat(stated.date[:10]) if stated.date else None
    fields, nodes = {pair[0]: pair[1] for pair in sorted(stated.fields)}, (stated.event, stated.sentence)
    return Evidence(stated.text, stated.document, stated.source, date, "for", fields, nodes, (), stated.precision)


def _succession(earlier: Evidence, later: Evidence) -> Evidence:
    return replace(later, text=f"{earlier.text} → {later.text}", label="like", nodes=(earlier.nodes[0], later.nodes[0]))


def _opened(_: Workspace) -> dict[str, Chronicle]:
    """For `ws.keep`: the latest chronicle, by its key. Its stamp is checked at each call."""
    return {}


def open_chronicle(ws: Workspace, scope: Scope) -> Chronicle:
    graph, opened = ws.graph, ws.keep(_opened)
    sources = source_names(graph, scope.source) if scope.source else None
    if sources == []:
        raise NotFoundError(f"There is no source called {scope.source!r}. `kb status` lists them.")
    suffix = f" {digest(sources, to_plain(scope))}" if scope else ""
    checksum = noted(ws, "dated-checksum", lambda: dated.checksum(graph))
    now = dated.stamp(graph, key := HISTORY + suffix)
    state, chronicle = digest(VERSION, checksum, now.joins), opened.get(key)
    if not (now.kept or "").startswith(state):
        chronicle = None
    elif (chronicle is None or chronicle.stamp != now.kept) and (kept := histories.load(graph, key)):
        chronicle = Chronicle.unpacked(ws, kept)
    if chronicle is None:
        from kb.workflows.predict.dated.reading import read_occurrences

        reports, from_text = read_occurrences(ws, scope, suffix, checksum)
        history, stamp = History.of([each.happening for each in reports]), f"{state} {secrets.token_hex(8)}"
        chronicle = Chronicle(ws, stamp, history, [each.node for each in reports], from_text)
        histories.save(graph, key, Kept(stamp, chronicle.packed()), HISTORY)
    opened.clear()
    opened[key] = chronicle
    return chronicle
