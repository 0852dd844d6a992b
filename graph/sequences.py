"""Writing and removing sequences. Every function here is one part of the caller's transaction."""

from collections.abc import Mapping, Sequence

from graph.connection import Queries
from reasoning.documents import digest
from reasoning.scripts import Script


def content_hash(script: Script) -> str:
    return digest(script.name, script.steps, sorted(script.edges), [str(day) for day in script.dates])


def stored(graph: Queries, keys: Sequence[str]) -> dict[str, str]:
    """The content hash of each of these sequences that is stored."""
    return {row["key"]: row["hash"] for row in graph.read("sequences/stored", keys=keys)}


def write(tx: Queries, source: str, scripts: Mapping[str, Script]) -> None:
    """Store `scripts` under their keys, in place of any that have those keys."""
    rows = [
        script._asdict()
        | {"key": key, "hash": content_hash(script), "name": script.name or script.id or script.steps[0]}
        for key, script in scripts.items()
    ]
    tx.write("sequences/delete", keys=list(scripts), source=None)
    tx.write("sequences/create", source=source, sequences=rows)
    tx.write("memory/outdate_fits")


def delete_source(tx: Queries, source: str) -> None:
    tx.write("sequences/delete", keys=[], source=source)
    tx.write("memory/outdate_fits")
