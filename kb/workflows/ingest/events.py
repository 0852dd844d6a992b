"""Tables of dated events into the archive, with no parser. A file with a fault on any row gives none."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from graph import documents
from graph.connection import Queries
from graph.document_rows import document_rows
from kb.language.events.version import VERSION
from kb.sources.event_tables import read_events
from kb.sources.inputs import InputFile
from kb.sources.options import ReadOptions
from kb.workflows.ingest.ledger import Ledger
from kb.workflows.ingest.report import IngestReport
from kb.workflows.predict.dated.edges import learn_edges
from kb.workspace import Workspace
from reasoning.batching import in_batches
from reasoning.documents import TABLE, EventRecord, Skipped
from reasoning.errors import InputError, MissingDataError
from reasoning.events import Event, Extraction, Mention, Sentence
from reasoning.identity import NO_FILE
from reasoning.names import table_key

TASK = "Reading events"
BATCH_ROWS = 2_500

_key = lru_cache(50_000)(table_key)


def ingest_events(ws: Workspace, files: Iterable[InputFile], replace: bool, options: ReadOptions) -> IngestReport:
    ledger = Ledger[EventRecord](ws, "Document", replace)
    report, rows = ledger.report, (row for file in files for row in _rows(file, options, ledger))
    for batch in _batched(ledger.sift(_batched(rows), lambda: ws.reporter.progress(TASK, report.seen, None))):
        report.events += len(ledger.commit(batch, partial(_create, batch)))
    ws.reporter.progress(TASK, report.seen, report.seen)
    ledger.finish()
    if report.seen > report.skipped:
        learn_edges(ws)
    return report


def _rows(file: InputFile, options: ReadOptions, ledger: Ledger[EventRecord]) -> Iterable[EventRecord]:
    skip = partial(ledger.skip, place=file.place or NO_FILE)
    try:
        return read_events(file, options, skip)
    except (InputError, MissingDataError) as error:
        skip(Skipped(file.name, f"{str(error).replace(str(file.path), file.name)} Nothing of this file was stored."))
        return ()


def _batched(rows: Iterable[EventRecord]) -> Iterator[list[EventRecord]]:
    return in_batches(rows, lambda row: 1 + sum(map(len, row.fields.values())) / 1_000, BATCH_ROWS)


def _create(batch: list[EventRecord], tx: Queries, positions: list[int]) -> None:
    stated = ((batch[at], _extraction(batch[at])) for at in positions)
    documents.create(tx, document_rows(stated, {"extractor": VERSION, "model": TABLE}))


def _extraction(row: EventRecord) -> Extraction:
    (subject, verb, object_), text = row.parts, row.blocks[0].text
    parties = _mention(subject, 0), _mention(object_, len(text) - len(object_))
    event = Event(0, len(subject) + 1, verb, *parties, date=row.date, precision=row.precision)
    return Extraction([Sentence(text, 0)], [event], [], [])


def _mention(name: str, start: int) -> Mention:
    return Mention(name, name, start, start + len(name), name, _key(name), named=True)
