"""Reading sequences as the cases of logs."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from graph import histories
from graph.connection import Queries, Row
from reasoning.batching import in_batches
from reasoning.scripts import Phase

COPY, VERSION = "cases", 2  # of the packed copy
STEPS_PER_READ = 50_000

Marks = dict[str, list[Any]]  # by key: what changes when a sequence does


class StoredCase(NamedTuple):
    key: str
    name: str
    source: str
    steps: list[str]
    days: list[str | None]  # ISO 8601
    times: list[int | None]  # in milliseconds
    resources: list[str | None]
    edits: list[tuple[int, str | None]]  # where an edge leads elsewhere than to the next step, or nowhere
    phases: list[Phase]


def case_marks(graph: Queries) -> Marks:
    """It visits every step."""
    return dict(graph.read("logs/marks")[0]["marks"])


def stored_cases(graph: Queries, checksum: int, marks: Callable[[], Marks], saving: bool) -> list[StoredCase]:
    """Every sequence as it now stands. Only those that have changed since the last call are read node by node.

    `checksum` is that of the `marks`, which are needed only if it has changed.
    """
    kept, stamp = histories.load(graph, COPY), f"{VERSION} {checksum}"
    cases = kept.content() if kept and kept.stamp.startswith(f"{VERSION} ") else {}
    if not kept or kept.stamp != stamp:
        now = marks()
        cases = {key: entry for key, entry in cases.items() if entry[0] == now.get(key)}
        for keys in in_batches(now.keys() - cases.keys(), lambda key: now[key][1], STEPS_PER_READ):
            rows = graph.stream("logs/cases", keys=keys)
            cases |= {row["key"]: (now[row["key"]], _case(row)) for row in rows if row["steps"]}
        if saving and (cases or kept):
            histories.save(graph, COPY, histories.Kept.of(stamp, cases))
    return [StoredCase._make([*case[:-1], list(map(Phase._make, case[-1]))]) for _, case in cases.values()]


def _case(row: Row) -> StoredCase:
    steps, days, times, resources, links = map(list, zip(*row["steps"], strict=True))
    edits = [
        (at, min(set(linked) - set(usual), default=None))
        for at, linked in enumerate(links)
        if set(linked) != set(usual := steps[at + 1 : at + 2])
    ]
    phases = json.loads(row["phases"] or "[]")
    return StoredCase(row["key"], row["name"], row["source"], steps, days, times, resources, edits, phases)
