"""A picture: nodes, edges and their evidence. The scripts in `static` lay it out and draw it."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kb.results import Evidence
from kb.views.output_file import FileKind, output_file
from kb.views.pictures.page import offline_page
from reasoning.errors import InputError
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    import networkx as nx

    from kb.workflows.browse.rows import OccurrenceRow

PICTURE = FileKind("a picture", "<!doctype html>.*Content-Security-Policy.* · kb</title>".encode())
IMAGES = {".png", ".apng", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".heic", ".bmp", ".tif", ".tiff", ".ico", ".svg"}
PRINTS = {".pdf", ".eps"}

Layout = Literal["columns", "across", "down"]  # by each node's `column`, or else along the edges


@dataclass
class Node:
    name: str
    kind: str
    evidence: list[Evidence] = field(default_factory=list)
    column: int = 0  # negative to the left of the middle
    status: str | None = None  # of an occurrence
    detail: str | None = None  # a date or a count


@dataclass
class Edge:
    source: str
    target: str
    name: str = ""
    weight: float = 0.0  # from 0 to 1
    evidence: list[Evidence] = field(default_factory=list)
    directed: bool = True
    span: tuple[int, int | None] | None = None  # the story's sentences from which and until which it holds
    rarity: int = 0  # it is drawn once the reader asks for so many of the rarer edges


@dataclass(repr=False)
class Picture:
    title: str
    summary: str = ""  # what is shown, and how much was left out
    layout: Layout = "columns"
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    timeline: "list[OccurrenceRow]" = field(default_factory=list)
    sentences: list[tuple[int, str]] = field(default_factory=list)  # a story's, for the slider
    reporter: Reporter = field(default_factory=Reporter, metadata={"json": False})

    def add(self, name: str, kind: str, evidence: Sequence[Evidence] = (), key: object = None, column: int = 0) -> str:
        """Add a node, or more evidence to it, and return its id. `key` tells nodes of one name apart."""
        id_ = f"{kind}:{name if key is None else key}"
        node = self.nodes.setdefault(id_, Node(name, kind, column=column))
        node.evidence += (item for item in evidence if item not in node.evidence)
        return id_

    def html(self) -> str:
        """The whole page, which works offline."""
        return offline_page(self.title, self, self.reporter)

    def save(self, path: str | Path, *, replace: bool = False) -> Path:
        """A file that is not one of kb's pictures is overwritten only with `replace`."""
        if Path(path).suffix.lower() in IMAGES | PRINTS:
            name = Path(path).with_suffix(".html")
            raise InputError(f'{path}: a picture is a web page. Write {name}, and press its "Save as PNG" button.')
        page = self.html()
        with output_file(path, PICTURE, replace) as file:
            file.write(page.encode(errors="replace"))
        return Path(path).expanduser().resolve()

    def to_networkx(self) -> "nx.MultiDiGraph":
        """All carry their `name` and `evidence`; nodes their `kind` and `status`, and edges their `weight`."""
        import networkx as nx

        graph = nx.MultiDiGraph(name=self.title)
        for id_, node in self.nodes.items():
            graph.add_node(id_, name=node.name, kind=node.kind, status=node.status, evidence=node.evidence)
        for edge in self.edges:
            graph.add_edge(edge.source, edge.target, name=edge.name, weight=edge.weight, evidence=edge.evidence)
        return graph

    def __repr__(self) -> str:
        return f"<Picture {self.title!r}: {len(self.nodes)} nodes, {len(self.edges)} edges>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts allow-downloads" style="width:100%;height:760px;border:1px solid #ccc" '
            f'srcdoc="{html.escape(self.html())}"></iframe>'
        )


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
