"""Writing documents, and finding those that an earlier release read differently."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from graph.connection import Queries, native
from graph.document_rows import Rows
from reasoning.documents import Block, Document
from reasoning.identity import VARIANT


class ForerunnerSearch(NamedTuple):
    key: str  # of the document that is being read
    source: str
    words: str | None  # for the full-text index; None finds all of the source


class Lookalike(NamedTuple):
    heir: str  # the key of the search that found it
    key: str
    date: datetime.date | None
    texts: list[str]


def create(tx: Queries, rows: Rows) -> None:
    tx.write("documents/create", **rows)


def with_unplaced(graph: Queries, sources: Collection[str]) -> set[str]:
    """Those that hold a document with no id which the first release stored, and so with no record of its file."""
    return {row["name"] for row in graph.read("items/unplaced", sources=list(sources), variant=VARIANT)}


def lookalikes(graph: Queries, searches: Sequence[ForerunnerSearch]) -> Iterator[Lookalike]:
    rows = graph.read("items/lookalikes", searches=[search._asdict() for search in searches], variant=VARIANT)
    return (Lookalike(**native(row)) for row in rows)


def read_back(graph: Queries, nodes: Sequence[str]) -> Iterator[Document]:
    """Stored documents as their files gave them, so that they can be extracted again without those files."""
    for row in graph.read("documents/texts", ids=list(nodes)):
        own = {name: native(value) if name == "date" else value for name, value in row["document"].items()}
        blocks: list[Block] = []
        for number, group in groupby(row["parts"], itemgetter(0)):
            _, texts, kinds = zip(*group, strict=True)
            blocks += [Block("")] * (number - len(blocks))  # one that held no sentence keeps its number
            blocks.append(Block(" ".join(texts), kinds[0]))
        when = {"date": own.get("date"), "precision": own.get("precision", "day")}
        yield Document(
            own["source"], tuple(blocks), own.get("id"), own.get("title"), **when, location=own["name"], stored=own
        )
