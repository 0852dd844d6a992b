"""The sentences and articles that a table or a list is made from."""

import contextlib
from collections.abc import Iterable, Sequence

from graph.connection import Queries
from graph.search import Origin, Passage, origin_of, within
from reasoning.errors import QueryError
from reasoning.scope import Scope

KEPT_QUESTIONS = 20


def sentences_with(graph: Queries, verbs: Sequence[str], words: Sequence[str], scope: Scope, limit: int) -> list[str]:
    """The nodes of the newest sentences that hold all `words`, and an event of one of `verbs`."""
    wanted = {"verbs": list(verbs), "words": list(words), "limit": limit}
    return graph.read("gather/sentences", **wanted, **within(graph, scope))[0]["sentences"]


def sentences_ending(graph: Queries, verbs: Iterable[str], nouns: Iterable[str], scope: Scope) -> list[str]:
    """The nodes of the sentences in which an event of one of `verbs` has one of `nouns` as a party."""
    return graph.read("gather/endings", verbs=list(verbs), nouns=list(nouns), **within(graph, scope))[0]["sentences"]


def few_documents(graph: Queries, scope: Scope, most: int) -> list[Origin]:
    """All those in scope, or none if there are more than `most`."""
    rows = graph.read("gather/documents", limit=most + 1, **within(graph, scope))
    return [] if len(rows) > most else sorted(map(origin_of, rows), key=lambda origin: origin.key)


def articles(graph: Queries, origins: Iterable[Origin], depth: int) -> dict[str, list[Passage]]:
    """The first `depth` sentences of each document, by its node."""
    known = {origin.node: origin for origin in origins}
    found = graph.read("gather/articles", documents=list(known), depth=depth)[0]["articles"]
    return {
        document: [Passage(node, text, "sentence", at, 0.0, known[document]) for node, text, at in sentences]
        for document, sentences in found
    }


def load_readings(graph: Queries, key: str) -> bytes | None:
    return next((row["entries"] for row in graph.read("gather/load_readings", key=key)), None)


def save_readings(graph: Queries, key: str, entries: bytes) -> None:
    """A user who may not write goes without."""
    with contextlib.suppress(QueryError):
        graph.write("gather/save_readings", key=key, entries=entries, most=KEPT_QUESTIONS)
