"""Removing a document, a source, a story or a reader, with all that only it supported."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from graph import documents, forgetting
from graph.connection import Transaction
from kb.workspace import Workspace
from reasoning.errors import InputError, NotFoundError

BATCH = 200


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
        from graph.stories import delete_story

        return _forget_named(ws, "Story", story, Forgetting(story=story), delete_story, confirm)
    if reader:
        from graph.readers import delete_reader

        return _forget_named(ws, "Reader", reader, Forgetting(reader=reader), delete_reader, confirm)
    return _forget_documents(ws, document, source, confirm)


def _forget_named(
    ws: Workspace,
    label: Literal["Story", "Reader"],
    name: str,
    plan: Forgetting,
    delete: Callable[[Transaction, str], object],
    confirm: Confirm,
) -> Forgetting:
    losses = forgetting.owner_losses(ws.graph, label, [name])
    if losses is None:
        raise NotFoundError(f"There is no {label.lower()} called {name!r}. `kb status` lists them.")
    plan = replace(plan, user_relationships=losses.links)
    if not confirm(plan):
        return plan
    ws.graph.atomically(lambda tx: delete(tx, name))
    return replace(plan, done=True)


def _forget_documents(ws: Workspace, document: str | None, source: str | None, confirm: Confirm) -> Forgetting:
    sources = forgetting.source_names(ws.graph, source) if source else None
    if sources == []:
        raise NotFoundError(f"There is no source called {source!r}. `kb status` lists them.")
    found = forgetting.document_sources(ws.graph, sources, document)
    if document and len(found) != 1:
        if not found:
            raise NotFoundError(f"There is no document {document!r}. Name one as evidence does.")
        raise InputError(
            f"{len(found)} documents are called {document!r}. Name its source with --source, or give its key: "
            + "; ".join(f"{key} in {name}" for key, name in sorted(found.items())[:5])
        )
    whole, keys = [] if document else sources or [], list(found)
    lost = forgetting.document_losses(ws.graph, keys)
    held = forgetting.owner_losses(ws.graph, "Source", whole) or forgetting.Losses(0, 0)
    plan = Forgetting(whole, None, None, len(keys), lost.items, held.items, lost.links + held.links)
    if not confirm(plan):
        return plan
    for start in range(0, len(keys), BATCH):
        ws.reporter.progress("Forgetting documents", start, len(keys))
        ws.graph.atomically(partial(documents.delete, keys=keys[start : start + BATCH]))
    ws.reporter.progress("Forgetting documents", len(keys), len(keys))
    ws.graph.atomically(partial(_forget_memory, sources=whole))
    return replace(plan, done=True)


def _forget_memory(tx: Transaction, sources: list[str]) -> None:
    from graph.memory import forget_memory

    for name in sources:
        forget_memory(tx, name)
        forgetting.delete_empty_source(tx, name)
    if not sources:
        forget_memory(tx, None)
