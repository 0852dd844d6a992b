"""Removing a document, a source, a story or a reader, with all that only it supported."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from graph import dated, forgetting, items, memory_cache
from graph.connection import Graph
from kb.workspace import Workspace
from reasoning.errors import InputError, NotFoundError

TASK = "Forgetting"


@dataclass(frozen=True)
class Forgetting:
    """What goes. `done` is false until it has gone."""

    sources: list[str] = field(default_factory=list)
    story: str | None = None
    reader: str | None = None
    documents: int = 0
    events: int = 0
    sequences: int = 0
    user_relationships: int = 0  # relationships that users attached to it; their own nodes stay
    done: bool = False


Confirm = Callable[[Forgetting], bool]


def forget(
    ws: Workspace, document: str | None, source: str | None, story: str | None, reader: str | None, confirm: Confirm
) -> Forgetting:
    if sum(map(bool, (document or source, story, reader))) != 1:
        raise InputError("Name one thing to forget: a document (with its source if need be), source, story or reader.")
    if story:
        return _forget_named(ws, "Story", story, Forgetting(story=story), _delete_story, confirm)
    if reader:
        return _forget_named(ws, "Reader", reader, Forgetting(reader=reader), _delete_reader, confirm)
    return _forget_documents(ws, document, source, confirm)


def _delete_story(graph: Graph, name: str) -> None:
    from graph.stories import delete_story, shorten_story

    shorten_story(graph, name)
    graph.atomically(partial(delete_story, name=name))


def _delete_reader(graph: Graph, name: str) -> None:
    from graph.readers import delete_reader

    graph.atomically(partial(delete_reader, name=name))


def _forget_named(
    ws: Workspace,
    label: Literal["Story", "Reader"],
    name: str,
    plan: Forgetting,
    delete: Callable[[Graph, str], None],
    confirm: Confirm,
) -> Forgetting:
    links = forgetting.owner_links(ws.graph, label, name)
    if links is None:
        raise NotFoundError(f"There is no {label.lower()} called {name!r}. `kb status` lists them.")
    plan = replace(plan, user_relationships=links)
    if not confirm(plan):
        return plan
    delete(ws.graph, name)
    return replace(plan, done=True)


def _forget_documents(ws: Workspace, document: str | None, source: str | None, confirm: Confirm) -> Forgetting:
    sources = forgetting.source_names(ws.graph, source) if source else None
    if sources == []:
        raise NotFoundError(f"There is no source called {source!r}. `kb status` lists them.")
    documents = list(items.of_sources(ws.graph, "Document", sources, document))
    if document and len(documents) != 1:
        if not documents:
            items.sweep(ws.graph)  # in case this repeats a command that was stopped
            raise NotFoundError(f"There is no document {document!r}. Name one as evidence does.")
        raise InputError(
            f"{len(documents)} documents are called {document!r}. Name its source with --source, or give its key: "
            + "; ".join(sorted(f"{item.key} in {item.source}" for item in documents)[:5])
        )
    whole = [] if document else sources or []
    sequences = list(items.of_sources(ws.graph, "Sequence", whole))
    lost = forgetting.item_losses(ws.graph, documents + sequences, whole)
    plan = Forgetting(whole, None, None, len(documents), lost.events, len(sequences), lost.links)
    if not confirm(plan):
        return plan
    _remove(ws, documents + sequences)
    items.sweep(ws.graph, sources=whole)
    forgetting.delete_empty_sources(ws.graph, whole)
    return replace(plan, done=True)


def _remove(ws: Workspace, going: list[items.Stored]) -> None:
    """Each item goes whole, so a run that is stopped can be repeated."""
    memory_cache.clear(ws.graph)  # first, since once the last item has gone there is no command to repeat
    learned, done = dated.unlearn(ws.graph), 0
    for batch in items.removable(going):
        ws.reporter.progress(TASK, done, len(going))
        ws.graph.atomically(partial(items.forget, keys=[item.key for item in batch]))
        done += len(batch)
    ws.reporter.progress(TASK, done, len(going))
    memory_cache.clear(ws.graph)  # in case a prediction ran meanwhile
    if dated.unlearn(ws.graph) or learned:
        from kb.workflows.predict.dated.edges import learn_edges

        learn_edges(ws)  # from what is left
