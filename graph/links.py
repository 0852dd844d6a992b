"""The events that link one proper name to another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graph.connection import Queries
from graph.search import within
from reasoning.gathering.chains import Link
from reasoning.scope import Scope

_PLACES = ["in", "at", "on", "near", "across", "around", "like", "including"]  # roles that make a loose link


class Verbs(NamedTuple):
    idle: list[str]  # they link nothing
    mutual: list[str]  # they link their subjects closely: "Acme and Bolt merged"


def links_from(
    graph: Queries, keys: Iterable[str], goals: Iterable[str], verbs: Verbs, most: int, scope: Scope
) -> list[Link]:
    """To `goals`, and to names with at most `most` mentions."""
    wanted = {"keys": sorted(keys), "goals": sorted(goals), **verbs._asdict(), "most": most, "places": _PLACES}
    return sorted(Link(*row) for row in graph.read("connect/links", **wanted, **within(graph, scope))[0]["links"])


def count_partners(graph: Queries, names: Sequence[Sequence[str]], enough: int) -> list[int]:
    """Each of `names` is the keys of one entity."""
    return [row["partners"] for row in graph.read("connect/partners", names=list(map(list, names)), enough=enough)]


def count_events(graph: Queries) -> int:
    return graph.read("connect/events")[0]["events"]
