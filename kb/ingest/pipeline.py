"""Documents into the graph: look up, parse and write, a bounded batch at a time."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from graph import documents as archive
from graph.connection import Transaction
from graph.document_rows import document_rows
from graph.documents import Stored
from kb.ingest.batches import Batch, batched
from kb.ingest.extraction import Result
from kb.ingest.report import IngestReport
from kb.ingest.workers import extract_batches
from kb.language.version import VERSION
from kb.lexicons import ensure_lexicons
from kb.workspace import Workspace
from reasoning.documents import Document, Skipped
from reasoning.events import Extraction

Outcome = Literal["added", "unchanged", "changed", "replaced", "updated"]
Parsed = list[tuple[Document, Extraction]]

_WRITTEN = ("added", "replaced", "updated")


def ingest(
    ws: Workspace,
    items: Iterable[Document | Skipped],
    *,
    total: int | None = None,
    replace: bool = False,
) -> IngestReport:
    """Workers parse the next batches while this thread writes the last one."""
    run = _Run(ws, replace, total)
    needed = batched(run.needed(batched(items, run.skip)), run.skip)
    with contextlib.closing(extract_batches(ws, needed)) as results:
        for batch, extractions in results:
            run.write(batch, extractions)
    run.total = run.report.seen
    run.show_progress()
    return run.report


@dataclass
class _Run:
    ws: Workspace
    replace: bool
    total: int | None
    report: IngestReport = field(default_factory=IngestReport)
    # Kept only when replacing: of two records with one id the first wins, or each run would undo the last.
    first_hashes: dict[str, str] = field(default_factory=dict)

    def needed(self, batches: Iterable[Batch]) -> Iterator[Document]:
        """The documents that must be parsed. The rest are counted."""
        for number, batch in enumerate(batches):
            if not number:
                ensure_lexicons(self.ws)
            stored = archive.stored(self.ws.graph, [document.key for document in batch])
            edited = set(archive.earlier_versions(self.ws.graph, batch).values())
            for document in batch:
                outcome = self._outcome(document, stored.get(document.key), document.key in edited)
                if outcome == "added" and document.key in edited:
                    self.ws.reporter.note(f"{document.source} has been edited. Pass --replace to drop its old text.")
                if outcome in _WRITTEN:
                    yield document
                else:
                    self._count(document, outcome)
            self.show_progress()

    def write(self, batch: Batch, results: list[Result]) -> None:
        parsed: Parsed = []
        for document, result in zip(batch, results, strict=True):
            if isinstance(result, Skipped):
                self.skip(result)
            else:
                parsed.append((document, result))
        outcomes = self.ws.graph.atomically(lambda tx: self._write(tx, parsed))
        for (document, extraction), outcome in zip(parsed, outcomes, strict=True):
            self._count(document, outcome)
            self.report.events += len(extraction.events) if outcome in _WRITTEN else 0
        self.show_progress()

    def skip(self, problem: Skipped) -> None:
        self.report.skip(problem, self.ws.reporter)

    def show_progress(self) -> None:
        self.ws.reporter.progress("Reading documents", self.report.seen, self.total)

    def _write(self, tx: Transaction, parsed: Parsed) -> list[Outcome]:
        """Decide again, under the lock: an earlier batch or another ingest may have stored some of these since."""
        stored = archive.stored(tx, [document.key for document, _ in parsed])
        earlier = archive.earlier_versions(tx, [document for document, _ in parsed]) if self.replace else {}
        now, edited, outcomes, written = dict(stored), set(earlier.values()), [], []
        for document, extraction in parsed:
            outcomes.append(self._outcome(document, now.get(document.key), document.key in edited))
            edited.discard(document.key)  # in case the file was named twice
            if outcomes[-1] in _WRITTEN:
                written.append((document, extraction))
                now[document.key] = Stored(document.content_hash, VERSION, self.ws.model)
        if written:
            replacing = {document.key: document.key for document, _ in written if document.key in stored}
            archive.write(tx, document_rows(written, VERSION, self.ws.model), replacing | earlier)
        return outcomes

    def _outcome(self, document: Document, stored: Stored | None, edited: bool) -> Outcome:
        """`edited` means that the document is a whole file, of which another text is stored."""
        content = document.content_hash
        if self.replace and self.first_hashes.setdefault(document.key, content) != content:
            return "changed"
        if edited and self.replace:
            return "replaced"
        if stored is None:
            return "added"
        if stored.hash != content:
            return "replaced" if self.replace else "changed"
        outdated = stored.extractor < VERSION or (self.replace and stored.model != self.ws.model)
        return "updated" if outdated else "unchanged"

    def _count(self, document: Document, outcome: Outcome) -> None:
        if outcome == "changed":
            self.report.conflict(document.location)
        else:
            setattr(self.report, outcome, getattr(self.report, outcome) + 1)
