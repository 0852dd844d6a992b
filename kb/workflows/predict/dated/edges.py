"""The happens-before edges that are learned from dates, and what users have done to the graph's edges since."""

import contextlib
from functools import partial

from graph import dated, histories
from graph.connection import Queries
from graph.histories import Kept
from kb.workflows.predict.dated.chronicle import Chronicle, open_chronicle
from kb.workspace import Workspace
from reasoning.errors import QueryError
from reasoning.prediction.dated.succession import Edits, VerbSuccession
from reasoning.scope import Scope

LEARNED = "learned edges"  # holds the stamp of the history that they were learned from


def learn_edges(ws: Workspace, chronicle: Chronicle | None = None) -> None:
    """Store the edges of the whole archive, unless they are up to date. One that a user deleted stays away."""
    chronicle = chronicle or open_chronicle(ws, Scope())
    if histories.load(ws.graph, LEARNED) != Kept(chronicle.stamp, b""):
        with contextlib.suppress(QueryError):  # a user who may not write goes without
            ws.graph.atomically(partial(_replace, chronicle=chronicle))


def _replace(tx: Queries, chronicle: Chronicle) -> None:
    history = chronicle.history
    found = VerbSuccession(history, len(history), Edits(dated.deleted_edges(tx))).edges() if len(history) else ()
    dated.learn(tx, [[*edge[:-1], chronicle.nodes[edge.event]] for edge in found])
    histories.save(tx, LEARNED, Kept(chronicle.stamp, b""))


def read_edits(ws: Workspace, chronicle: Chronicle) -> Edits:
    others = dated.other_edges(ws.graph, chronicle.history.verbs)
    denied, added, listed = (
        frozenset((a, b) for a, b, own in others if own == kind) for kind in ("denied", "added", "listed")
    )
    return Edits(dated.deleted_edges(ws.graph) - added, denied, added, listed)
