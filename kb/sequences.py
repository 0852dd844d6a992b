"""Storing steps in a known order, each sequence once and whole."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from graph import sequences
from graph.connection import Queries
from kb.ingest.report import IngestReport
from kb.workspace import Workspace
from reasoning.documents import Skipped, digest
from reasoning.scripts import Script

BATCH = 1_000
TASK = "Remembering sequences"


def ingest_sequences(ws: Workspace, scripts: Iterable[Script], source: str, replace: bool = False) -> IngestReport:
    report = IngestReport()
    keyed = list(_keyed(ws, scripts, source, report).items())
    for start in range(0, len(keyed), BATCH):
        ws.reporter.progress(TASK, start, len(keyed))
        batch = dict(keyed[start : start + BATCH])
        before = ws.graph.atomically(partial(_store, source=source, scripts=batch, replace=replace))
        for key, script in batch.items():
            if before.get(key) == sequences.content_hash(script):
                report.unchanged += 1
            elif key in before and not replace:
                report.conflict(f"{source}: {script.id}")
            else:
                report.added += key not in before
                report.replaced += key in before
                report.events += len(script.steps)
    ws.reporter.progress(TASK, len(keyed), len(keyed))
    return report


def _keyed(ws: Workspace, scripts: Iterable[Script], source: str, report: IngestReport) -> dict[str, Script]:
    """A key is the source and the id. With no id it is the content, and equal rows count as separate cases."""
    keyed: dict[str, Script] = {}
    copies: Counter[str] = Counter()
    for script in scripts:
        content = sequences.content_hash(script)
        copies[content] += script.id is None
        key = digest(source, script.id) if script.id is not None else digest(source, content, copies[content])
        if not script.steps:
            report.skip(Skipped(source, f"the sequence {script.id or script.name or ''!r} has no steps."), ws.reporter)
        elif key not in keyed:
            keyed[key] = script
        elif keyed[key] == script:
            report.unchanged += 1
        else:
            report.conflict(f"{source}: {script.id}")
    return keyed


def _store(tx: Queries, source: str, scripts: Mapping[str, Script], replace: bool) -> dict[str, str]:
    """Write what is new, and return the hashes that were there before."""
    before = sequences.stored(tx, list(scripts))
    new = {
        key: script
        for key, script in scripts.items()
        if key not in before or (replace and before[key] != sequences.content_hash(script))
    }
    if new:
        sequences.write(tx, source, new)
    return before
