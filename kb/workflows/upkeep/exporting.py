"""The whole graph into a file: JSON Lines, or GraphML."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from graph import dump
from graph.pages import NodePage, Page, RelationshipPage
from kb.views.graphml import write_graphml
from kb.views.json_lines import write_json_lines
from kb.views.output_file import FileKind, output_file
from kb.workspace import Workspace
from reasoning.errors import InputError

Writer = Callable[[Iterable[Page], IO[bytes]], None]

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


def write_graph(ws: Workspace, write: Writer, file: IO[bytes], export: bool = True) -> GraphSize:
    tally = PageCounter(ws, "Writing the graph")
    with dump.snapshot(ws.graph, export) as pages:
        write(map(tally.count, pages), file)
    return tally.finish()


class PageCounter:
    """Counts the nodes and relationships that pass, and reports progress."""

    def __init__(self, ws: Workspace, task: str, total: int | None = None) -> None:
        self._reporter, self._task, self._total = ws.reporter, task, total
        self._nodes = self._relationships = 0

    def count(self, page: Page) -> Page:
        self._reporter.progress(self._task, self._nodes + self._relationships, self._total)
        if isinstance(page, NodePage):
            self._nodes += len(page.properties)
        elif isinstance(page, RelationshipPage):
            self._relationships += len(page.properties)
        return page

    def finish(self) -> GraphSize:
        done = self._nodes + self._relationships
        self._reporter.progress(self._task, done, done)
        return GraphSize(self._nodes, self._relationships)


def _writer(format_: str) -> Writer:
    if format_ == "graphml":
        return write_graphml
    if format_ == "jsonl":
        return write_json_lines
    raise InputError(f"kb exports graphml or jsonl, not {format_!r}. Name one with --format.")
