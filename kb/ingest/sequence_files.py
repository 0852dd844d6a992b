"""Files of sequences into memory, each whole or not at all."""

from dataclasses import fields

from kb.ingest.report import IngestReport
from kb.sequences import ingest_sequences
from kb.sources.inputs import Paths, input_files
from kb.sources.options import ReadOptions
from kb.sources.sequences import read_file
from kb.workspace import Workspace
from reasoning.documents import Skipped
from reasoning.errors import InputError


def ingest_sequence_files(
    ws: Workspace, paths: Paths, source: str | None, replace: bool, options: ReadOptions
) -> IngestReport:
    total = IngestReport()
    for file in input_files(paths, source, options):
        try:
            scripts = read_file(file, options)
        except InputError as error:
            total.skip(Skipped(file.name, str(error)), ws.reporter)
            continue
        report = ingest_sequences(ws, scripts, file.source, replace)
        for part in fields(report):
            setattr(total, part.name, getattr(total, part.name) + getattr(report, part.name))
    return total
