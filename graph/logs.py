"""Reading sequences as the cases of logs."""

import json
from typing import NamedTuple

from graph import histories
from graph.connection import Queries, Row
from reasoning.batching import in_batches
from reasoning.scripts import Phase

COPY, VERSION = "cases", "1"  # of the packed copy
STEPS_PER_READ = 50_000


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


def stored_cases(graph: Queries, saving: bool) -> list[StoredCase]:
    """Every sequence as it now stands. Only those that have changed since the last call are read node by node."""
    marks = dict(graph.read("logs/marks")[0]["marks"])
    copy = (marks and histories.load_content(graph, COPY, VERSION)) or {}
    kept = {key: entry for key, entry in copy.items() if entry[0] == marks.get(key)}
    for keys in in_batches(marks.keys() - kept.keys(), lambda key: marks[key][1], STEPS_PER_READ):
        rows = graph.stream("logs/cases", keys=keys)
        kept |= {row["key"]: (marks[row["key"]], _case(row)) for row in rows if row["steps"]}
    if saving and kept != copy:
        histories.save(graph, COPY, histories.Kept.of(VERSION, kept))
    return [StoredCase._make([*case[:-1], list(map(Phase._make, case[-1]))]) for _, case in kept.values()]


def _case(row: Row) -> StoredCase:
    steps, days, times, resources, links = map(list, zip(*row["steps"], strict=True))
    edits = [
        (at, min(set(linked) - set(usual), default=None))
        for at, linked in enumerate(links)
        if set(linked) != set(usual := steps[at + 1 : at + 2])
    ]
    phases = json.loads(row["phases"] or "[]")
    return StoredCase(row["key"], row["name"], row["source"], steps, days, times, resources, edits, phases)
