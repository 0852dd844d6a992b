"""The happens-before edges that are learned from dates, and what users have done to the graph's edges since."""

import contextlib
import json
from functools import partial

from graph import dated
from graph.connection import Queries
from graph.dated import Kept, VerbPair
from kb.workflows.predict.dated.chronicle import Chronicle, open_chronicle
from kb.workspace import Workspace
from reasoning.errors import QueryError
from reasoning.prediction.dated.succession import Edits, VerbSuccession
from reasoning.scope import Scope

LEARNED = "learned edges"  # the record of those that were stored, by which a deleted one is noticed


def learn_edges(ws: Workspace, chronicle: Chronicle | None = None) -> None:
    """Store the edges of the whole archive, unless they are up to date. One that a user deleted stays away."""
    chronicle = chronicle or open_chronicle(ws, Scope())
    if dated.stamp(ws.graph, LEARNED).kept != chronicle.stamp:
        with contextlib.suppress(QueryError):  # a user who may not write goes without
            ws.graph.atomically(partial(_replace, chronicle=chronicle))


def _replace(tx: Queries, chronicle: Chronicle) -> None:
    history, deleted = chronicle.history, _deleted(tx)
    found = VerbSuccession(history, len(history), Edits(deleted)).edges() if len(history) else ()
    stored = dated.learn(tx, [[*edge[:-1], chronicle.nodes[edge.event]] for edge in found])
    dated.save(tx, LEARNED, LEARNED, Kept(chronicle.stamp, json.dumps([stored, sorted(deleted)]).encode()))


def _deleted(graph: Queries, present: int | None = None) -> frozenset[VerbPair]:
    """`present` is the number of learned edges, which spares reading them while none is missing."""
    kept = dated.load(graph, LEARNED)
    stored, deleted = ({(a, b) for a, b in pairs} for pairs in json.loads(kept.data if kept else "[[], []]"))
    return frozenset(deleted if present == len(stored) else deleted | (stored - dated.learned_edges(graph)))


def read_edits(ws: Workspace, chronicle: Chronicle) -> Edits:
    others, learned = dated.other_edges(ws.graph, chronicle.history.verbs)
    denied, added, listed = (
        frozenset((a, b) for a, b, own in others if own == kind) for kind in ("denied", "added", "listed")
    )
    return Edits(_deleted(ws.graph, learned) - added, denied, added, listed)
