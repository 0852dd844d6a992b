"""The links between verbs."""

from collections.abc import Sequence
from typing import NamedTuple

from graph.connection import Graph, Queries
from graph.steady import read_once
from reasoning.identity import digest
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


class Relatives(NamedTuple):
    """The verbs linked to one verb by its common senses, surest first. Causes change the subject, and are left out."""

    entailing: Sequence[str] = ()  # its synonyms and more specific verbs: "buy" for "acquire"
    presupposing: Sequence[str] = ()  # they entail it but take other objects: "buy" for "pay"
    entailed: Sequence[str] = ()
    opposite: Sequence[str] = ()


def relatives(graph: Queries, verb: str) -> Relatives:
    rows = read_once(graph, "lexicons/relatives", verb=verb, least=SAFE_SCORE)
    return Relatives(**{row["relation"]: row["verbs"] for row in rows})


def entailing(graph: Queries, verb: str) -> Sequence[str]:
    """The verbs that entail `verb` with the same arguments: "buy" for "acquire", but not the reverse."""
    return relatives(graph, verb).entailing


def entailed(graph: Queries, verb: str) -> Sequence[str]:
    """The verbs that `verb` entails: "acquire" for "buy"."""
    return relatives(graph, verb).entailed
