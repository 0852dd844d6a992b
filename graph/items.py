"""Items are what a source holds: documents and sequences. These functions find, refile and remove either kind."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from graph import additions
from graph.connection import Graph, Queries
from reasoning.batching import in_batches
from reasoning.identity import Identity

Label = Literal["Document", "Sequence"]

BATCH_PARTS = 1_000  # about how many sentences or steps one transaction removes
LONG_PARTS = 4_000  # a document with more sentences is too long for one transaction
DRAFT_PATIENCE_MS = 3_600_000


class Stored(NamedTuple):
    node: str  # its element id
    key: str
    source: str
    id: str | None
    hash: str
    read_from: list[str] | None
    extractor: int | None = None
    model: str | None = None
    parts: int = 0

    @property
    def places(self) -> set[str]:
        return places_of(self.source, self.read_from)

    def placed(self, places: Collection[str]) -> "Stored":
        return self._replace(read_from=_read_from(self.source, self.id, places))


def places_of(source: str, read_from: list[str] | None) -> set[str]:
    """The files that gave an item, as far as they are recorded. A source that is a path stands for its file."""
    return set(read_from or ([source] if os.path.isabs(source) else []))  # noqa: PTH117


def _read_from(source: str, id_: str | None, places: Collection[str]) -> list[str] | None:
    """Only an item with no id needs its files: nothing else tells what an edit has taken out of one."""
    return None if id_ is not None or set(places) <= {source} else sorted(places)


def properties(identity: Identity) -> dict[str, Any]:
    """What documents and sequences alike are stored with."""
    read_from = _read_from(identity.source, identity.id, [identity.place])
    return {
        "key": identity.key,
        "source": identity.source,
        "id": identity.id,
        "hash": identity.hash,
        "read_from": read_from,
    }


def stored(graph: Queries, keys: Iterable[str], stems: Iterable[str] = ()) -> dict[str, Stored]:
    """The items with these keys, and the documents whose keys start with one of `stems`."""
    return {row["key"]: Stored(**row) for row in graph.read("items/stored", keys=list(keys), stems=list(stems))}


def of_sources(
    graph: Queries,
    label: Label,
    sources: Sequence[str] | None,
    document: str | None = None,
    places: Collection[str] | None = None,
) -> Iterator[Stored]:
    """With `document`, those of that key, id or name. With `places`, those with no id that one of these files gave."""
    wanted = None if places is None else dict.fromkeys(places, True)
    rows = graph.stream("items/of_sources", label=label, sources=sources, document=document, places=wanted)
    return (Stored(**row) for row in rows)


def homes(graph: Queries, hashes: Collection[str]) -> Iterator[tuple[str, str, str]]:
    """The hash, source and file of each stored item that has one of these contents."""
    for row in graph.read("items/places", hashes=list(hashes)):
        yield from ((row["hash"], row["source"], place) for place in places_of(row["source"], row["read_from"]))


def refile(tx: Queries, items: Sequence[Stored]) -> None:
    """Store these items' keys, sources and files. A source that they leave empty passes its additions on."""
    if not items:
        return
    moved = tx.write("items/refile", rows=[item._asdict() for item in items])
    if heirs := {row["emptied"]: row["heir"] for row in moved}:
        additions.hand_over(tx, heirs, heirs)
        tx.write("items/delete", ids=list(heirs))
    tx.write("memory/outdate_fits")


def set_aside(tx: Queries, items: Sequence[Stored]) -> None:
    """Free these items' keys for their heirs. The same transaction must go on to `retire` them."""
    refile(tx, [item._replace(key=f"{item.key} set aside") for item in items])


def retire(tx: Queries, heirs: Sequence[tuple[Stored, str | None]]) -> None:
    """Remove items, each given with its heir's key, and keep all that users added to them. Then call `sweep`."""
    if heirs:
        found = stored(tx, (key for _, key in heirs if key))
        nodes = {old.node: found[key].node if key in found else None for old, key in heirs}
        sources = {row["id"]: row["source"] for row in tx.write("items/sources", ids=list(nodes))}
        additions.hand_over(tx, nodes, {old: heir or sources[old] for old, heir in nodes.items()})
        _remove(tx, [old for old, _ in heirs], keep_additions=True)
    tx.write("memory/outdate_fits")


def forget(tx: Queries, keys: Sequence[str]) -> None:
    """Remove items, with the entities, verbs and sources that only they supported. Then call `sweep`."""
    _remove(tx, list(stored(tx, keys).values()), keep_additions=False)
    tx.write("memory/outdate_fits")


def removable(items: Iterable[Stored]) -> Iterator[list[Stored]]:
    """In batches that one transaction can remove."""
    return in_batches(items, lambda item: item.parts + 1, BATCH_PARTS)


def sweep(graph: Graph, drafts: Sequence[str] = (), sources: Sequence[str] = ()) -> None:
    """Delete what is left of long documents that were removed or never finished, these drafts and sources' too."""

    def delete_some(tx: Queries) -> bool:
        wanted = {"keys": drafts, "sources": sources, "patience": DRAFT_PATIENCE_MS, "limit": BATCH_PARTS}
        for row in tx.write("unfinished/abandoned", **wanted):
            _delete(tx, row["parts"] or [row["node"]], row["keep_additions"])
            return True
        return False

    while graph.atomically(delete_some):
        pass


def _remove(tx: Queries, going: list[Stored], keep_additions: bool) -> None:
    if long := [item.node for item in going if item.parts > LONG_PARTS and item.extractor is not None]:
        tx.write("unfinished/withdraw", ids=long, keep_additions=keep_additions)
    _delete(tx, [item.node for item in going if item.node not in long], keep_additions)


def _delete(tx: Queries, nodes: list[str], keep_additions: bool) -> None:
    tx.write("entities/drop_identities")  # first, or an entity would be kept for its relationship to one
    (shared,) = tx.read("items/shared", ids=nodes)
    tx.write("items/delete", ids=nodes)
    tx.write("items/tidy", touched=shared["touched"], keep_additions=keep_additions, properties=additions.PROPERTIES)
    tx.write("items/rename", ids=shared["named"])
