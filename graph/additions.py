"""What users have added to kb's nodes and relationships, and how it outlives a new reading of a file."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from graph.connection import Graph, Queries, Row
from reasoning.events import Cue, Modality

_ITEM = "key id name source hash read_from"
_PARTY = "mention head entity implied"
# What kb itself writes, by label or type. Anything else is a user's.
PROPERTIES = {
    owner: names.split()
    for owner, names in {
        "Source": "name",
        "Document": f"{_ITEM} title date precision text_hash extractor model",
        "Sentence": "name position block",
        "Passage": "name kind block",
        "Event": "name position start negated modality particle speaker nominal date dated precision",
        "Entity": "key name named backwards initials",
        "Verb": "name",
        "Sequence": f"{_ITEM} phases",
        "Step": "name position date time resource",
        "SUBJECT": _PARTY,
        "OBJECT": _PARTY,
        "ROLE": f"{_PARTY} role",
        "PRECEDES": "cue",
        "SAME_AS": "document alias entity",
    }.items()
}
# On a part of the archive any other label is a user's, even one that kb uses elsewhere.
_LABELS = "Source Document UnfinishedDocument Sentence Passage Event Entity Verb Sequence Step Retired"
_OURS = {
    "labels": _LABELS.split(),
    "properties": PROPERTIES,
    "cues": [*get_args(Cue), "sequence"],
    "modalities": list(get_args(Modality)),
}


def make_way(graph: Graph) -> list[str]:
    """In a graph of format 1, rename users' properties whose names are now kb's. Returns those names."""
    with graph.unchecked(write=True) as session:
        return [row["name"] for row in session.write("additions/make_way")]


def find(graph: Queries, owners: Sequence[str], links_only: bool = False) -> list[Row]:
    """A row for each node that has an addition, among these and all that they own. `owners` are element ids."""
    return graph.read("additions/find", ids=owners, links_only=links_only, **_OURS)


def hand_over(tx: Queries, heirs: Mapping[str, str | None], keepers: Mapping[str, str]) -> None:
    """Move additions from old documents, sequences or sources to their heirs. All are given by element id.

    What finds no heir becomes a `Retired` node of its owner's keeper.
    """
    tx.write("additions/keep_retired", keepers=keepers)
    if not (found := find(tx, list(heirs))):
        return
    owners = {row["owner"] for row in found}
    parts = parts_of(tx, owners | {heir for owner in owners if (heir := heirs[owner])})
    pairs = {old: new for owner in owners for old, new in _pair(parts[owner], parts[heirs[owner] or ""]).items()}
    texts = {part["id"]: part["text"] for owner in owners for part in parts[owner]}
    nodes = [
        row | {"heir": pairs.get(row["id"]), "keeper": keepers[row["owner"]], "text": texts[row["id"]]}
        for row in found
        if row["labels"] or row["names"] or row["links"] or row["made_by_user"]
    ]
    edges = {edge["id"]: edge | {"keeper": keepers[row["owner"]]} for row in found for edge in row["edges"]}
    pairs |= {row["id"]: row["heir"] for row in tx.write("additions/move_nodes", rows=nodes)}
    tx.write("additions/move_edges", rows=list(edges.values()), heirs=pairs)
    tx.write("additions/move_links", links=sorted({link for row in found for link in row["links"]}), heirs=pairs)


def parts_of(graph: Queries, owners: Iterable[str]) -> dict[str, list[Row]]:
    parts = defaultdict(list)
    for row in graph.read("items/parts", ids=list(owners)):
        parts[row["owner"]].append(row)
    return parts


def _pair(old: list[Row], new: list[Row]) -> dict[str, str]:
    """A sentence or step goes with one of the same text, and an event with one of the same verb in that sentence."""
    pairs: dict[str, str] = {}
    for likeness in (("text", "verb", "name", "start"), ("text", "verb", "name"), ("text", "verb")):
        taken, free = set(pairs.values()), defaultdict[tuple[object, ...], deque[str]](deque)
        for part in new:
            if part["id"] not in taken:
                free[tuple(part[name] for name in likeness)].append(part["id"])
        for part in old:
            if part["id"] not in pairs and (alike := free[tuple(part[name] for name in likeness)]):
                pairs[part["id"]] = alike.popleft()
    return pairs
