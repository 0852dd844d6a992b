"""What prediction derives from memory, kept in nodes labelled `Cache`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from graph.connection import Queries

StoredCell = tuple[str, bytes]  # its entries as JSON, and their vectors


def load_fit(graph: Queries, key: str, stamp: str) -> dict[str, Any] | None:
    return next((row["fit"] for row in graph.read("memory/load_fit", key=key, stamp=stamp)), None)


def load_cells(graph: Queries, key: str, stamp: str, numbers: Sequence[int]) -> dict[int, StoredCell]:
    rows = graph.read("memory/load_cells", key=key, stamp=stamp, numbers=numbers)
    return {row["number"]: (row["entries"], row["vectors"]) for row in rows}


def save_fit(graph: Queries, properties: Mapping[str, Any], cells: Sequence[StoredCell]) -> None:
    graph.write("memory/save_fit", fit=properties, cells=cells)


def load_vectors(graph: Queries, embedder: str) -> Iterator[tuple[list[str], bytes]]:
    return ((row["phrases"], row["vectors"]) for row in graph.stream("memory/load_vectors", embedder=embedder))


def save_vectors(graph: Queries, embedder: str, phrases: Sequence[str], vectors: bytes) -> None:
    graph.write("memory/save_vectors", embedder=embedder, phrases=phrases, vectors=vectors)
