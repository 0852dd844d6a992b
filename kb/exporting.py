"""The whole graph into a file: JSON Lines, or GraphML."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from graph import dump
from graph.dump import Record
from kb.views.graphml import write_graphml
from kb.views.output_file import output_file
from kb.workspace import Workspace
from reasoning.errors import InputError

Writer = Callable[[Iterable[Record], IO[bytes]], None]


@dataclass(frozen=True)
class GraphSize:
    nodes: int
    relationships: int


def export(ws: Workspace, file: str | Path | IO[bytes], format_: str | None) -> GraphSize:
    if not isinstance(file, str | Path):
        return write_graph(ws, _writer(format_ or "jsonl"), file)
    write = _writer(format_ or Path(file).suffix.lower().lstrip("."))
    with output_file(file) as opened:
        return write_graph(ws, write, opened)


def write_graph(ws: Workspace, write: Writer, file: IO[bytes], everything: bool = True) -> GraphSize:
    counts: Counter[str] = Counter()
    dump.snapshot(ws.graph, lambda records: write(counted(ws, records, "Writing the graph", counts), file), everything)
    return GraphSize(counts["node"], counts["relationship"])


def counted(
    ws: Workspace, records: Iterable[Record], task: str, counts: Counter[str], total: int | None = None
) -> Iterator[Record]:
    """Pass records on, counting each kind and reporting progress."""
    for done, record in enumerate(records):
        if not done % dump.BATCH:
            ws.reporter.progress(task, done, total)
        counts[record["kind"]] += 1
        yield record
    ws.reporter.progress(task, counts.total(), counts.total())


def write_json_lines(records: Iterable[Record], file: IO[bytes]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    file.writelines(f"{encode(record)}\n".encode() for record in records)


def _writer(format_: str) -> Writer:
    if format_ == "graphml":
        return write_graphml
    if format_ == "jsonl":
        return lambda records, file: write_json_lines((r for r in records if r["kind"] != "schema"), file)
    raise InputError(f"kb exports graphml or jsonl, not {format_!r}. Name one with --format.")
