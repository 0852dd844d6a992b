"""DANI's long-term graph M of motives and places, and the cases that each story has taught it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graph.connection import Queries
from reasoning.limits import NAME_CHARACTERS
from reasoning.similarity import jaccard
from reasoning.world.motives import MotiveCase, MotiveEdge


class Remembered(NamedTuple):
    story: str
    lines: list[str]
    nodes: list[str]


def teach(tx: Queries, story: str, cases: Iterable[MotiveCase]) -> None:
    """Make these the story's cases. M changes by the difference alone, so a user's other edits stay."""
    new = {case for case in cases if max(len(case.motive), len(case.place)) <= NAME_CHARACTERS}
    gone = []
    for row in tx.read("motives/cases", story=story):
        case = MotiveCase(row["who"], row["motive"], row["place"], tuple(row["lines"] or ()))
        if case in new:
            new.remove(case)
        else:
            gone.append(row["id"])
    touched = tx.write("motives/remove_cases", ids=gone) if gone else []
    if new:
        touched += tx.write("motives/add_cases", story=story, cases=[case._asdict() for case in sorted(new)])
    if touched:
        _reweigh(tx, sorted({row["id"] for row in touched}))


def leads(graph: Queries, motives: Sequence[str]) -> list[MotiveEdge]:
    return [MotiveEdge(**row) for row in graph.read("motives/leads", motives=list(motives))]


def remembered(graph: Queries, lead: MotiveEdge, limit: int) -> list[Remembered]:
    """Some of the cases behind an edge."""
    rows = graph.read("motives/remembered", motive=lead.motive, place=lead.place, limit=limit)
    return [Remembered(**row) for row in rows]


def _reweigh(tx: Queries, nodes: Sequence[str]) -> None:
    """DANI's update: each weight that involves a changed count changes with it. An edited count may be too low."""
    weights = []
    for row in tx.read("motives/counts", ids=nodes):
        both = max(row["together"], 0)
        weights.append({"id": row["id"], "jaccard": jaccard(both, max(row["motive"], both), max(row["place"], both))})
    tx.write("motives/weigh", edges=weights)
    tx.write("motives/tidy", ids=nodes)
