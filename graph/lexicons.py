"""The links between verbs."""

from collections.abc import Sequence

from graph.connection import Graph, Queries
from reasoning.documents import digest
from reasoning.lexicon import VerbLink

SAFE_SCORE = 0.25  # below this, an entailment holds only for a sense too rare to widen an answer


def loaded_lexicons(graph: Queries) -> set[str]:
    return {row["name"] for row in graph.read("lexicons/loaded")}


def store_lexicon(graph: Graph, name: str, links: Sequence[VerbLink]) -> None:
    """Write a lexicon whole or not at all. One that is there already is left alone, with any edits made to it."""
    checksum = digest(links)
    verbs = sorted({verb for link in links for verb in (link.first, link.second)})
    position = {verb: index for index, verb in enumerate(verbs)}
    rows: dict[str, list[tuple[int, int, str, float]]] = {}
    for link in links:
        rows.setdefault(link.relation, []).append((position[link.first], position[link.second], link.kind, link.score))

    def store(tx: Queries) -> None:
        stored = {row["name"]: row["hash"] for row in tx.read("lexicons/loaded")}
        if stored.get(name) == checksum:
            return
        if name in stored:
            tx.write("lexicons/delete", name=name)
        tx.write("lexicons/store", name=name, hash=checksum, verbs=verbs, links=rows)

    graph.atomically(store)


def entailing(graph: Queries, verb: str) -> list[str]:
    """The verbs that entail `verb` with the same subject, surest first: "buy" for "acquire", but not the reverse."""
    return [row["verb"] for row in graph.read("lexicons/entailing", verb=verb, least=SAFE_SCORE)]


def entailed(graph: Queries, verb: str) -> list[str]:
    """The verbs that `verb` entails with the same subject, surest first: "acquire" for "buy"."""
    return [row["verb"] for row in graph.read("lexicons/entailed", verb=verb, least=SAFE_SCORE)]
