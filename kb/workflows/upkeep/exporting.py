"""The whole graph into a file: JSON Lines, or GraphML."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from graph import dump
from graph.dump import DumpRecord
from kb.views.graphml import write_graphml
from kb.views.output_file import FileKind, output_file
from kb.workspace import Workspace
from reasoning.errors import InputError

Writer = Callable[[Iterable[DumpRecord], IO[bytes]], None]

EXPORT = FileKind(
    "an export",
    rb'{"kind":"node","id":|<\?xml [^>]*>\n<graphml xmlns="[^"]*">\n<key id="k0" for="node" attr.name',
    private=True,
)


@dataclass(frozen=True)
class GraphSize:
    nodes: int
    relationships: int


def export(ws: Workspace, file: str | Path | IO[bytes], format_: str | None, replace: bool) -> GraphSize:
    if not isinstance(file, str | Path):
        return write_graph(ws, _writer(format_ or "jsonl"), file)
    write = _writer(format_ or Path(file).suffix.lower().lstrip("."))
    with output_file(file, EXPORT, replace) as opened:
        return write_graph(ws, write, opened)


def write_graph(ws: Workspace, write: Writer, file: IO[bytes], everything: bool = True) -> GraphSize:
    counts: Counter[str] = Counter()
    with dump.snapshot(ws.graph, everything) as records:
        write(counted(ws, records, "Writing the graph", counts), file)
    return GraphSize(counts["node"], counts["relationship"])


def counted(
    ws: Workspace, records: Iterable[DumpRecord], task: str, counts: Counter[str], total: int | None = None
) -> Iterator[DumpRecord]:
    """Pass records on, counting each kind and reporting progress."""
    for done, record in enumerate(records):
        if not done % dump.BATCH:
            ws.reporter.progress(task, done, total)
        counts[record["kind"]] += 1
        yield record
    ws.reporter.progress(task, counts.total(), counts.total())


def write_json_lines(records: Iterable[DumpRecord], file: IO[bytes]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    file.writelines(f"{encode(record)}\n".encode() for record in records)


def _writer(format_: str) -> Writer:
    if format_ == "graphml":
        return write_graphml
    if format_ == "jsonl":
        return lambda records, file: write_json_lines((r for r in records if r["kind"] != "schema"), file)
    raise InputError(f"kb exports graphml or jsonl, not {format_!r}. Name one with --format.")
