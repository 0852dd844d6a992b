"""Brings a graph of an earlier format up to date, from what it holds. A run that is stopped goes on at the next."""

import contextlib
import sys
from collections.abc import Iterator
from functools import partial

from graph import additions, documents, entities, items, schema, stories
from graph.connection import Graph, Queries
from graph.items import Stored
from kb.language.events.version import VERSION
from kb.workflows.ingest.batches import batched
from kb.workflows.ingest.pipeline import Create, store
from kb.workflows.ingest.workers import extract_batches
from kb.workflows.upkeep.backups import keep_copy
from kb.workspace import Workspace
from reasoning.documents import Document, Skipped

TASK = "Upgrading documents"


def upgrade(ws: Workspace, backed_up: bool = False) -> None:
    """Unless the old graph is `backed_up`, a backup comes first: the earlier release can restore it."""
    graph = ws.graph
    found = schema.marker(graph) or {}
    ws.reporter.note(f"Upgrading this knowledge base to format {schema.FORMAT}. It takes about two ingests, once.")
    if not backed_up and not found.get("upgrading"):
        keep_copy(ws, f"format-{found['format']}")
    schema.mark_upgrading(graph, True)
    for name in additions.make_way(graph):
        ws.reporter.note(f"kb now uses the property `{name}`, so yours is renamed `user.{name}`.")
    _extract_again(ws)
    entities.index_names(graph)
    for name in stories.story_names(graph, sys.maxsize):
        graph.atomically(partial(stories.derive_cases, name=name))
    schema.mark_upgrading(graph, False)


def _extract_again(ws: Workspace) -> None:
    """A document that another spaCy model read stays as it is, since that model may be gone."""
    graph, done = ws.graph, 0
    old = [item for item in items.of_sources(graph, "Document", None) if _is_outdated(item)]
    default = Workspace(ws.settings, ws.reporter, workers=ws.workers)
    with contextlib.closing(extract_batches(default, batched(_read_back(graph, old)))) as results:
        for batch, extractions in results:
            parsed = [
                (each, found) for each, found in zip(batch, extractions, strict=True) if not isinstance(found, Skipped)
            ]
            store(graph, parsed, None, partial(_commit, graph, [each.key for each, _ in parsed]))
            ws.reporter.progress(TASK, done := done + len(batch), len(old))
    items.sweep(graph)


def _is_outdated(item: Stored) -> bool:
    return (item.extractor or 0) < VERSION and item.model is None


def _read_back(graph: Graph, old: list[Stored]) -> Iterator[Document]:
    for some in items.removable(old):
        yield from documents.read_back(graph, [item.node for item in some])


def _commit(graph: Graph, keys: list[str], create: Create) -> list[int]:
    def swap(tx: Queries) -> list[int]:
        """Under the lock, since another process may be upgrading too."""
        stored = items.stored(tx, keys)
        positions = [at for at, key in enumerate(keys) if key in stored and _is_outdated(stored[key])]
        if old := [stored[keys[at]] for at in positions]:
            items.set_aside(tx, old)
            create(tx, positions)
            items.retire(tx, [(item, item.key) for item in old])
        return positions

    return graph.atomically(swap)
