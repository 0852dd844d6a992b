"""What users have added to a document's nodes, and how it outlives a new reading of that document."""

from typing import get_args

from graph.connection import Queries
from graph.schema import LABELS
from reasoning.events import Cue

# What kb itself writes on a document's nodes. Anything else is a user's.
_TYPES = "HAS HAS_SENTENCE HAS_PASSAGE HAD STATED_IN VERB SUBJECT OBJECT ROLE NEXT PRECEDES".split()  # noqa: SIM905
_PROPERTIES = {
    "Document": ["key", "id", "name", "title", "date", "source", "hash", "text_hash", "extractor", "model"],
    "Sentence": ["name", "position", "block"],
    "Passage": ["name", "kind", "block"],
    "Event": ["name", "position", "start", "negated", "modality", "particle", "speaker", "nominal", "date", "dated"],
}
OURS = {"labels": sorted(LABELS), "types": _TYPES, "cues": list(get_args(Cue))}


def hand_over(tx: Queries, old_ids: list[str]) -> None:
    """Move users' additions from documents that were set aside to the documents that now hold their keys."""
    tx.write("documents/keep_retired", ids=old_ids)
    attached = tx.read("documents/attachments", ids=old_ids, properties=_PROPERTIES, **OURS)
    if not attached:
        return
    candidates = {row["id"]: row["candidates"] for row in tx.read("documents/successors", attached=attached)}
    taken = set()
    for node in attached:
        node["heir"] = next((heir for heir in candidates[node["id"]] if heir not in taken), None)
        taken.add(node["heir"])
    heirs = {row["id"]: row["heir"] for row in tx.write("documents/inherit", attached=attached)}
    tx.write("documents/relink", links=sorted({link for node in attached for link in node["links"]}), heirs=heirs)
