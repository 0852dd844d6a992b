"""The sentences that a timeline is made from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graph.connection import Queries
from graph.search import escaped, within
from reasoning.scope import Scope

HITS = 2_000


class Sentences(NamedTuple):
    titles: dict[str, str | None]  # of each one's document, by the sentence's node
    verbs: set[str]  # of the events that they were chosen for


def telling_sentences(
    graph: Queries,
    names: Sequence[Sequence[str]],
    spellings: Sequence[str],
    idle: Iterable[str],
    scope: Scope,
    limit: int,
) -> Sentences:
    """The most prominent sentences about all of `names`.

    Each of `names` is the keys of one entity, and `spellings` say how a text writes each. `idle` verbs do not count.
    """
    wanted = {"names": list(map(list, names)), "spellings": list(spellings), "idle": sorted(idle)}
    rows = graph.read("timeline/sentences", **wanted, limit=limit, **within(graph, scope))
    return Sentences({row["sentence"]: row["title"] for row in rows}, {verb for row in rows for verb in row["verbs"]})


def sentences_holding(graph: Queries, spelling: str, scope: Scope, limit: int) -> dict[str, str | None]:
    """The titles for those that merely have the words; none if the words are very common."""
    wanted = {"text": f'"{escaped(spelling)}"', "spelling": spelling, "hits": HITS, "limit": limit}
    return {row["sentence"]: row["title"] for row in graph.read("timeline/modifiers", **wanted, **within(graph, scope))}
