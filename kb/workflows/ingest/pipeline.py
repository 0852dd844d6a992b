"""Documents into the graph: look up, parse and write, a bounded batch at a time."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace as with_fields
from functools import partial

from graph import documents as archive
from graph import items
from graph.connection import Graph, Queries
from graph.document_rows import document_rows
from graph.drafts import Draft, is_long
from graph.items import Stored
from kb.language.events.version import VERSION
from kb.workflows.ingest.batches import Batch, batched, usable
from kb.workflows.ingest.extraction import Result
from kb.workflows.ingest.forerunners import Forerunners
from kb.workflows.ingest.ledger import Ledger
from kb.workflows.ingest.lexicons import ensure_lexicons
from kb.workflows.ingest.report import IngestReport
from kb.workflows.ingest.workers import extract_batches
from kb.workspace import Workspace
from reasoning.documents import Document, Skipped
from reasoning.events import Extraction

FileItems = tuple[str, Iterable[Document | Skipped]]  # a file's absolute path, or NO_FILE, and what was read from it
Create = Callable[[Queries, list[int]], None]


def ingest(
    ws: Workspace, files: Iterable[FileItems], *, total: int | None = None, replace: bool = False
) -> IngestReport:
    """Workers parse the next batches while this thread writes the last one."""

    def outdated(stored: Stored) -> bool:
        return (stored.extractor or 0) < VERSION or (replace and stored.model != ws.model)

    def show_progress() -> None:
        ws.reporter.progress("Reading documents", ledger.report.seen, total)

    ledger = Ledger(ws, "Document", replace, outdated, Forerunners(ws))
    needed = ledger.sift(_batches(ws, files, ledger), show_progress)
    with contextlib.closing(extract_batches(ws, batched(needed))) as results:
        for batch, extractions in results:
            _write(ws, ledger, batch, extractions)
            show_progress()
    total = ledger.report.seen
    show_progress()
    return ledger.finish()


def _batches(ws: Workspace, files: Iterable[FileItems], ledger: Ledger[Document]) -> Iterator[Batch]:
    def documents() -> Iterator[Document]:
        for place, found in files:
            for document in usable(found, lambda problem: ledger.skip(problem, place)):  # noqa: B023
                yield with_fields(document, place=place)

    for number, batch in enumerate(batched(documents())):
        if not number:
            ensure_lexicons(ws)
        yield batch


def _write(ws: Workspace, ledger: Ledger[Document], batch: Batch, results: list[Result]) -> None:
    parsed = []
    for document, result in zip(batch, results, strict=True):
        if isinstance(result, Skipped):
            ledger.skip(result, document.place)
        else:
            parsed.append((document, result))
            if result.note:
                ws.reporter.note(f"{document.location}: {result.note}")
    written = store(ws.graph, parsed, ws.model, partial(ledger.commit, [document for document, _ in parsed]))
    ledger.report.events += sum(len(parsed[position][1].events) for position in written)


def store(
    graph: Graph, parsed: list[tuple[Document, Extraction]], model: str | None, commit: Callable[[Create], list[int]]
) -> list[int]:
    """`commit` decides, in one transaction, which of these to create, and returns their positions."""
    made_by = {"extractor": VERSION, "model": model}
    drafts = {position: Draft(*pair) for position, pair in enumerate(parsed) if is_long(*pair)}
    for draft in drafts.values():
        draft.write(graph)

    def create(tx: Queries, positions: list[int]) -> None:
        archive.create(tx, document_rows((parsed[at] for at in positions if at not in drafts), made_by))
        for position in drafts.keys() & positions:
            drafts[position].publish(tx, made_by)

    written = commit(create)
    if unused := [draft.key for position, draft in drafts.items() if position not in written]:
        items.sweep(graph, unused)
    return written
