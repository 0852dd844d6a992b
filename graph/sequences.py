"""Writing sequences."""

import json
from collections.abc import Iterable

from graph import items
from graph.connection import Queries
from reasoning.scripts import Case


def create(tx: Queries, cases: Iterable[Case]) -> None:
    rows = []
    for identity, script in cases:
        row = script._asdict()
        phases = json.dumps(row.pop("phases"), ensure_ascii=False) if script.phases else None
        own = {"name": script.name or script.id or script.steps[0], "phases": phases}
        rows.append(row | {"properties": items.properties(identity) | own})
    tx.write("sequences/create", sequences=rows)
