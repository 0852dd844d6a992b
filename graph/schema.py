"""The marker node that makes a database ours, the format it records, and the constraints and indexes."""

from typing import TYPE_CHECKING

import cypher
from reasoning.errors import ServerError
from reasoning.identity import digest

if TYPE_CHECKING:
    from graph.connection import Graph, Row

FORMAT = 2

LABELS = frozenset(
    "KnowledgeBase Source Document Sentence Passage Event Retired Verb Entity Declaration Lexicon Sequence Step "  # noqa: SIM905
    "Story Line Thing LongTerm Reader Attribute Example UnfinishedDocument "
    "Cache Fit Cell Chains Vectors Readings JoinedName History".split()
)


def marker(graph: "Graph") -> "Row | None":
    """The marker's properties, if the database has one. A newer format is refused."""
    with graph.unchecked(write=True) as session:  # on a cluster, the leader's bookmark brings later reads up to date
        rows = session.read("marker/read")
    if rows:
        check_format(rows[0]["format"], f"The database at {graph.address.uri}")
    return rows[0] if rows else None


def check_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise ServerError(f"{what} is in format {found}, and this kb reads format {FORMAT}. Upgrade kb to open it.")


def claim(graph: "Graph", ours: bool, restoring: bool = False) -> bool:
    """Make the database ready, and say whether it needs upgrading. Unless `ours`, it must be empty or marked."""
    found = marker(graph)
    if found is None and not ours and labels_in_use(graph) is not None and marker(graph) is None:
        raise ServerError(
            f"The database at {graph.address.uri} holds data that kb did not write, so kb leaves it alone. "
            "Unset NEO4J_URI to use a local server, or run `kb server adopt` to share this one."
        )
    if found and found["restoring"] and not restoring:
        raise ServerError("A restore into this knowledge base has not finished. If it was stopped, run it again.")
    texts = [cypher.load(name) for name in cypher.names("schema")]
    if found is None or found["schema"] != digest(texts):
        for statement in filter(str.strip, "".join(texts).split(";\n")):
            graph.change_schema(statement)
        with graph.unchecked(write=True) as session:
            session.write("marker/await_indexes")
            session.write("marker/create", format=FORMAT, schema=digest(texts))
    return found is not None and (found["format"] < FORMAT or found["upgrading"] is not None)


def mark_upgrading(graph: "Graph", under_way: bool) -> None:
    found = marker(graph) or {}
    former = found.get("upgrading") or found["format"]
    graph.write("marker/set_upgrading", format=FORMAT, upgrading=former if under_way else None)


def adopt(graph: "Graph") -> bool:
    """Mark a database that holds other data. False when it was ours already."""
    if marker(graph):
        return False
    if clashes := sorted(LABELS.intersection(labels_in_use(graph) or ())):
        raise ServerError(
            f"Cannot adopt the database at {graph.address.uri}: its nodes use labels that kb needs "
            f"({', '.join(clashes)}). Use another database."
        )
    claim(graph, ours=True)
    return True


def labels_in_use(graph: "Graph") -> list[str] | None:
    """None when the database has no node at all."""
    with graph.unchecked() as session:
        row = session.read("marker/labels_in_use")[0]
    return row["labels"] if row["nodes"] else None
