"""The sentences that a timeline is made from."""

from collections.abc import Iterable, Sequence

from graph.connection import Queries
from graph.search import within
from reasoning.scope import Scope


def telling_sentences(
    graph: Queries,
    names: Sequence[Sequence[str]],
    spellings: Sequence[Sequence[str]],
    idle: Iterable[str],
    scope: Scope,
    limit: int,
) -> dict[str, str | None]:
    """The nodes of the most prominent sentences about all of `names`, each with its document's title.

    Each of `names` is the keys of one entity, and `spellings` say how a text may write it. `idle` verbs do not count.
    """
    wanted = {"names": list(map(list, names)), "spellings": list(map(list, spellings)), "idle": sorted(idle)}
    rows = graph.read("timeline/sentences", **wanted, limit=limit, **within(graph, scope))
    return {row["sentence"]: row["title"] for row in rows}
