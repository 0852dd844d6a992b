"""Files of sequences into memory. A file with a fault on any line gives none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from graph import sequences
from graph.connection import Queries
from graph.items import BATCH_PARTS
from kb.sources.inputs import InputFile
from kb.sources.options import ReadOptions
from kb.sources.sequences import read_file
from kb.workflows.ingest.ledger import Ledger
from kb.workflows.ingest.report import IngestReport
from kb.workspace import Workspace
from reasoning.batching import in_batches
from reasoning.documents import Skipped
from reasoning.errors import InputError, MissingDataError
from reasoning.identity import NO_FILE, Identity
from reasoning.scripts import Case

TASK = "Remembering sequences"


def ingest_sequences(ws: Workspace, files: Iterable[InputFile], replace: bool, options: ReadOptions) -> IngestReport:
    ledger = Ledger[Case](ws, "Sequence", replace)
    cases = (case for file in files for case in _cases(file, options, ledger))
    for batch in _batched(ledger.sift(_batched(cases), lambda: ws.reporter.progress(TASK, ledger.report.seen, None))):
        written = ledger.commit(batch, partial(_create, batch))
        ledger.report.events += sum(len(batch[position].script.steps) for position in written)
    ws.reporter.progress(TASK, ledger.report.seen, ledger.report.seen)
    return ledger.finish()


def _cases(file: InputFile, options: ReadOptions, ledger: Ledger[Case]) -> Iterator[Case]:
    """A key is the source and the id. With no id it is the content, and equal rows count as separate cases."""
    place, copies = file.place or NO_FILE, Counter[str]()
    try:
        for script in read_file(file, options, lambda sheet: ledger.skip(sheet, place)):
            content, location = script.content_hash, f"{file.name}: {script.id}"
            if script.phases and not script.steps:
                continue  # nothing in it is complete yet
            if not script.steps:
                ledger.skip(Skipped(file.name, f"the sequence {script.id or script.name or ''!r} has no steps."), place)
            elif script.id is not None:
                identity = Identity(file.source, script.id, content, (script.id,), place, location)
                yield Case(identity._replace(former_hash=script.first_hash), script)
            else:
                copies[content] += 1
                mark = content, copies[content]
                yield Case(Identity(file.source, None, content, mark, place, location, generic=True), script)
    except (InputError, MissingDataError) as error:
        ledger.skip(Skipped(file.name, str(error)), place)


def _batched(cases: Iterable[Case]) -> Iterator[list[Case]]:
    return in_batches(cases, lambda case: len(case.script.steps), 5 * BATCH_PARTS)


def _create(batch: list[Case], tx: Queries, positions: list[int]) -> None:
    sequences.create(tx, (batch[position] for position in positions))
